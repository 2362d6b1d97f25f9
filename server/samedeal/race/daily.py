"""The daily deal's calendar and rules. Days are UTC days, written 2026-12-25."""

from datetime import date, timedelta
from typing import Final

from samedeal.protocol.settings import Settings
from samedeal.rules.games import Game

DAY_MS: Final = 86_400_000

_EPOCH: Final = date(1970, 1, 1)
_COUNTDOWN_S: Final = 3
_TIME_LIMIT_S: Final = 900
_MARGIN_S: Final = 60
"""For an attempt that was claimed just before midnight and started just after."""


def day_of(now: int) -> str:
    return (_EPOCH + timedelta(days=now // DAY_MS)).isoformat()


def week_of(day: str) -> str:
    """The Monday of the week that holds `day`."""
    within = date.fromisoformat(day)
    return (within - timedelta(days=within.weekday())).isoformat()


def day_ends(day: str) -> int:
    return ((date.fromisoformat(day) - _EPOCH).days + 1) * DAY_MS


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


def embargo_ends(day: str) -> int:
    """When nobody can still be playing that day's deal."""
    return day_ends(day) + (_COUNTDOWN_S + _TIME_LIMIT_S + _MARGIN_S) * 1000
