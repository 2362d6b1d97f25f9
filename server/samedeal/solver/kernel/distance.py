"""How far a state is from a win, in moves: a floor that is never too high, and a guess to steer by."""

from abc import ABC, abstractmethod
from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from samedeal.solver.kernel.masks import DECK, count, lowest, number, suit_of
from samedeal.solver.kernel.mover import StockMover
from samedeal.solver.kernel.state import Layout, State

# In eighths of a move. Fitted to deals from 600001 up, to find short wins in few states.
_MOVE: Final = 8
_UNBANKED: Final = 2
_TALON_CARD_DRAWING_THREE: Final = 8
_TALON_CARD_DRAWING_ONE: Final = 12
_LOW_CARD_IN_TALON: Final = 4
_DRAW_TO_COME: Final = 2
_HEAD: Final = 3
_BLOCKER: Final = 8
_LOWER_CARD_BENEATH: Final = 2
_OWN_PARENT_BENEATH: Final = 8

_ACES_TO_FOURS: Final = 0xFFFF


class Distance(ABC):
    """Judges the states of one game, for a `Frontier` to put in order."""

    @abstractmethod
    def floor(self, state: State) -> i64:
        """No win from here takes fewer moves."""

    @abstractmethod
    def stage(self, state: State) -> i64:
        """How many cards have yet to be freed. No move makes it rise."""

    @abstractmethod
    def cost(self, state: State, moves: i64) -> i64:
        """Lower is better among states of one stage. `moves` is how many it took to get here."""


@final
class StockDistance(Distance):
    """A *blocker* is a head above a lower card of its own suit. It must be built before it is banked."""

    def __init__(self, layout: Layout, mover: StockMover, start: State) -> None:
        self._home_at_start = count(start.banked)
        self._mover = mover
        self._talon_card: i64 = _TALON_CARD_DRAWING_ONE if layout.draw == 1 else _TALON_CARD_DRAWING_THREE
        # By a head's card number, for its pile from there down.
        self._blockers = vec[i64]([0] * 52)
        self._burdens = vec[i64]([0] * 52)
        for index in range(52):
            head: i64 = 1 << index
            while head and layout.pile_from[number(head)]:
                beneath = layout.pile_from[number(head)] ^ head
                blockers = min(count(beneath & suit_of(head) & (head - 1)), 1)
                self._blockers[index] += blockers
                self._burdens[index] += (
                    _HEAD
                    + _BLOCKER * blockers
                    + _LOWER_CARD_BENEATH * count(beneath & (head - 1))
                    + _OWN_PARENT_BENEATH * count(beneath & layout.parents(head))
                )
                head = layout.head_beneath[number(head)]

    def floor(self, state: State) -> i64:
        """Every card must be banked, every blocker built, and the rest of the stock turned."""
        return count(DECK & ~state.banked) + _total(self._blockers, state.heads) + self._draws(state)

    def stage(self, state: State) -> i64:
        return count(DECK & ~((state.blocks & ~state.heads) | state.banked))

    def cost(self, state: State, moves: i64) -> i64:
        """Every win banks every card, so banking is free."""
        home = count(state.banked)
        return (
            _MOVE * (moves - home + self._home_at_start)
            + _UNBANKED * (52 - home)
            + self._talon_card * count(state.talon)
            + _LOW_CARD_IN_TALON * count(state.talon & _ACES_TO_FOURS)
            + _DRAW_TO_COME * self._draws(state)
            + _total(self._burdens, state.heads)
        )

    def _draws(self, state: State) -> i64:
        return self._mover.to_turn(count(state.talon) - state.drawn)


def _total(by_card: vec[i64], cards: i64) -> i64:
    total: i64 = 0
    while card := lowest(cards):
        cards ^= card
        total += by_card[number(card)]
    return total
