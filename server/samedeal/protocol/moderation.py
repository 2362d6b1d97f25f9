"""What an operator is refused."""

from samedeal.errors import Reason


class UnknownPlayer(Reason, frozen=True):
    code = "not_found"
    text = "No player has the id or the name {who}."
    who: str


class AmbiguousPlayer(Reason, frozen=True):
    code = "malformed"
    text = "{who} is one player's id, and the name of player {namesake}."
    who: str
    namesake: str


class UnknownRace(Reason, frozen=True):
    code = "not_found"
    text = "No finished race has the id {race}."
    race: str


class DidNotPlay(Reason, frozen=True):
    code = "not_found"
    text = "{who} did not play in that race."
    who: str
