"""An exhaustive search of one game that can be run a little at a time."""

from typing import final

from librt.vecs import vec
from mypy_extensions import i64

from samedeal.solver.kernel.frontier import Frontier
from samedeal.solver.kernel.masks import DECK, children, count, lowest, number, suit_of
from samedeal.solver.kernel.plays import Plays, bankable, settle
from samedeal.solver.kernel.seen import Seen
from samedeal.solver.kernel.table import Layout, Table


@final
class Explorer:
    """Looks for a way to have `goal` cards on the foundations."""

    def __init__(self, layout: Layout, start: Table, goal: i64) -> None:
        self.layout = layout
        self.start = start
        self.seen = Seen(layout.whole_blocks)
        self.found: i64 = -1
        """The row of `seen` that meets the goal, once there is one."""
        self._goal = goal
        self._frontier = Frontier()
        self._burden = _burdens(layout)
        self._reach(start.copy(), -1)

    def exhausted(self) -> bool:
        return self.found < 0 and self._frontier.waiting == 0

    def advance(self, tables: i64) -> None:
        """Searches until it has an answer, or has seen about this many more tables."""
        limit = self.seen.size + tables
        while self.found < 0 and self._frontier.waiting and self.seen.size < limit:
            row = self._frontier.pop()
            for table in Plays(self.layout, self.seen.table(row)).tables:
                self._reach(table, row)

    def _reach(self, table: Table, origin: i64) -> None:
        settle(self.layout, table)
        if not self.seen.add(table, origin):
            return
        reserve = self.layout.reserve(table)
        if count(bankable(table.banked, reserve)) >= self._goal:
            self.found = self.seen.size - 1
        unplayed = (DECK & ~(table.blocks | table.banked | reserve)) | table.heads
        self._frontier.push(count(unplayed), self._cost(table))

    def _cost(self, table: Table) -> i64:
        cost = 52 - count(table.banked)
        heads = table.heads
        while head := lowest(heads):
            heads ^= head
            cost += self._burden[number(head)]
        return cost


def _burdens(layout: Layout) -> vec[i64]:
    burdens = vec[i64]([0] * 52)
    for index in range(52):
        head: i64 = 1 << index
        while head and layout.pile_from[number(head)]:
            beneath = layout.pile_from[number(head)] ^ head
            burdens[index] += 1 + 2 * count(beneath & suit_of(head) & (head - 1))
            burdens[index] += 2 * count(children(beneath) & head) + count(beneath & (head - 1))
            head = layout.head_beneath[number(head)]
    return burdens
