"""Where every card lies."""

from dataclasses import dataclass
from typing import Final, TypeAlias

from samedeal.rules.cards import DECK_SIZE, Card
from samedeal.rules.deals import Deal
from samedeal.rules.games import Game

Pile: TypeAlias = tuple[Card, ...]


@dataclass(init=False, unsafe_hash=True, slots=True)
class Position:
    """Piles list their bottom card first; the stock lists the next card to be drawn first."""

    tableau: Final[tuple[Pile, ...]]
    down: Final[tuple[int, ...]]
    """How many cards of each tableau pile lie face down."""
    stock: Final[Pile]
    waste: Final[Pile]
    foundations: Final[tuple[Pile, ...]]
    cells: Final[tuple[Pile, ...]]
    """Each holds one card or none."""

    def __init__(
        self,
        tableau: tuple[Pile, ...],
        down: tuple[int, ...],
        stock: Pile,
        waste: Pile,
        foundations: tuple[Pile, ...],
        cells: tuple[Pile, ...] = (),
    ) -> None:
        self.tableau, self.down, self.stock = tableau, down, stock
        self.waste, self.foundations, self.cells = waste, foundations, cells

    def __reduce__(self) -> tuple[object, ...]:
        return Position, (self.tableau, self.down, self.stock, self.waste, self.foundations, self.cells)

    @property
    def banked(self) -> int:
        """How many cards are on the foundations."""
        first, second, third, fourth = self.foundations
        return len(first) + len(second) + len(third) + len(fourth)

    @property
    def won(self) -> bool:
        return not self.stock and not self.waste and self.banked == DECK_SIZE


def opening(game: Game, deal: Deal) -> Position:
    tableau, slot = [], 0
    for size in game.piles:
        tableau.append(deal[slot : slot + size])
        slot += size
    down = tuple(size - 1 if game.dealt_face_down else 0 for size in game.piles)
    return Position(tuple(tableau), down, deal[slot:], (), ((),) * 4, ((),) * game.cells)
