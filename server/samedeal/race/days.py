"""When the server's days begin and end, and the rules of the daily deal. A day is written 2026-12-25."""

import difflib
from datetime import date, datetime, time, timedelta
from typing import Final
from zoneinfo import ZoneInfo, available_timezones

from msgspec import Struct

from samedeal.protocol.settings import Settings
from samedeal.rules.games import Game

SHORTEST_DAY_MS: Final = 12 * 3_600_000
"""The minimum length of a day. After a move to a zone far ahead, days are short so that none is skipped."""

# A day's end is found from its last second, because some zones skip midnight. `fold` picks the later of two.
_LAST_SECOND: Final = time(23, 59, 59, fold=1)

DAY_MS: Final = 86_400_000

_COUNTDOWN_S: Final = 3
_TIME_LIMIT_S: Final = 900
_MARGIN_S: Final = 60


class Era(Struct, frozen=True):
    """A run of days in one time zone, from `first_day`, which began at `starts`."""

    zone: str
    first_day: str = "1970-01-01"
    starts: int = 0


class Calendar(Struct, frozen=True):
    """Converts between times and days. It keeps each earlier time zone, so that past days do not change."""

    eras: tuple[Era, ...] = (Era("UTC"),)

    def day_of(self, now: int) -> str:
        era = next((era for era in reversed(self.eras) if era.starts <= now), self.eras[0])
        local = datetime.fromtimestamp(now // 1000, ZoneInfo(era.zone)).date().isoformat()
        latest = day_after(era.first_day, (now - era.starts) // SHORTEST_DAY_MS)
        return max(era.first_day, min(local, latest))

    def day_ends(self, day: str) -> int:
        for era in self.eras[1:]:
            if days_between(day, era.first_day) == 1:
                return era.starts
        era = self._era_of(day)
        last_second = datetime.combine(date.fromisoformat(day), _LAST_SECOND, ZoneInfo(era.zone))
        earliest = era.starts + (days_between(era.first_day, day) + 1) * SHORTEST_DAY_MS
        return max(int(last_second.timestamp() + 1) * 1000, earliest)

    def zone_of(self, day: str) -> str:
        return self._era_of(day).zone

    def moved_to(self, zone: str, now: int) -> "Calendar":
        """Uses `zone` from tomorrow. Today's end is kept, because its deal is due to be revealed then."""
        today = self.day_of(now)
        eras = tuple(era for era in self.eras if era.first_day <= today)
        if eras[-1].zone == zone:
            return Calendar(eras)
        return Calendar((*eras, Era(zone, day_after(today, 1), self.day_ends(today))))

    def _era_of(self, day: str) -> Era:
        return next((era for era in reversed(self.eras) if era.first_day <= day), self.eras[0])


def day_after(day: str, days: int) -> str:
    return (date.fromisoformat(day) + timedelta(days)).isoformat()


def days_between(earlier: str, later: str) -> int:
    return (date.fromisoformat(later) - date.fromisoformat(earlier)).days


def last_and_next(now: int, zone: str, at: time, weekday: int | None = None) -> tuple[int, int]:
    """When a daily or weekly time last came, which may be now, and when it next will.

    An hour that daylight saving skips comes an hour later, and one that it repeats counts the first time.
    """
    here = datetime.fromtimestamp(now // 1000, ZoneInfo(zone))
    days = (here.date() + timedelta(days) for days in range(-8, 9))
    times = [
        int(datetime.combine(day, at, here.tzinfo).timestamp()) * 1000
        for day in days
        if weekday in (None, day.weekday())
    ]
    return max(each for each in times if each <= now), min(each for each in times if each > now)


def read_zone(typed: str) -> str:
    """The zone's proper name, however it was capitalised or spaced. Raises ValueError."""
    zones = {zone.lower(): zone for zone in sorted(available_timezones() - {"localtime"})}
    wanted = "_".join(typed.lower().split())
    if wanted in zones:
        return zones[wanted]
    alike = [zone for zone in zones if zone.endswith(f"/{wanted}")] or difflib.get_close_matches(
        wanted, zones, cutoff=0.8
    )
    hint = f"Did you mean {zones[alike[0]]}?" if alike else "Give one such as Europe/Berlin, or UTC."
    raise ValueError(f"There is no time zone called {typed!r}. {hint}")


def day_of(now: int) -> str:
    """The day in UTC. `Calendar.day_of` gives it in the server's time zone."""
    return day_after("1970-01-01", now // DAY_MS)


def week_of(day: str) -> str:
    """The Monday of the week that holds `day`."""
    return day_after(day, -date.fromisoformat(day).weekday())


def daily_deal(game: str, day: str) -> str:
    """The daily deal's name among the shared deals."""
    return f"daily:{game}:{day}"


def daily_settings(game: Game) -> Settings:
    """Spelled out, so that a changed default never makes two nodes disagree about the same day."""
    return Settings(
        game=game.id,
        difficulty="medium",
        undo=True,
        hints=False,
        time_limit=_TIME_LIMIT_S,
        grace=None,
        countdown=_COUNTDOWN_S,
        watching="progress",
        public=False,
    )


def latest_start(day_ends: int) -> int:
    """An attempt that was claimed just before midnight can still start just after."""
    return day_ends + _MARGIN_S * 1000


def reveal_time(day_ends: int) -> int:
    """When a daily deal may be revealed, because the last attempt at it must have ended."""
    return latest_start(day_ends) + (_COUNTDOWN_S + _TIME_LIMIT_S) * 1000
