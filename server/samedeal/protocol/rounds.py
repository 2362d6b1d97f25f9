"""Rounds: one sealed deal, played apart before a deadline, in a club or between two friends."""

from samedeal.errors import Reason


class RoundIsSolo(Reason, frozen=True):
    code = "forbidden"
    text = "A round is played alone."


class RoundIsUnwatched(Reason, frozen=True):
    code = "forbidden"
    text = "Nobody may watch an attempt at a round."


class RoundIsFixed(Reason, frozen=True):
    code = "forbidden"
    text = "A round is the same for everyone, with one attempt each."
