"""The daily deal's rules. `days.py` has the calendar that it goes by."""

from datetime import date, timedelta
from typing import Final

from samedeal.protocol.settings import Settings
from samedeal.rules.games import Game

DAY_MS: Final = 86_400_000

_EPOCH: Final = date(1970, 1, 1)
_COUNTDOWN_S: Final = 3
_TIME_LIMIT_S: Final = 900
_MARGIN_S: Final = 60


def day_of(now: int) -> str:
    """In UTC, whatever zone the server goes by."""
    return (_EPOCH + timedelta(days=now // DAY_MS)).isoformat()


def week_of(day: str) -> str:
    """The Monday of the week that holds `day`."""
    within = date.fromisoformat(day)
    return (within - timedelta(days=within.weekday())).isoformat()


def daily_deal(game: str, day: str) -> str:
    """Its name among the shared deals."""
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


def embargo_after(day_ends: int) -> int:
    """When nobody can still be playing the deal of a day that ends then."""
    return latest_start(day_ends) + (_COUNTDOWN_S + _TIME_LIMIT_S) * 1000
