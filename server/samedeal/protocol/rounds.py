"""Rounds: one sealed deal, played apart before a deadline, in a club or between two friends."""

from typing import Literal, TypeAlias

from msgspec import Struct

from samedeal.errors import Forbidden, Malformed, NotFound, OverLimit
from samedeal.protocol.base import Request, Route, Word
from samedeal.protocol.rooms import RoomCode, Status
from samedeal.protocol.settings import Settings, SettingsChanges


class RoundId(Struct):
    round: str


class OpenRound(Request[RoundId], tag="open_round"):
    """Organisers only."""

    club: Word
    closes: float
    """The deadline for beginning an attempt, in milliseconds since 1970."""
    settings: SettingsChanges = SettingsChanges()
    """There can be no `seed`, and `grace`, `watching` and `public` have no effect."""


class SendRound(Request[RoundId], tag="send_round"):
    """Opens a round for two, for a week. The sender plays first, and then it is the friend's turn."""

    friend: Word | None = None
    """A player's id. Without one, the friend is whoever first attempts the round."""
    settings: SettingsChanges = SettingsChanges()


class Attempt(Request[RoomCode], tag="attempt"):
    """Starts the sender's attempt at a round, or finds the one already made. Then `join`."""

    round: Word


class Person(Struct):
    player: str
    name: str


Honour: TypeAlias = Literal["fastest", "against_usual", "personal_best", "streak"]
"""What an attempt at a club's round can earn. The first two are the round's two winners."""


class RoundStanding(Person, kw_only=True):
    status: Status
    place: int | None = None
    """Null while they are racing, as are `best`, `ms` and `points`."""
    best: int | None = None
    ms: int | None = None
    points: int | None = None
    race: str | None = None
    """Their own attempt. Null until the round has closed or the viewer has played, as is `moves`."""
    moves: int | None = None
    mistimed: bool = False
    """Whether the server's clock went wrong in their attempt. `ms` is then the time limit."""
    best_progress: int | None = None
    """The highest progress, which decides `place`. Null in a round that was placed by `best`."""
    usual_ms: int | None = None
    """Their usual time for a deal of this length, if they solved it and have a usual time yet.
    This and the next two are left out whenever `race` is, and can change until the round has closed."""
    honours: list[Honour] = []
    streak: int = 0
    """The weeks in a row in which they have played."""


class RoundPage(Struct, kw_only=True):
    id: str
    club: str | None
    """Null between two friends, as is `club_name`."""
    club_name: str | None
    sender: Person | None
    """Who sent a round to a friend."""
    settings: Settings
    now: int
    opened: int
    closes: int
    closed: bool
    deal: str | None
    """Null until it has closed, as is `salt`."""
    salt: str | None
    race: str | None
    """Every attempt as one race. Null until it has closed, and if nobody played."""
    standings: list[RoundStanding]
    """Best first."""
    to_play: list[Person]
    """Those who have not begun, or once it has closed, who missed it."""
    may_play: bool
    """Whether the viewer can begin an attempt now, or go on with theirs."""
    news_key: str | None
    """Once a round between friends has closed, the `key` with which to `dismiss` the news of its result."""


class ReadRound(Route[RoundPage]):
    """A round, for those who may play it."""

    path = "/api/rounds/{round}"
    round: str


class TurnList(Struct):
    rounds: list[RoundPage]


class ListTurns(Route[TurnList]):
    """The viewer's latest 10 rounds with a friend."""

    path = "/api/turns"


class NoSuchRound(NotFound, frozen=True):
    text = "There is no such round, or it is not for you."


class RoundClosed(Forbidden, frozen=True):
    text = "This round has closed."


class NotYourTurn(Forbidden, frozen=True):
    text = "Whoever sent this challenge has yet to play it."


class SendingToYourself(Forbidden, frozen=True):
    text = "You cannot challenge yourself."


class PastDeadline(Malformed, frozen=True):
    text = "That deadline is already in the past."


class DistantDeadline(OverLimit, frozen=True):
    text = "A round's deadline may be {days} days ahead at most."
    days: int


class RoundIsSealed(Malformed, frozen=True):
    text = "A round is played on a sealed deal, so it takes no seed."


class TooManyOpenRounds(OverLimit, frozen=True):
    text = "{most} rounds may be open at once. Wait for one to close."
    most: int


class SeasonFull(OverLimit, frozen=True):
    text = "A club may have {most} rounds in a month."
    most: int


class RoundIsSolo(Forbidden, frozen=True):
    text = "A round is played alone."


class RoundIsUnwatched(Forbidden, frozen=True):
    text = "Nobody may watch an attempt at a round."


class RoundIsFixed(Forbidden, frozen=True):
    text = "A round is the same for everyone, with one attempt each."
