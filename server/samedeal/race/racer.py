"""One seat in a race: every move made there, and how far they got."""

import zlib
from bisect import bisect_right
from operator import attrgetter
from typing import Literal

from msgspec import Struct

from samedeal.race.events import Entrant
from samedeal.rules.board import Board
from samedeal.rules.cards import DECK_SIZE
from samedeal.rules.notation import read_move


class Step(Struct, frozen=True, gc=False):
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
        self.scripted = entrant.script is not None
        self.steps = [Step(0, 0, "", dealt, 0, 0)]
        """Step N follows move N; step 0 is the deal."""
        self.retired: Literal["resigned", "lost"] | None = None
        self.won = False
        """Whether the last move wins. For a scripted racer, that move may still lie ahead."""
        self.playing = not self.scripted
        """Whether the race is waiting for this seat."""
        for ms, move in entrant.script or ():
            self.record(ms, 0, move, self.board.play(read_move(move)))

    @property
    def board(self) -> Board:
        return self.steps[-1].board

    @property
    def moves(self) -> int:
        return len(self.steps) - 1

    def record(self, ms: int, command: int, move: str, board: Board) -> None:
        last = self.steps[-1]
        banked = board.position.banked
        if banked <= last.best:
            self.steps.append(Step(ms, command, move, board, last.best, last.best_ms))
            return
        self.steps.append(Step(ms, command, move, board, banked, ms))
        if banked == DECK_SIZE:
            self.won, self.playing = True, False

    def retire(self, status: Literal["resigned", "lost"]) -> None:
        self.retired, self.playing = status, False

    def moves_by(self, ms: int) -> int:
        """How many moves had been made `ms` into the race; -1 before the deal."""
        if ms >= self.steps[-1].ms:
            return len(self.steps) - 1
        return bisect_right(self.steps, ms, key=attrgetter("ms")) - 1

    def only_drew(self, since: int, until: int) -> bool:
        """Whether the board after `until` moves follows from that after `since` by draws alone."""
        return since <= until and all(step.move == "D" for step in self.steps[since + 1 : until + 1])

    def checksum(self, moves: int) -> int:
        return zlib.crc32(" ".join(step.move for step in self.steps[1 : moves + 1]).encode())
