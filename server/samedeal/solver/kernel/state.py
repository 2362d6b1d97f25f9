"""A position in two halves: a `Layout` that play never changes, and a `State` of six integers.

The *talon* is every card outside the tableau and the foundations: the stock and waste, or FreeCell's cells.
A *block* is an ordered run, and a *head* is the bottom card of a pile's top block. In games with a stock, a
King at the bottom of a pile is not a head, because it never needs to move.
"""

from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i64, mypyc_attr

from samedeal.solver.kernel.masks import KINGS, across, count, number, straight

_PILES: Final = 7


@final
@mypyc_attr(acyclic=True)
class State:
    def __init__(self, blocks: i64, heads: i64, crossed: i64, banked: i64, talon: i64, drawn: i64) -> None:
        self.blocks = blocks
        """The cards in the top block of any pile."""
        self.heads = heads
        self.crossed = crossed
        """The cards that lie on their `across` parent rather than their `straight` one.

        A head has no parent, so FreeCell uses its bit to say that it is at the bottom of its pile.
        """
        self.banked = banked
        self.talon = talon
        self.drawn = drawn
        """The size of the waste, or 0 if a fresh pass would reach the same cards."""

    def copy(self) -> "State":
        return State(self.blocks, self.heads, self.crossed, self.banked, self.talon, self.drawn)

    def tops(self) -> i64:
        built = self.blocks & ~self.heads
        covered = (straight(built & ~self.crossed) | across(built & self.crossed)) << 4
        return self.blocks & ~covered

    def spaces(self) -> i64:
        return _PILES - count(self.heads | (self.blocks & KINGS))

    def rider(self, card: i64) -> i64:
        """The card built on `card`, if there is one."""
        either = ((straight(card) >> 4) & ~self.crossed) | ((across(card) >> 4) & self.crossed)
        return either & self.blocks & ~self.heads


@final
class Layout:
    def __init__(self, draw: i64, whole_blocks: bool, in_suit: bool, any_card_fills_space: bool) -> None:
        self.draw = draw
        self.whole_blocks = whole_blocks
        self.in_suit = in_suit
        self._any_card_fills_space = any_card_fills_space
        self.talon_order = vec[i64]()
        # The rest are looked up by card number.
        self.drawn_before = vec[i64]([0] * 52)
        self.block_beneath = vec[i64]([0] * 52)
        self.head_beneath = vec[i64]([0] * 52)
        self.pile_from = vec[i64]([0] * 52)
        """A head and all the cards beneath it."""

    def lay_pile(self, state: State, pile: list[int], down: int) -> None:
        """Adds a tableau pile to the state, bottom card first. A face-down card is a block by itself."""
        block: i64 = 0
        head: i64 = 0
        below: i64 = 0
        laid: i64 = 0
        for depth, index in enumerate(pile):
            card: i64 = 1 << index
            laid |= card
            if depth > down and self.parents(card) & below:
                state.crossed |= card & across(below) >> 4
            elif below or self._any_card_fills_space or not card & KINGS:
                self.block_beneath[index] = block
                self.head_beneath[index] = head
                self.pile_from[index] = laid
                block = 0
                head = card
            block |= card
            below = card
        state.blocks |= block
        state.heads |= head
        if pile and self._any_card_fills_space:
            state.crossed |= 1 << pile[0]

    def lay_talon(self, state: State, waste: list[int], stock: list[int]) -> None:
        for index in waste + stock:
            card: i64 = 1 << index
            self.talon_order = append(self.talon_order, card)
            self.drawn_before[index] = state.talon
            state.talon |= card
        self._draw_to(state, len(waste))

    def parents(self, cards: i64) -> i64:
        return (cards if self.in_suit else straight(cards) | across(cards)) << 4

    def reserve(self, state: State) -> i64:
        """The talon cards that can be had at any time, in any order."""
        return state.talon if self.draw == 1 else 0

    def reachable(self, state: State) -> i64:
        """The other talon cards that drawing can bring to the top of the waste."""
        if self.draw == 1:
            return 0
        reached: i64 = 0
        last: i64 = 0
        place: i64 = 0
        this_pass = state.drawn
        next_pass = self.draw
        for card in self.talon_order:
            if card & state.talon:
                last = card
                place += 1
                if place == this_pass:
                    reached |= card
                    this_pass += self.draw
                if place == next_pass:
                    reached |= card
                    next_pass += self.draw
        return reached | last

    def build(self, state: State, card: i64) -> None:
        """Moves a head or a talon card into the tableau. The caller says, in `crossed`, onto which parent."""
        self.lift(state, card)
        state.blocks |= card

    def bank(self, state: State, card: i64) -> None:
        """Banks a card. One that was built on it moves over to its twin."""
        state.crossed = (state.crossed ^ state.rider(card & state.blocks)) & ~card
        self.lift(state, card)
        state.blocks &= ~card
        state.banked |= card

    def lift(self, state: State, card: i64) -> None:
        """Takes a head off its pile, or a card out of the talon."""
        if card & state.heads:
            index = number(card)
            state.blocks |= self.block_beneath[index]
            state.heads ^= card | self.head_beneath[index]
        elif card & state.talon:
            state.talon ^= card
            self._draw_to(state, count(state.talon & self.drawn_before[number(card)]))

    def _draw_to(self, state: State, drawn: i64) -> None:
        state.drawn = 0 if drawn % self.draw == 0 or drawn == count(state.talon) else drawn
