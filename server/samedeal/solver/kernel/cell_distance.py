"""How far a FreeCell state is from a win."""

from typing import final

from librt.vecs import vec
from mypy_extensions import i64

from samedeal.solver.kernel.distance import Distance
from samedeal.solver.kernel.masks import DECK, count, due, lowest, number, suit_of
from samedeal.solver.kernel.state import Layout, State


@final
class CellDistance(Distance):
    """A *blocker* is a block with a card above a lower one of its suit. It must move before it is banked."""

    def __init__(self, layout: Layout, start: State, weights: list[int]) -> None:
        """`weights` are in the order of the fields of `solver.freecell.Costs`."""
        self._layout = layout
        self._home_at_start = count(start.banked)
        self._move: i64 = weights[0]
        self._unbanked: i64 = weights[1]
        self._full_cell: i64 = weights[2]
        self._full_cells_squared: i64 = weights[3]
        self._pile: i64 = weights[4]
        self._blocker: i64 = weights[5]
        self._block_on_lower_card: i64 = weights[6]
        self._card_on_lower_card: i64 = weights[7]
        self._lower_card_beneath: i64 = weights[8]
        self._own_parent_beneath: i64 = weights[9]
        self._card_on_due_card: i64 = weights[10]
        self._rank_below_king: i64 = weights[11]
        self._block_on_card: i64 = weights[12]
        # By card number, as the cards lay at the start. The first four are filled in only for heads.
        self._needing_a_move = vec[i64]([0] * 52)
        """The cards that would be above a lower one of their suit if they were in this head's block."""
        self._heads = vec[i64]([0] * 52)
        """How many heads there are from this one down, not counting the pile's bottom card."""
        self._blockers = vec[i64]([0] * 52)
        """How many blockers lie beneath this head."""
        self._burdens = vec[i64]([0] * 52)
        """The cost of all that lies beneath this head, and of the head's lying on it."""
        self._depths = vec[i64]([0] * 52)
        heads = start.heads
        while head := lowest(heads):
            heads ^= head
            self._survey(head)

    def _survey(self, head: i64) -> None:
        layout = self._layout
        index = number(head)
        beneath = layout.pile_from[index] ^ head
        if not beneath:
            return
        next_head, next_block = layout.head_beneath[index], layout.block_beneath[index]
        self._survey(next_head)
        below = number(next_head)
        cards = next_block
        while card := lowest(cards):
            cards ^= card
            self._depths[number(card)] = count(layout.pile_from[below]) + (below >> 2) - (number(card) >> 2)
            self._needing_a_move[index] |= suit_of(card) & -card
        self._needing_a_move[index] |= self._needing_a_move[below]
        self._heads[index] = self._heads[below] + 1
        self._blockers[index] = self._blockers[below] + min(next_block & self._needing_a_move[below], 1)
        self._burdens[index] = (
            self._pile_cost(next_block, below, layout.pile_from[below] ^ next_head)
            + self._lower_card_beneath * count(beneath & (head - 1))
            + self._own_parent_beneath * count(beneath & layout.parents(head))
        )

    def floor(self, state: State) -> i64:
        """Every card must be banked, and every blocker moved first."""
        moves = count(DECK & ~state.banked)
        heads = state.heads & ~state.crossed
        while head := lowest(heads):
            heads ^= head
            index = number(head)
            moves += self._blockers[index] + min(_block(state, head) & self._needing_a_move[index], 1)
        return moves

    def stage(self, state: State) -> i64:
        stage: i64 = 0
        heads = state.heads & ~state.crossed
        while head := lowest(heads):
            heads ^= head
            stage += self._heads[number(head)]
        return stage

    def cost(self, state: State, moves: i64) -> i64:
        home = count(state.banked)
        full = count(state.talon)
        cost = self._move * (moves - home + self._home_at_start) + self._unbanked * (52 - home)
        cost += (self._full_cell + self._full_cells_squared * full) * full
        wanted = due(state.banked)
        heads = state.heads
        while head := lowest(heads):
            heads ^= head
            index = number(head)
            if head & state.crossed:
                cost += self._pile_cost(head, index, 0)
                continue
            block = _block(state, head)
            beneath = self._layout.pile_from[index] ^ head
            cost += self._pile_cost(block, index, beneath)
            buried = beneath & wanted
            while card := lowest(buried):
                buried ^= card
                cost += self._card_on_due_card * (count(beneath | block) - self._depths[number(card)])
        return cost

    def _pile_cost(self, block: i64, head: i64, beneath: i64) -> i64:
        """The cost of a pile from this block down. `head` is the number of the block's bottom card."""
        if not beneath:
            return self._pile + self._rank_below_king * (12 - (head >> 2))
        too_high = count(block & -(lowest(beneath) << 1))
        return (
            self._burdens[head]
            + self._block_on_card
            + self._blocker * min(block & self._needing_a_move[head], 1)
            + self._block_on_lower_card * min(too_high, 1)
            + self._card_on_lower_card * too_high
        )


def _block(state: State, head: i64) -> i64:
    block = head
    while head := state.rider(head):
        block |= head
    return block
