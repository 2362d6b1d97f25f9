"""How much a search may spend."""

import sys
from collections.abc import Callable
from dataclasses import dataclass
from typing import Final

from samedeal.solver.kernel import seen

COMPILED: Final = not seen.__file__.endswith((".py", ".pyc"))
_STATES_PER_SECOND: Final = 600_000 if COMPILED else 15_000


def _stopped_clock() -> float:
    return 0.0


@dataclass(frozen=True)
class Budget:
    """A search answers `unknown` at the first limit that it meets, give or take a few thousand states."""

    states: int = sys.maxsize
    megabytes: int = 400
    clock: Callable[[], float] = _stopped_clock
    """The solver has no clock of its own."""
    seconds: float = float("inf")

    def __post_init__(self) -> None:
        if self.seconds < float("inf") and self.clock is _stopped_clock:
            raise ValueError("A time limit needs a clock.")

    @classmethod
    def about(cls, seconds: float) -> "Budget":
        """As many states as take roughly this long, for callers with no clock."""
        return cls(states=round(seconds * _STATES_PER_SECOND))


class Meter:
    """What a search has spent of its budget."""

    def __init__(self, budget: Budget) -> None:
        self.states = 0
        self._budget = budget
        self._deadline = budget.clock() + budget.seconds

    def allows(self, stored: int) -> bool:
        """Whether a search that holds this many states in memory may go on."""
        return (
            self.states < self._budget.states
            and stored * seen.BYTES_PER_STATE < self._budget.megabytes * 10**6
            and self._budget.clock() < self._deadline
        )


class OverBudget(Exception):
    """The search stopped before it had an answer."""
