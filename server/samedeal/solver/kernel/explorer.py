"""An exhaustive search of one game that can be run a little at a time."""

from typing import Final, final

from mypy_extensions import i64

from samedeal.solver.kernel.estimate import Estimate
from samedeal.solver.kernel.frontier import STAGES, Frontier
from samedeal.solver.kernel.masks import count
from samedeal.solver.kernel.plays import Plays, bankable, settle
from samedeal.solver.kernel.seen import Seen
from samedeal.solver.kernel.state import Layout, State

_COSTS: Final = 512


@final
class Explorer:
    """Looks for a way to have `goal` cards on the foundations."""

    def __init__(self, layout: Layout, start: State, goal: i64) -> None:
        self.layout = layout
        self.start = start
        self.seen = Seen(tell_twins=layout.whole_blocks)
        self.found: i64 = -1
        """The row of `seen` that meets the goal, once there is one."""
        self._goal = goal
        self._frontier = Frontier(STAGES, _COSTS)
        self._estimate = Estimate(layout)
        self._reach(start.copy(), -1)

    def exhausted(self) -> bool:
        return self.found < 0 and self._frontier.waiting == 0

    def advance(self, states: i64) -> i64:
        """Searches until it has an answer or has seen about this many new states, and says how many."""
        before = self.seen.size
        while self.found < 0 and self._frontier.waiting and self.seen.size - before < states:
            row = self._frontier.pop()
            for state in Plays(self.layout, self.seen.state(row)).states:
                self._reach(state, row)
        return self.seen.size - before

    def _reach(self, state: State, origin: i64) -> None:
        settle(self.layout, state)
        if not self.seen.add(state, origin):
            return
        if count(bankable(state.banked, self.layout.reserve(state))) >= self._goal:
            self.found = self.seen.size - 1
        self._frontier.push(self._estimate.stage(state), self._estimate.cost(state))
