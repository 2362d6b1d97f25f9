"""The keys of players, results and leaderboards. One hash tag lets a script change any of them together."""

from typing import Final, Literal, TypeAlias

from samedeal.features.leaderboards.model import PERIODS, Period
from samedeal.storage.database import PREFIX

Copy: TypeAlias = Literal["live", "next"]
"""The projection that is served, and the one that a rebuild is making."""

_LEDGER: Final = PREFIX + "{ledger}:"

STATE: Final = _LEDGER + "state"
"""A hash of counters (`results`, `renames`, `edition`), and of how far each `Copy` has come."""
RESULTS: Final = _LEDGER + "results"
"""A stream. Result number N has the id N-0."""
NUMBERS: Final = _LEDGER + "numbers"
"""A hash from a race's id to its result's number."""
FLAGGED: Final = _LEDGER + "flagged"
"""A list of the numbers of results with an impossibly fast win."""
STRUCK: Final = _LEDGER + "struck"
"""A set of what must not count: banned and deleted players, and void outcomes."""
NAMES: Final = _LEDGER + "names"
"""A hash from a name's key to the player who holds it."""
RECOVERIES: Final = _LEDGER + "recoveries"
"""A hash from a recovery code's digest to its player."""


def player(id: str) -> str:
    """A hash: `name`, `key`, `bot`, `recovery`, and `token:DIGEST` for each token."""
    return f"{_LEDGER}player:{id}"


def history(id: str) -> str:
    """A list of the numbers of a player's results, newest first."""
    return f"{_LEDGER}history:{id}"


def attempts(id: str) -> str:
    """A hash from `GAME:DAY` to the number of a player's result on that daily deal."""
    return f"{_LEDGER}attempts:{id}"


def rows(copy: Copy, period: Period) -> str:
    """A sorted set that holds every leaderboard of a period, ordered by the text of its rows."""
    return f"{_LEDGER}{copy}:rows:{period}"


def marks(copy: Copy, period: Period) -> str:
    """A hash from a leaderboard and a player to the rest of their row."""
    return f"{_LEDGER}{copy}:marks:{period}"


def careers(copy: Copy) -> str:
    """A hash from `GAME:PLAYER` to a career."""
    return f"{_LEDGER}{copy}:careers"


def projection(copy: Copy) -> list[str]:
    """Every key of a copy."""
    return [careers(copy), *(key(copy, period) for period in PERIODS for key in (rows, marks))]
