"""Moves one at a time, with their price in draws, for the search that counts them.

Here `Table.drawn` is always the true size of the waste. A *step* is a card's number and where it goes,
packed as `card << STEP_SHIFT | onto`.
"""

from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i64

from samedeal.solver.kernel.masks import KINGS, across, children, count, due, lowest, number, safe
from samedeal.solver.kernel.table import Layout, Table

STEP_SHIFT: Final = 6
ONTO: Final = (1 << STEP_SHIFT) - 1
TO_BANK: Final = 52
TO_SPACE: Final = 53


@final
class Mover:
    def __init__(self, layout: Layout) -> None:
        self._layout = layout

    def steps(self, table: Table) -> vec[i64]:
        """Every legal step, but for a King between spaces and a card taken back that nothing can need."""
        layout = self._layout
        tops = self._tops(table)
        reachable = layout.reserve(table) | layout.reachable(table)
        steps = vec[i64]()
        ready = due(table.banked) & (tops | reachable)
        while card := lowest(ready):
            ready ^= card
            steps = append(steps, number(card) << STEP_SHIFT | TO_BANK)

        movable = table.heads | reachable
        if layout.in_suit:
            fitting = tops >> 4
        else:
            fitting = children(tops)
            movable |= table.banked & ~(table.banked >> 4) & ~safe(table.banked)
            if not layout.whole_blocks:
                movable |= table.blocks & ~KINGS
        movable &= fitting | (KINGS if table.spaces() else 0)
        while card := lowest(movable):
            movable ^= card
            if card & KINGS:
                steps = append(steps, number(card) << STEP_SHIFT | TO_SPACE)
            parents = layout.parents(card) & tops
            while parent := lowest(parents):
                parents ^= parent
                steps = append(steps, number(card) << STEP_SHIFT | number(parent))
        return steps

    def take(self, table: Table, step: i64) -> i64:
        """Takes a step, and says how many moves that was."""
        one: i64 = 1
        card = one << (step >> STEP_SHIFT)
        onto = step & ONTO
        if card & table.talon:
            beneath = count(table.talon & self._layout.drawn_before[step >> STEP_SHIFT])
            moves = 1 + self._draws(table, beneath + 1)
            table.talon ^= card
            table.drawn = beneath
        else:
            moves = one
            self._layout.lift(table, card)
        table.crossed &= ~card
        if onto == TO_BANK:
            table.blocks &= ~card
            table.banked |= card
        else:
            table.blocks |= card
            table.banked &= ~card
            table.crossed |= card & ~KINGS & across(one << onto) >> 4
        return moves

    def forced(self, table: Table) -> i64:
        """A step to the foundations that some shortest win takes next, or -1."""
        ready = due(table.banked) & self._tops(table)
        if ready and not self._layout.in_suit:
            ready &= safe(table.banked)
        return number(lowest(ready)) << STEP_SHIFT | TO_BANK if ready else -1

    def settle(self, table: Table) -> i64:
        """Takes the forced steps, and says how many there were."""
        moves: i64 = 0
        while (step := self.forced(table)) >= 0:
            moves += self.take(table, step)
        return moves

    def _tops(self, table: Table) -> i64:
        if self._layout.in_suit:
            return table.blocks & ~((table.blocks & ~table.heads) << 4)
        return table.tops()

    def _draws(self, table: Table, place: i64) -> i64:
        """How many draws, with any redeal, leave this many cards in the waste."""
        size = count(table.talon)
        ahead = place - table.drawn
        if ahead >= 0 and (place == size or self._layout.draw == 1 or ahead % 3 == 0):
            return self.to_turn(ahead)
        return self.to_turn(size - table.drawn) + 1 + self.to_turn(place)

    def to_turn(self, cards: i64) -> i64:
        """How many draws turn this many cards."""
        return cards if self._layout.draw == 1 else (cards + 2) // 3
