"""Grades a winnable deal by how often casual play wins it, which shows how much planning it needs."""

from typing import Final

from samedeal.rules.deals import Deal
from samedeal.rules.games import Difficulty as Difficulty
from samedeal.rules.games import Game
from samedeal.solver.casual import play_casually

DIFFICULTIES: Final[tuple[Difficulty, ...]] = ("easy", "medium", "hard")
DEFAULT_DIFFICULTY: Final[Difficulty] = "easy"

TRIES: Final = 12
_WINS: Final[dict[Difficulty, range]] = {"easy": range(9, 13), "medium": range(3, 9), "hard": range(3)}


def is_graded(game: Game, deal: Deal, difficulty: Difficulty) -> bool:
    """Whether the deal has this grade. Stops playing as soon as the remaining tries cannot change that."""
    band = _WINS[difficulty]
    wins = 0
    for tried in range(TRIES):
        at_most = wins + TRIES - tried
        if wins >= band.stop or at_most < band.start or (wins in band and at_most in band):
            break
        wins += play_casually(game, deal, seed=tried)[0].position.won
    return wins in band
