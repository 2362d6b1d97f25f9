"""Where each copy of the leaderboards is kept."""

from samedeal.features.leaderboards.model import PERIODS
from samedeal.protocol.leaderboards import Period
from samedeal.runtime.projections import Copy
from samedeal.runtime.results import LEDGER


def rows(copy: Copy, period: Period) -> str:
    """A sorted set that holds every leaderboard of a period, ordered by the text of its rows."""
    return f"{LEDGER}{copy}:rows:{period}"


def marks(copy: Copy, period: Period) -> str:
    """A hash from a leaderboard and a player to the rest of their row."""
    return f"{LEDGER}{copy}:marks:{period}"


def careers(copy: Copy) -> str:
    """A hash from `GAME:PLAYER` to a career."""
    return f"{LEDGER}{copy}:careers"


def every(copy: Copy) -> list[str]:
    return [careers(copy), *(key(copy, period) for period in PERIODS for key in (rows, marks))]
