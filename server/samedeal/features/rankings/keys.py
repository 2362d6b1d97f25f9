"""Where each copy of the leaderboards is kept."""

from samedeal.features.rankings.model import PERIODS, Shelf
from samedeal.runtime.projections import Copy
from samedeal.runtime.results import RESULTS_PREFIX


def rows(copy: Copy, shelf: Shelf) -> str:
    """A sorted set that holds every leaderboard of a shelf, ordered by the text of its rows."""
    return f"{RESULTS_PREFIX}{copy}:rows:{shelf}"


def marks(copy: Copy, shelf: Shelf) -> str:
    """A hash from a leaderboard and a player to the rest of their row."""
    return f"{RESULTS_PREFIX}{copy}:marks:{shelf}"


def careers(copy: Copy) -> str:
    """A hash from `GAME:PLAYER` to a career."""
    return f"{RESULTS_PREFIX}{copy}:careers"


def awaiting_par(copy: Copy) -> str:
    """A sorted set of the wins whose deal has no par yet, by when they ended."""
    return f"{RESULTS_PREFIX}{copy}:awaiting-par"


def every(copy: Copy) -> list[str]:
    return [careers(copy), *(key(copy, period) for period in PERIODS for key in (rows, marks))]
