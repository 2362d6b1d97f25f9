"""Finds the move that lost a game, and says whether it was a mistake or bad luck."""

from bisect import bisect_left
from collections.abc import Sequence
from functools import cache
from typing import Final, Literal, NamedTuple, TypeAlias

from samedeal.rules.board import Board
from samedeal.rules.deals import Deal
from samedeal.rules.games import Game
from samedeal.rules.moves import Action, Move
from samedeal.solver.blame import Cause, blame
from samedeal.solver.hints import Explained
from samedeal.solver.search import Budget, Verdict, decide
from samedeal.solver.shortest import short_win

Outcome: TypeAlias = Literal["won", "winnable", "unwinnable", "unknown"] | Cause
"""Won; not won but still winnable; never winnable; more than the solver can tell; or lost by one move."""

_EACH_POSITION: Final = Budget.about(seconds=0.5)
_SHORTENING: Final = Budget.about(seconds=0.15)


class Review(NamedTuple):
    outcome: Outcome
    losing_move: int | None = None
    """The index of the move that lost the game. If `unknown`, the solver could not judge it."""
    line: tuple[Move, ...] = ()
    """A win: from just before the losing move, or from the end of the game if `winnable`."""
    chance: int | None = None
    """The losing move's, as in `Blame`."""
    better: Explained | None = None


def review(game: Game, deal: Deal, moves: Sequence[Move]) -> Review:
    """Judges the moves that stood: a mistake taken back lost nothing. Raises IllegalMove."""
    standing, boards = _standing_moves(game, deal, moves)
    positions = [board.position for board in boards]
    if positions[-1].won:
        return Review("won")

    @cache
    def verdict(played: int) -> Verdict:
        return decide(game, positions[played], _EACH_POSITION)

    if verdict(len(standing)) == "winnable":
        return Review("winnable", line=_win_from(boards[-1]))
    if verdict(len(standing)) == "unknown":
        return Review("unknown")
    # A lost game stays lost, so about ten verdicts find the turning point.
    lost_at = bisect_left(range(len(standing)), True, key=lambda played: verdict(played) == "unwinnable")
    if lost_at == 0:
        return Review("unwinnable")
    if verdict(lost_at - 1) == "unknown":
        return Review("unknown")
    index, board = standing[lost_at - 1], boards[lost_at - 1]
    if (found := blame(board, moves[index])) is None:
        return Review("unknown", index, _win_from(board))
    cause, chance, better, line = found
    return Review(cause, index, line or _win_from(board), chance, better)


def _win_from(board: Board) -> tuple[Move, ...]:
    return short_win(board.game, board.position, _EACH_POSITION, _SHORTENING).moves


def _standing_moves(game: Game, deal: Deal, moves: Sequence[Move]) -> tuple[list[int], list[Board]]:
    """The indexes of the moves never taken back, and the boards before, between and after them.

    Each board knows the cards that had been seen by then, including those of moves that were taken back.
    """
    board = Board.dealt(game, deal)
    standing: list[int] = []
    boards = [board]
    for index, move in enumerate(moves):
        board = board.play(move)
        if move is Action.UNDO or move is Action.RESTART:
            kept = len(standing) - 1 if move is Action.UNDO else 0
            del standing[kept:], boards[kept:]
        else:
            standing.append(index)
        boards.append(board)
    return standing, boards
