"""FreeCell's exhaustive search, and the short look ahead that its casual player takes."""

from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i64

from samedeal.solver.kernel.cell_distance import CellDistance
from samedeal.solver.kernel.frontier import Frontier
from samedeal.solver.kernel.masks import count
from samedeal.solver.kernel.mover import ROW_SHIFT, STEP, Mover
from samedeal.solver.kernel.seen import Seen
from samedeal.solver.kernel.state import State

_COSTS: Final = 2048


@final
class Tree:
    """The states reached from a start, each by the first line that reached it. Row 0 is the start."""

    def __init__(self, mover: Mover, start: State) -> None:
        self.seen = Seen(tell_twins=True)
        self._mover = mover
        self._start = start
        state = start.copy()
        self.moves = append(vec[i64](), mover.settle(state))
        """By row, the length of its line."""
        self.seen.add(state, -1)

    def expand(self, row: i64) -> list[State]:
        """Adds the new states that are one step from this row, and gives them in the order of their rows."""
        state = self.seen.state(row)
        added: list[State] = []
        for step in self._mover.steps(state):
            after = state.copy()
            moves = self.moves[row] + self._mover.take(after, step)
            moves += self._mover.settle(after)
            if self.seen.add(after, row << ROW_SHIFT | step):
                self.moves = append(self.moves, moves)
                added.append(after)
        return added

    def line(self, row: i64) -> list[int]:
        """The steps from the start to this row."""
        chosen: list[int] = []
        while (edge := self.seen.origin(row)) >= 0:
            chosen.append(edge & STEP)
            row = edge >> ROW_SHIFT
        return self._mover.line(self._start, chosen[::-1])


@final
class CellExplorer:
    """Looks for a way to have `goal` cards on the foundations. It can be run a little at a time."""

    def __init__(self, tree: Tree, distance: CellDistance, goal: i64) -> None:
        self.found: i64 = -1
        """The row of the tree that meets the goal, once there is one."""
        self._tree = tree
        self._distance = distance
        self._goal = goal
        # Few mistakes are fatal in FreeCell, so plain best-first search wins in the fewest states.
        self._frontier = Frontier(1, _COSTS)
        self._queue(tree.seen.state(0), 0)

    def exhausted(self) -> bool:
        return self.found < 0 and self._frontier.waiting == 0

    def advance(self, states: i64) -> i64:
        """Searches until it has an answer or has seen about this many new states, and says how many."""
        seen = self._tree.seen
        before = seen.size
        while self.found < 0 and self._frontier.waiting and seen.size - before < states:
            row = seen.size
            for state in self._tree.expand(self._frontier.pop()):
                self._queue(state, row)
                row += 1
        return seen.size - before

    def _queue(self, state: State, row: i64) -> None:
        if self.found < 0 and count(state.banked) >= self._goal:
            self.found = row
        self._frontier.push(0, self._distance.cost(state, self._tree.moves[row]))


def nearby_costs(tree: Tree, distance: CellDistance, states: i64) -> list[int]:
    """Grows a new tree breadth first to about this many states, and gives the cost of each row."""
    costs: list[int] = [distance.cost(tree.seen.state(0), tree.moves[0])]
    row: i64 = 0
    while row < tree.seen.size < states:
        for state in tree.expand(row):
            costs.append(distance.cost(state, tree.moves[len(costs)]))
        row += 1
    return costs
