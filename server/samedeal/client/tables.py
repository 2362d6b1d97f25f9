"""A client's copies of boards, kept in step with what the server sends. No I/O."""

import asyncio
import secrets
import zlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from samedeal.errors import IllegalMove
from samedeal.rules.board import Board
from samedeal.rules.cards import DECK_SIZE, UNSEEN, Card
from samedeal.rules.games import Game
from samedeal.rules.notation import read_move


def new_id() -> int:
    return secrets.randbelow(2**32 - 1) + 1


class Table:
    """One board as the server has it: the cards seen, by slot, and the moves."""

    def __init__(self, game: Game) -> None:
        self.moves: list[str] = []
        self.cards: list[Card] = [UNSEEN] * DECK_SIZE
        self._game = game
        self._replayed: tuple[Board, int] | None = None

    @property
    def board(self) -> Board:
        board, played = self._replayed or (Board.dealt(self._game, tuple(self.cards)), 0)
        board = board.play_all(map(read_move, self.moves[played:]))
        self._replayed = board, len(self.moves)
        return board

    def have(self, seat: int) -> list[int]:
        return [seat, len(self.moves), zlib.crc32(" ".join(self.moves).encode())]

    def load(self, message: Mapping[str, Any]) -> None:
        self.moves[message["from"] :] = message["moves"]
        self.cards = [UNSEEN if card is None else card for card in message["cards"]]
        self._replayed = None

    def step(self, move: str, turned: Sequence[int]) -> None:
        self.moves.append(move)
        for slot, card in zip(turned[::2], turned[1::2], strict=True):
            self.cards[slot] = card
            self._replayed = None


@dataclass
class Sent:
    id: int
    move: str | None
    """None for the finish."""
    answer: asyncio.Future[None] | None


class Hand:
    """A racer's own commands, kept until the race ends because a failover can lose acked ones."""

    def __init__(self, race: str, game: Game) -> None:
        self.race = race
        self.table = Table(game)
        self._line: list[Sent] = []
        self._acked = 0

    def add(self, move: str | None, answer: asyncio.Future[None]) -> dict[str, Any]:
        self._line.append(Sent(new_id(), move, answer))
        return self._message(len(self._line) - 1)

    def acked(self, seq: int, turned: Sequence[int]) -> None:
        if seq > len(self._line):
            return
        sent = self._line[seq - 1]
        if sent.move is not None and seq == len(self.table.moves) + 1:
            self.table.step(sent.move, turned)
        self._acked = max(self._acked, seq)
        if sent.answer is not None and not sent.answer.done():
            sent.answer.set_result(None)
        sent.answer = None

    def refused(self, command: int, code: str, text: str) -> None:
        if code == "out_of_step":
            return  # The board that came with it has said what to do.
        for index in range(self._acked, len(self._line)):
            if self._line[index].id == command:
                self._drop(index + 1, IllegalMove("The move before this one was refused.", "out_of_step"))
                self._drop(index, IllegalMove(text, code))
                return

    def reconcile(self, message: Mapping[str, Any]) -> list[dict[str, Any]]:
        """Takes the server's board, and gives the commands to send again."""
        self.table.load(message)
        moves = self.table.moves
        if not self._extends(moves, message["last"]):
            self.give_up(IllegalMove("The board was changed from somewhere else.", "out_of_step"))
            self._line = [Sent(new_id(), move, None) for move in moves]
            self._acked = len(moves)
            if moves:
                self._line[-1].id = message["last"]
        self._acked = min(self._acked, len(moves))
        return [self._message(index) for index in range(self._acked, len(self._line))]

    def give_up(self, error: Exception) -> None:
        self._drop(self._acked, error)

    def _extends(self, moves: Sequence[str], last: int) -> bool:
        """Whether the server's moves are a prefix of ours. Our finish stands for all that follow it."""
        shared = self._line[: len(moves)]
        if len(shared) < len(moves) and not (shared and shared[-1].move is None):
            return False
        same_moves = all(sent.move in (None, move) for sent, move in zip(shared, moves, strict=False))
        return same_moves and (not shared or shared[-1].answer is None or shared[-1].id == last)

    def _drop(self, start: int, error: Exception) -> None:
        for sent in self._line[start:]:
            if sent.answer is not None and not sent.answer.done():
                sent.answer.set_exception(error)
        del self._line[start:]

    def _message(self, index: int) -> dict[str, Any]:
        sent = self._line[index]
        after = self._line[index - 1].id if index > self._acked else 0
        message = {"type": "finish", "id": sent.id, "race": self.race, "seq": index + 1, "after": after}
        return message if sent.move is None else message | {"type": "move", "move": sent.move}
