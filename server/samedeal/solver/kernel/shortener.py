"""A search for ever shorter wins that can be run a little at a time."""

from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i64

from samedeal.solver.kernel.distance import Distance
from samedeal.solver.kernel.frontier import STAGES, Frontier
from samedeal.solver.kernel.masks import DECK
from samedeal.solver.kernel.mover import ONTO, ROW_SHIFT, STEP, STEP_SHIFT, Mover
from samedeal.solver.kernel.seen import Seen
from samedeal.solver.kernel.state import State

_COSTS: Final = 1536


@final
class Shortener:
    """Looks for a win in fewer than `bound` moves, and lowers the bound with each that it finds.

    It is a beam that widens as it goes: nothing is dropped unless it cannot beat the bound, so once it is
    exhausted there is no shorter win. Most states are never expanded, so each waits as an edge, and is
    only looked up in `seen` when it leaves the queue.
    """

    def __init__(
        self, mover: Mover, distance: Distance, start: State, bound: i64, targets: list[int]
    ) -> None:
        """`targets` holds a mask, by card number, of where each card is allowed to go."""
        self.bound = bound
        self.line: list[int] = []
        """The steps of the shortest win found."""
        self.seen = Seen(tell_twins=True)
        self._start = start
        self._mover = mover
        self._distance = distance
        self._targets = vec[i64](targets)
        self._frontier = Frontier(STAGES, _COSTS)
        self._waiting = vec[i64]()
        # By row of `seen`: the fewest moves that reach it, and the edge that does so.
        self._moves = vec[i64]()
        self._edges = vec[i64]()
        state = start.copy()
        self._visit(state, self._mover.settle(state), -1)

    def exhausted(self) -> bool:
        return self._frontier.waiting == 0

    def stored(self) -> i64:
        """Its memory, in states: a waiting edge takes at most a third of what a state does."""
        return self.seen.size + len(self._waiting) // 3

    def advance(self, states: i64) -> i64:
        """Searches until it is exhausted or has weighed about this many states, and says how many."""
        weighed: i64 = 0
        while self._frontier.waiting and weighed < states:
            edge = self._waiting[self._frontier.pop()]
            state = self.seen.state(edge >> ROW_SHIFT)
            moves = self._moves[edge >> ROW_SHIFT] + self._mover.take(state, edge & STEP)
            moves += self._mover.settle(state)
            onward = self._visit(state, moves, edge)
            if onward == 0:
                self._frontier.stay()
            weighed += 1 + onward
        return weighed

    def _visit(self, state: State, moves: i64, edge: i64) -> i64:
        """Queues the steps from a state, unless it is of no use, and says how many it weighed."""
        if moves + self._distance.floor(state) >= self.bound:
            return 0
        if state.banked == DECK:
            self.bound = moves
            self.line = self._steps_to(edge)
            return 0
        row = self.seen.row(state, -1)
        if row == len(self._moves):
            self._moves = append(self._moves, moves)
            self._edges = append(self._edges, edge)
        elif moves < self._moves[row]:
            self._moves[row] = moves
            self._edges[row] = edge
        else:
            return 0
        weighed: i64 = 0
        for step in self._mover.steps(state):
            if not self._targets[step >> STEP_SHIFT] >> (step & ONTO) & 1:
                continue
            weighed += 1
            after = state.copy()
            further = moves + self._mover.take(after, step)
            further += self._mover.settle(after)
            if further + self._distance.floor(after) < self.bound:
                self._waiting = append(self._waiting, row << ROW_SHIFT | step)
                self._frontier.push(self._distance.stage(after), self._distance.cost(after, further))
        return weighed

    def _steps_to(self, edge: i64) -> list[int]:
        chosen: list[int] = []
        while edge >= 0:
            chosen.append(edge & STEP)
            edge = self._edges[edge >> ROW_SHIFT]
        return self._mover.line(self._start, chosen[::-1])
