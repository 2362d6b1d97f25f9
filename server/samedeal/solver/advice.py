"""What to tell a player in the middle of a game."""

from typing import Final

from samedeal.rules.games import Game
from samedeal.rules.position import Position
from samedeal.solver import thoughtful, trigon
from samedeal.solver.budget import Budget, Meter, OverBudget
from samedeal.solver.search import Solution, solve

_HINT: Final = Budget.about(seconds=1)
_DEAD_END: Final = Budget.about(seconds=0.5)


def hint_line(game: Game, position: Position) -> Solution:
    """A whole line to feed to the player move by move. Any other verdict is a notice, and has no moves."""
    return solve(game, position, _HINT)


def out_of_moves(game: Game, position: Position) -> bool:
    """Whether it is proved that no play turns up a card or gets more cards on the foundations."""
    if position.won:
        return False
    if game.builds_in_suit:
        return not trigon.can_progress(position)
    try:
        return not thoughtful.can_progress(game, position, Meter(_DEAD_END))
    except OverBudget:
        return False
