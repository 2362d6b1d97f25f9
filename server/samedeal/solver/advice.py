"""What to tell a player, or those who watch, in the middle of a game."""

from bisect import bisect_left
from collections.abc import Sequence
from typing import Final, NamedTuple

from samedeal.rules.games import Game
from samedeal.rules.position import Position
from samedeal.solver import freecell, thoughtful, trigon
from samedeal.solver.budget import Budget, Meter, OverBudget
from samedeal.solver.search import Solution, Verdict
from samedeal.solver.shortest import shortest

_HINT: Final = Budget.about(seconds=1)
_HINT_SHORTENING: Final = Budget.about(seconds=0.15)
_GLANCE: Final = Budget.about(seconds=0.015)
_CLOSE_LOOK: Final = Budget.about(seconds=0.2)
_DEAD_END: Final = Budget.about(seconds=0.5)
_EACH_WAY_BACK: Final = Budget.about(seconds=0.1)


class Outlook(NamedTuple):
    verdict: Verdict
    moves: int | None
    """If `winnable`, the length of a short win, with its draws and its finish."""


def hint_line(game: Game, position: Position) -> Solution:
    """A whole line to feed to the player move by move. Any other verdict is a notice, and has no moves."""
    verdict, moves, _ = shortest(game, position, _HINT, _HINT_SHORTENING)
    return Solution(verdict, moves)


def outlook(game: Game, position: Position, closely: bool = False) -> Outlook:
    """A quick verdict, for commentary. It rests on unseen cards, so it is not for anyone still racing."""
    verdict, moves, _ = shortest(game, position, _CLOSE_LOOK if closely else _GLANCE, _GLANCE)
    return Outlook(verdict, len(moves) if verdict == "winnable" else None)


def is_instant(game: Game) -> bool:
    """Whether the game is decided with no search, in less time than it takes to reach a worker."""
    return game.solver == "trigon"


def out_of_moves(game: Game, position: Position) -> bool:
    """Whether it is proved that no play turns up a card or gets more cards on the foundations."""
    return not position.won and _stops_short(game, position, position, _DEAD_END)


def undos_to_way_on(game: Game, positions: Sequence[Position]) -> int | None:
    """How many undos lead from a dead end to where play can get further than it has. None if none do.

    `positions` is what `Board.undoable` gives. It is not enough to reach one with a move left, which may only
    lead to the same dead end again.
    """
    fullest = max(positions, key=lambda position: position.banked)
    furthest = positions[0]._replace(foundations=fullest.foundations)
    # Whatever can be reached from a position can be reached from all those before it.
    undos = bisect_left(
        positions,
        True,
        lo=1,
        key=lambda position: not _stops_short(game, position, furthest, _EACH_WAY_BACK),
    )
    return undos if undos < len(positions) else None


def _stops_short(game: Game, position: Position, past: Position, budget: Budget) -> bool:
    if game.solver == "trigon":
        return not trigon.can_progress(position, past)
    can_progress = freecell.can_progress if game.solver == "freecell" else thoughtful.can_progress
    try:
        return not can_progress(game, position, Meter(budget), past)
    except OverBudget:
        return False
