"""One seat in a race: every move made there, and how far they got."""

import zlib
from bisect import bisect_right
from operator import attrgetter
from typing import Literal, NamedTuple, TypeAlias

from samedeal.race.events import Entrant
from samedeal.rules.board import Board
from samedeal.rules.cards import DECK_SIZE
from samedeal.rules.notation import read_move

Status: TypeAlias = Literal["racing", "won", "lost", "resigned", "unfinished"]


class Step(NamedTuple):
    """A move and the game as it stood after it."""

    ms: int
    command: int
    """The id of the command that made the move."""
    move: str
    board: Board
    best: int
    """The most cards on the foundations so far."""
    best_ms: int


class Racer:
    def __init__(self, entrant: Entrant, dealt: Board) -> None:
        self.entrant = entrant
        self.retired: Literal["resigned", "lost"] | None = None
        self.steps = [Step(0, 0, "", dealt, 0, 0)]
        """Step N follows move N; step 0 is the deal."""
        for ms, move in entrant.script or ():
            self.record(ms, 0, move, self.board.play(read_move(move)))

    @property
    def board(self) -> Board:
        return self.steps[-1].board

    @property
    def moves(self) -> int:
        return len(self.steps) - 1

    @property
    def scripted(self) -> bool:
        return self.entrant.script is not None

    @property
    def won(self) -> bool:
        """Whether the last move wins. For a scripted racer, that move may still lie ahead."""
        return self.steps[-1].best == DECK_SIZE

    @property
    def playing(self) -> bool:
        """Whether the race is waiting for this seat."""
        return self.retired is None and not self.won and self.entrant.script is None

    def record(self, ms: int, command: int, move: str, board: Board) -> None:
        last = self.steps[-1]
        banked = board.position.banked
        if banked > last.best:
            self.steps.append(Step(ms, command, move, board, banked, ms))
        else:
            self.steps.append(Step(ms, command, move, board, last.best, last.best_ms))

    def moves_by(self, ms: int) -> int:
        """How many moves had been made `ms` into the race; -1 before the deal."""
        if ms >= self.steps[-1].ms:
            return len(self.steps) - 1
        return bisect_right(self.steps, ms, key=attrgetter("ms")) - 1

    def checksum(self, moves: int) -> int:
        return zlib.crc32(" ".join(step.move for step in self.steps[1 : moves + 1]).encode())
