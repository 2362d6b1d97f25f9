"""The daily deal."""

from msgspec import Struct

from samedeal.errors import Forbidden, Malformed
from samedeal.protocol.base import Paged, Request, Route, Word
from samedeal.protocol.leaderboards import LeaderboardPage, TimeEntry
from samedeal.protocol.results import PastRace
from samedeal.protocol.rooms import RoomCode


class PlayDaily(Request[RoomCode], tag="daily"):
    """Starts today's attempt, or finds the one already made. Then `join`."""

    game: Word
    day: Word | None = None
    """To go back to an attempt that was begun before midnight."""


class Unfinished(Struct):
    player: str
    name: str
    best: int
    """The most cards that they had home."""
    best_progress: int | None
    """What orders the list. Null on a day from before release 1.2, which is ordered by `best`."""


class DayPlayed(Struct):
    day: str
    won: bool


class DailyPage(LeaderboardPage, kw_only=True):
    entries: list[TimeEntry]  # type: ignore[assignment]
    me: TimeEntry | None
    day: str
    today: str
    timezone: str
    """The zone at whose midnight that day ends."""
    now: int
    ends: int
    """When the next day's deal begins."""
    opens: int
    """When the deal stops being secret."""
    deal: str | None
    """Null until then, and on a day when nobody played, as is `salt`."""
    salt: str | None
    started: bool
    """Whether `player` has begun that day's attempt."""
    attempt: PastRace | None
    """That attempt, once it has ended."""
    overnight: str | None
    """Yesterday, while `player` is still in that day's attempt."""
    unfinished: list[Unfinished]
    """The 50 who got furthest without winning."""
    unfinished_total: int
    streak: int
    """Days in a row on which `player` has played, won or not, up to today or yesterday."""
    best_streak: int
    month: list[DayPlayed]
    """The days that `player` has played in the month of `day`."""


class ReadDaily(Paged[DailyPage], kw_only=True):
    """A day's deal and its board."""

    path = "/api/daily/{game}"
    game: str
    day: str | None = None
    """Such as `2026-12-25`. Today, if left out."""
    player: str | None = None


class DealsDay(Struct):
    day: str | None
    """Null if it never was the daily deal, and while that is a secret."""


class ReadDealsDay(Route[DealsDay]):
    """The day on which a deal was the daily one."""

    path = "/api/daily/{game}/deals/{deal}"
    game: str
    deal: str


class NotThatDay(Forbidden, frozen=True):
    text = "Only today's deal can be started."


class BadDay(Malformed, frozen=True):
    text = "A day is written like 2026-12-25."


class DailyIsSolo(Forbidden, frozen=True):
    text = "The daily deal is played alone."


class DailyIsUnwatched(Forbidden, frozen=True):
    text = "Nobody may watch the daily deal."


class DailyIsFixed(Forbidden, frozen=True):
    text = "The daily deal is the same for everyone, with one attempt a day."
