"""One seat in a race: every move made there, and how far they got."""

import zlib
from bisect import bisect_left, bisect_right
from operator import attrgetter
from typing import Final, Literal

from mypy_extensions import mypyc_attr

from samedeal.race.events import Entrant, PlacedBy
from samedeal.race.scoring import Score
from samedeal.rules.board import Board
from samedeal.rules.cards import DECK_SIZE
from samedeal.rules.notation import read_move, write_move
from samedeal.rules.options import finishing_moves
from samedeal.rules.progress import progress


@mypyc_attr(acyclic=True)
class Step:
    """A move and the game as it stood after it."""

    __slots__ = ("board", "command", "move", "ms", "progress", "score")

    def __init__(self, ms: int, command: int, move: str, board: Board, progress: int, score: Score) -> None:
        self.ms: Final = ms
        self.command: Final = command
        """The id of the command that made the move."""
        self.move: Final = move
        self.board: Final = board
        self.progress: Final = progress
        self.score: Final = score
        """The furthest that the game has got so far."""


class Racer:
    def __init__(self, entrant: Entrant, dealt: Board, placed_by: PlacedBy = "progress") -> None:
        self.entrant = entrant
        self.scripted = entrant.script is not None
        self.steps = [Step(0, 0, "", dealt, 0, Score(0, 0, 0 if placed_by == "progress" else None))]
        """Step N follows move N; step 0 is the deal."""
        self.retired: Literal["resigned", "lost"] | None = None
        self.retired_ms: int | None = None
        self.removed = False
        """Whether it was the host who retired this seat."""
        self.void = False
        """Whether the room has been told that this seat's result no longer counts."""
        self.finish_moves = 0
        """How many of the last moves were made by the automatic finish."""
        self.won = False
        """Whether the last move wins. For a scripted racer, that move may still lie ahead."""
        self.playing = not self.scripted
        """Whether the race is waiting for this seat."""
        for ms, move in entrant.script or ():
            self.record(ms, 0, move, self.board.play(read_move(move)))
        if self.won and entrant.kind == "ghost":
            self.finish_moves = _finish_moves(self.steps)

    @property
    def board(self) -> Board:
        return self.steps[-1].board

    @property
    def moves(self) -> int:
        return len(self.steps) - 1

    def record(self, ms: int, command: int, move: str, board: Board) -> None:
        last = self.steps[-1]
        reached, score = last.progress, last.score
        if move != "D":  # A draw changes no score, and most moves are draws.
            reached, banked = progress(board), board.position.banked
            score = _score_with(score, banked, reached, ms)
            if banked == DECK_SIZE:
                self.won, self.playing = True, False
        self.steps.append(Step(ms, command, move, board, reached, score))

    def retire(self, status: Literal["resigned", "lost"], ms: int, *, removed: bool) -> None:
        """A script stops at `ms`, unless it has won by then."""
        if self.scripted:
            if self.won and self.steps[-1].ms <= ms:
                return
            del self.steps[self.moves_by(max(ms, 0)) + 1 :]
            self.won, self.finish_moves = False, 0
        self.retired, self.removed, self.playing = status, removed, False
        self.retired_ms = max(ms, 0)

    def moves_by(self, ms: int) -> int:
        """How many moves had been made `ms` into the race; -1 before the deal."""
        if ms >= self.steps[-1].ms:
            return len(self.steps) - 1
        return bisect_right(self.steps, ms, key=attrgetter("ms")) - 1

    def only_drew(self, since: int, until: int) -> bool:
        """Whether the board after `until` moves follows from that after `since` by draws alone."""
        return since <= until and all(self.steps[n].move == "D" for n in range(since + 1, until + 1))

    def checksum(self, moves: int) -> int:
        return zlib.crc32(" ".join(step.move for step in self.steps[1 : moves + 1]).encode())


def _score_with(score: Score, banked: int, reached: int, ms: int) -> Score:
    best, best_ms, best_progress = score
    if best_progress is None:
        return Score(banked, ms, None) if banked > best else score
    if reached > best_progress:
        return Score(max(banked, best), ms, reached)
    return Score(banked, best_ms, best_progress) if banked > best else score


def _finish_moves(steps: list[Step]) -> int:
    """A script has no commands. Its finish is the line that `finishing_moves` gives, all at one instant."""
    instant = bisect_left(steps, steps[-1].ms, lo=1, key=attrgetter("ms"))
    for first in range(instant, len(steps) - 1):
        board = steps[first - 1].board
        line = finishing_moves(board.game, board.position) if board.all_seen else None
        if line and list(map(write_move, line)) == [step.move for step in steps[first:]]:
            return len(line)
    return 0
