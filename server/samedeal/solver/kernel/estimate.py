"""Guesses how far a state is from a win. A bad guess slows the search, but never changes a verdict."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from samedeal.solver.kernel.masks import DECK, children, count, lowest, number
from samedeal.solver.kernel.state import Layout, State

# Fitted to deals 60000 to 60329, to find wins in the fewest states.
_UNBANKED: Final = 2
_LOW_CARD_IN_TALON: Final = 2
_DRAW_THREE_TALON_CARD: Final = 4
_RESERVE_CARD_SPENT: Final = 1
_HEAD: Final = 2
_CARD_BENEATH: Final = 1
_LOWER_CARD_BENEATH: Final = 2
_OWN_PARENT_BENEATH: Final = 12

_ACES_TO_FOURS: Final = 0xFFFF


@final
class Estimate:
    def __init__(self, layout: Layout) -> None:
        self._layout = layout
        self._burdens = vec[i64]([_burden(layout, 1 << card) for card in range(52)])

    def stage(self, state: State) -> i64:
        """How many cards have yet to be freed. No play makes it rise."""
        free = (state.blocks & ~state.heads) | state.banked | self._layout.reserve(state)
        return count(DECK & ~free)

    def cost(self, state: State) -> i64:
        cost = _UNBANKED * count(DECK & ~state.banked)
        cost += _LOW_CARD_IN_TALON * count(state.talon & _ACES_TO_FOURS)
        if self._layout.draw == 1:
            cost += _RESERVE_CARD_SPENT * (len(self._layout.talon_order) - count(state.talon))
        else:
            cost += _DRAW_THREE_TALON_CARD * count(state.talon)
        heads = state.heads
        while head := lowest(heads):
            heads ^= head
            cost += self._burdens[number(head)]
        return cost


def _burden(layout: Layout, head: i64) -> i64:
    """How awkward a pile is from this head down."""
    if not head or not layout.pile_from[number(head)]:
        return 0
    beneath = layout.pile_from[number(head)] ^ head
    return (
        _HEAD
        + _CARD_BENEATH * count(beneath)
        + _LOWER_CARD_BENEATH * count(beneath & (head - 1))
        + _OWN_PARENT_BENEATH * count(children(beneath) & head)
        + _burden(layout, layout.head_beneath[number(head)])
    )
