"""How far along a game is. It counts cards and never looks at their faces, so it gives none away."""

from samedeal.rules.board import Board
from samedeal.rules.cards import DECK_SIZE
from samedeal.rules.games import Weights


def progress(board: Board) -> int:
    """0 at the deal, 100 at the win, and in between about the percentage of the player's own moves made."""
    return weighed(board.game.weights, *counts(board))


def counts(board: Board) -> tuple[int, int, int]:
    """How many of each thing that `Weights` weighs."""
    position, deal, sizes = board.position, board.deal, board.game.piles
    dealt = dug = 0
    for place, pile in enumerate(position.tableau):
        size = sizes[place]
        depth = len(pile) if len(pile) < size else size
        while depth and pile[depth - 1] != deal[dealt + depth - 1]:
            depth -= 1
        dug += size - depth
        dealt += size
    stock, left = DECK_SIZE - dealt, len(position.stock) + len(position.waste)
    return position.banked, dug, stock * stock - left * left


def weighed(weights: Weights, home: int, dug: int, thinned: int) -> int:
    if home == DECK_SIZE:
        return 100
    per_home, per_dug, per_thinned = weights
    return min((per_home * home + per_dug * dug + per_thinned * thinned) // 1000, 99)
