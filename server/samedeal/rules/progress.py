"""How far along a game is. It counts cards and never looks at their faces, so it gives none away."""

from typing import Final, NamedTuple

from samedeal.rules.board import Board
from samedeal.rules.cards import DECK_SIZE
from samedeal.rules.deals import PILES, TABLEAU_SIZE

_STOCK_SIZE: Final = DECK_SIZE - TABLEAU_SIZE
_FIRST_SLOTS: Final = tuple(pile * (pile + 1) // 2 for pile in range(PILES))


class Weights(NamedTuple):
    """Thousandths of a point for each of these."""

    home: int
    """A card on the foundations."""
    dug: int
    """A card gone from its place in the dealt tableau."""
    thinned: int
    """A unit off the square of the stock's size: cards take more draws to reach while it is thick."""


WEIGHTS: Final = Weights(home=430, dug=1190, thinned=92)
"""`python -m benchmarks.progress` fits these, for all five games at once. The browser has a copy."""


def progress(board: Board) -> int:
    """0 at the deal, 100 at the win, and in between about the percentage of the player's own moves made."""
    return weighed(WEIGHTS, *counts(board))


def counts(board: Board) -> tuple[int, int, int]:
    """How many cards are home, dug out of the dealt tableau, and left in the stock and waste."""
    position, deal = board.position, board.deal
    dug = TABLEAU_SIZE
    for place, pile in enumerate(position.tableau):
        first = _FIRST_SLOTS[place]
        depth = len(pile) if len(pile) <= place else place + 1
        while depth and pile[depth - 1] != deal[first + depth - 1]:
            depth -= 1
        dug -= depth
    return position.banked, dug, len(position.stock) + len(position.waste)


def weighed(weights: Weights, home: int, dug: int, left: int) -> int:
    if home == DECK_SIZE:
        return 100
    per_home, per_dug, per_thinned = weights
    thinned = _STOCK_SIZE * _STOCK_SIZE - left * left
    return min((per_home * home + per_dug * dug + per_thinned * thinned) // 1000, 99)
