"""The daily deal."""

from samedeal.errors import Reason
from samedeal.protocol.base import Paged, Request, Word
from samedeal.protocol.leaderboards import LeaderboardPage, TimeEntry
from samedeal.protocol.results import PastRace
from samedeal.protocol.rooms import RoomCode


class PlayDaily(Request[RoomCode], tag="daily"):
    """Starts today's attempt, or finds the one already made. Then `join`."""

    game: Word


class DailyPage(LeaderboardPage, kw_only=True):
    entries: list[TimeEntry]  # type: ignore[assignment]
    me: TimeEntry | None
    day: str
    today: str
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


class ReadDaily(Paged[DailyPage], kw_only=True):
    """A day's deal and its board."""

    path = "/api/daily/{game}"
    game: str
    day: str | None = None
    """Such as `2026-12-25`. Today, if left out."""
    player: str | None = None


class BadDay(Reason, frozen=True):
    code = "malformed"
    text = "A day is written like 2026-12-25."


class DailyIsSolo(Reason, frozen=True):
    code = "forbidden"
    text = "The daily deal is played alone."


class DailyIsUnwatched(Reason, frozen=True):
    code = "forbidden"
    text = "Nobody may watch the daily deal."


class DailyIsFixed(Reason, frozen=True):
    code = "forbidden"
    text = "The daily deal is the same for everyone, with one attempt a day."
