"""What to tell a player, or those who watch, in the middle of a game."""

from bisect import bisect_left
from collections.abc import Sequence
from functools import cache
from typing import Final, NamedTuple

from samedeal.rules.games import Game
from samedeal.rules.position import Position
from samedeal.solver import freecell, thoughtful, trigon
from samedeal.solver.budget import Budget, Meter, OverBudget
from samedeal.solver.search import Verdict, decide
from samedeal.solver.shortest import short_win

_GLANCE: Final = Budget.about(seconds=0.015)
_CLOSE_LOOK: Final = Budget.about(seconds=0.2)
_DEAD_END: Final = Budget.about(seconds=0.5)
_EACH_WAY_BACK: Final = Budget.about(seconds=0.2)


class Outlook(NamedTuple):
    verdict: Verdict
    moves: int | None
    """If `winnable`, the length of a short win, with its draws and its finish."""


def outlook(game: Game, position: Position, closely: bool = False) -> Outlook:
    """A quick verdict, for commentary. It rests on unseen cards, so it is not for anyone still racing."""
    verdict, moves, _ = short_win(game, position, _CLOSE_LOOK if closely else _GLANCE, _GLANCE)
    return Outlook(verdict, len(moves) if verdict == "winnable" else None)


def is_instant(game: Game) -> bool:
    """Whether the game is decided with no search, in less time than it takes to reach a worker."""
    return game.solver == "trigon"


def out_of_moves(game: Game, position: Position) -> bool:
    """Whether it is proved that no play turns up a card or gets more cards on the foundations."""
    if position.won:
        return False
    if game.solver == "trigon":
        return not trigon.can_progress(position)
    can_progress = freecell.can_progress if game.solver == "freecell" else thoughtful.can_progress
    try:
        return not can_progress(game, position, Meter(_DEAD_END))
    except OverBudget:
        return False


def undos_to_winnable(game: Game, positions: Sequence[Position]) -> int | None:
    """How many undos lead from a lost game to the last position that can be won. None if the deal cannot.

    `positions` is what `Board.undoable` gives. If none is proved winnable, it is the last not proved lost.
    """

    @cache
    def verdict(undos: int) -> Verdict:
        return decide(game, positions[undos], _EACH_WAY_BACK)

    # A win from one position is a win from all those before it.
    counts = range(len(positions))
    undos = bisect_left(counts, True, lo=1, key=lambda undos: verdict(undos) == "winnable")
    if undos == len(positions):
        undos = bisect_left(counts, True, lo=1, key=lambda undos: verdict(undos) != "unwinnable")
    return undos if undos < len(positions) else None
