"""How much a search may spend."""

import sys
from collections.abc import Callable
from dataclasses import dataclass
from typing import Final

from samedeal.solver.kernel import seen

COMPILED: Final = not seen.__file__.endswith((".py", ".pyc"))
_STATES_PER_SECOND: Final = 1_500_000 if COMPILED else 25_000


@dataclass(frozen=True)
class Budget:
    """A search answers `unknown` at the first limit that it meets."""

    states: int = sys.maxsize
    megabytes: int = 400
    seconds: float | None = None
    clock: Callable[[], float] | None = None
    """Measures `seconds`. The solver has no clock of its own."""

    def __post_init__(self) -> None:
        if (self.seconds is None) != (self.clock is None):
            raise ValueError("A time limit needs both seconds and a clock.")

    @classmethod
    def about(cls, seconds: float) -> "Budget":
        """As many states as take roughly this long, for callers with no clock."""
        return cls(states=round(seconds * _STATES_PER_SECOND))


class Meter:
    """What is left of a budget, counted from now."""

    def __init__(self, budget: Budget) -> None:
        self._budget = budget
        self._started = budget.clock() if budget.clock else 0.0
        self.states = 0

    def allows(self, held: int = 0) -> bool:
        """Whether a search that holds this many states in memory may go on."""
        budget = self._budget
        if self.states >= budget.states or held * seen.BYTES_PER_TABLE >= budget.megabytes * 10**6:
            return False
        return budget.clock is None or budget.clock() - self._started < (budget.seconds or 0)


class OverBudget(Exception):
    """The search stopped before it had an answer."""
