"""Finds the move that lost a game."""

from bisect import bisect_left
from collections.abc import Sequence
from functools import cache
from typing import Final, Literal, NamedTuple, TypeAlias

from samedeal.rules.board import Board
from samedeal.rules.deals import Deal
from samedeal.rules.games import Game
from samedeal.rules.moves import Action, Move
from samedeal.rules.position import Position
from samedeal.solver.search import Budget, Verdict, decide, solve

Outcome: TypeAlias = Literal["won", "winnable", "lost", "unwinnable", "unknown"]
"""Won; not won but still winnable; lost by one move; never winnable; or more than the solver can tell."""

_EACH_POSITION: Final = Budget.about(seconds=0.5)


class Review(NamedTuple):
    outcome: Outcome
    losing_move: int | None = None
    """If `lost`, the index of the move that lost it."""
    line: tuple[Move, ...] = ()
    """A win: from just before the losing move if `lost`, from the end of the game if `winnable`."""

    @property
    def better_move(self) -> Move | None:
        """What would have kept a lost game alive."""
        return self.line[0] if self.outcome == "lost" else None


def review(game: Game, deal: Deal, moves: Sequence[Move]) -> Review:
    """Judges the moves that stood: a mistake taken back lost nothing. Raises IllegalMove."""
    standing, positions = _standing_moves(game, deal, moves)
    if positions[-1].won:
        return Review("won")

    @cache
    def verdict(played: int) -> Verdict:
        return decide(game, positions[played], _EACH_POSITION)

    if verdict(len(standing)) == "winnable":
        return Review("winnable", line=solve(game, positions[-1], _EACH_POSITION).moves)
    if verdict(len(standing)) == "unknown":
        return Review("unknown")
    # A lost game stays lost, so about ten verdicts find the turning point.
    lost_at = bisect_left(range(len(standing)), True, key=lambda played: verdict(played) == "unwinnable")
    if lost_at == 0:
        return Review("unwinnable")
    if verdict(lost_at - 1) == "unknown":
        return Review("unknown")
    return Review("lost", standing[lost_at - 1], solve(game, positions[lost_at - 1], _EACH_POSITION).moves)


def _standing_moves(game: Game, deal: Deal, moves: Sequence[Move]) -> tuple[list[int], list[Position]]:
    """The indexes of the moves never taken back, and the positions before, between and after them."""
    board = Board.dealt(game, deal)
    standing: list[int] = []
    positions = [board.position]
    for index, move in enumerate(moves):
        board = board.play(move)
        if move is Action.UNDO or move is Action.RESTART:
            kept = len(standing) - 1 if move is Action.UNDO else 0
            del standing[kept:], positions[kept + 1 :]
        else:
            standing.append(index)
            positions.append(board.position)
    return standing, positions
