"""A search for ever shorter wins that can be run a little at a time."""

from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i64

from samedeal.solver.kernel.distance import Distance, stage
from samedeal.solver.kernel.frontier import Frontier
from samedeal.solver.kernel.masks import DECK
from samedeal.solver.kernel.mover import ONTO, STEP_SHIFT, Mover
from samedeal.solver.kernel.seen import Seen
from samedeal.solver.kernel.table import Layout, Table

_COSTS: Final = 1536
_ROW_SHIFT: Final = 2 * STEP_SHIFT
_STEP: Final = (1 << _ROW_SHIFT) - 1


@final
class Shortener:
    """Looks for a win in fewer than `bound` moves, and lowers the bound with each that it finds.

    It is a beam that widens as it goes: nothing is dropped unless it cannot beat the bound, so once it is
    exhausted there is no shorter win. Most tables never get their turn, so each waits as a *link*, the
    row that it comes from and a step, and is only looked up in `seen` when its turn comes.
    """

    def __init__(self, layout: Layout, start: Table, bound: i64, targets: list[int]) -> None:
        """`targets` holds a mask, by card number, of where each card is allowed to go."""
        self.bound = bound
        self.line: list[int] = []
        """The steps of the shortest win found."""
        self.seen = Seen(tell_twins=True)
        self._start = start
        self._mover = Mover(layout)
        self._distance = Distance(layout, self._mover, start)
        self._targets = vec[i64](targets)
        self._frontier = Frontier(_COSTS)
        self._waiting = vec[i64]()
        # By row of `seen`: the fewest moves that reach it, and the link that does so.
        self._moves = vec[i64]()
        self._links = vec[i64]()
        table = start.copy()
        self._visit(table, self._mover.settle(table), -1)

    def exhausted(self) -> bool:
        return self._frontier.waiting == 0

    def held(self) -> i64:
        """Its memory, in tables: a waiting link takes at most a third of what a table does."""
        return self.seen.size + len(self._waiting) // 3

    def advance(self, tables: i64) -> i64:
        """Searches until it is exhausted or has weighed about this many tables, and says how many."""
        weighed: i64 = 0
        while self._frontier.waiting and weighed < tables:
            link = self._waiting[self._frontier.pop()]
            table = self.seen.table(link >> _ROW_SHIFT)
            moves = self._moves[link >> _ROW_SHIFT] + self._mover.take(table, link & _STEP)
            moves += self._mover.settle(table)
            onward = self._visit(table, moves, link)
            if onward == 0:
                self._frontier.stay()
            weighed += 1 + onward
        return weighed

    def _visit(self, table: Table, moves: i64, link: i64) -> i64:
        """Queues the steps from a table, unless it is of no use, and says how many it weighed."""
        if moves + self._distance.floor(table) >= self.bound:
            return 0
        if table.banked == DECK:
            self.bound = moves
            self.line = self._steps_to(link)
            return 0
        row = self.seen.row(table, -1)
        if row == len(self._moves):
            self._moves = append(self._moves, moves)
            self._links = append(self._links, link)
        elif moves < self._moves[row]:
            self._moves[row] = moves
            self._links[row] = link
        else:
            return 0
        weighed: i64 = 0
        for step in self._mover.steps(table):
            if not self._targets[step >> STEP_SHIFT] >> (step & ONTO) & 1:
                continue
            weighed += 1
            after = table.copy()
            further = moves + self._mover.take(after, step)
            further += self._mover.settle(after)
            if further + self._distance.floor(after) < self.bound:
                self._waiting = append(self._waiting, row << _ROW_SHIFT | step)
                self._frontier.push(stage(after), self._distance.cost(after, further))
        return weighed

    def _steps_to(self, link: i64) -> list[int]:
        chosen: list[int] = []
        while link >= 0:
            chosen.append(link & _STEP)
            link = self._links[link >> _ROW_SHIFT]
        steps: list[int] = []
        table = self._start.copy()
        while table.banked != DECK:
            step = self._mover.forced(table)
            if step < 0:
                step = chosen.pop()
            self._mover.take(table, step)
            steps.append(step)
        return steps
