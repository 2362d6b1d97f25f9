"""Judges a deal by playing it: careful players show whether it is fair, and casual players give its grade."""

from typing import Final

from samedeal.rules.board import Board
from samedeal.rules.deals import Deal
from samedeal.rules.games import Difficulty as Difficulty
from samedeal.rules.games import Game
from samedeal.rules.position import opening
from samedeal.solver import trigon
from samedeal.solver.careful import play_carefully
from samedeal.solver.casual import play_casually

DIFFICULTIES: Final[tuple[Difficulty, ...]] = ("easy", "medium", "hard")

TRIES: Final = 12
"""How many casual players grade a deal."""
_WINS: Final[dict[Difficulty, range]] = {"easy": range(9, 13), "medium": range(3, 9), "hard": range(3)}

CAREFUL_TRIES: Final = 10
"""How many careful players must all win a fair deal. Each decides close choices in its own way."""


def is_graded(game: Game, deal: Deal, difficulty: Difficulty) -> bool:
    """Whether the deal has this grade. Stops playing as soon as the remaining tries cannot change that."""
    band = _WINS[difficulty]
    if _cannot_be_lost(game, deal):
        return TRIES in band
    wins = 0
    for tried in range(TRIES):
        at_most = wins + TRIES - tried
        if wins >= band.stop or at_most < band.start or (wins in band and at_most in band):
            break
        wins += play_casually(game, deal, seed=tried)[0].position.won
    return wins in band


def is_fair(game: Game, deal: Deal) -> bool:
    """Whether careful play wins a winnable deal. With no card dealt face down, there is nothing to guess."""
    if not game.dealt_face_down or _cannot_be_lost(game, deal):
        return True
    board = Board.dealt(game, deal)
    return all(play_carefully(board, seed).position.won for seed in range(CAREFUL_TRIES))


def _cannot_be_lost(game: Game, deal: Deal) -> bool:
    """Most easy Trigon deals are won by every order of Kings, which is far quicker to check than to play."""
    return game.solver == "trigon" and not trigon.can_be_lost(opening(game, deal))
