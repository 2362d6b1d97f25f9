"""What a client knows of its room and its boards, kept in step with the server's messages. No I/O."""

import asyncio
import secrets
import zlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from samedeal.errors import IllegalMove
from samedeal.protocol.moves import ACK, PROGRESS, STEPS, TOTALS
from samedeal.rules.board import Board
from samedeal.rules.cards import DECK_SIZE, UNSEEN, Card
from samedeal.rules.games import GAMES, Game
from samedeal.rules.notation import read_move


def new_id() -> int:
    return secrets.randbelow(2**32 - 1) + 1


class BoardCopy:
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


class OwnGame:
    """A racer's own commands, kept until the race ends because a failover can lose acked ones."""

    def __init__(self, race: str, game: Game) -> None:
        self.race = race
        self.copy = BoardCopy(game)
        self._commands: list[Sent] = []
        self._acked = 0

    def add(self, move: str | None, answer: asyncio.Future[None]) -> dict[str, Any]:
        self._commands.append(Sent(new_id(), move, answer))
        return self._message(len(self._commands) - 1)

    def acked(self, seq: int, turned: Sequence[int]) -> None:
        if seq > len(self._commands):
            return
        sent = self._commands[seq - 1]
        if sent.move is not None and seq == len(self.copy.moves) + 1:
            self.copy.step(sent.move, turned)
        self._acked = max(self._acked, seq)
        if sent.answer is not None and not sent.answer.done():
            sent.answer.set_result(None)
        sent.answer = None

    def refused(self, command: int, code: str, text: str) -> None:
        if code == "out_of_step":
            return  # The server also sent its board, which `reconcile` handles.
        for index in range(self._acked, len(self._commands)):
            if self._commands[index].id == command:
                self._drop(index + 1, IllegalMove("The move before this one was refused.", "out_of_step"))
                self._drop(index, IllegalMove(text, code))
                return

    def reconcile(self, message: Mapping[str, Any]) -> list[dict[str, Any]]:
        """Takes the server's board, and gives the commands to send again."""
        self.copy.load(message)
        moves = self.copy.moves
        if not self._extends(moves, message["last"]):
            self.give_up(IllegalMove("The board was changed from somewhere else.", "out_of_step"))
            self._commands = [Sent(new_id(), move, None) for move in moves]
            self._acked = len(moves)
            if moves:
                self._commands[-1].id = message["last"]
        self._acked = min(self._acked, len(moves))
        return [self._message(index) for index in range(self._acked, len(self._commands))]

    def give_up(self, error: Exception) -> None:
        self._drop(self._acked, error)

    def _extends(self, moves: Sequence[str], last: int) -> bool:
        """Whether the server's moves are a prefix of ours. Our finish stands for all that follow it."""
        shared = self._commands[: len(moves)]
        if len(shared) < len(moves) and not (shared and shared[-1].move is None):
            return False
        same_moves = all(sent.move in (None, move) for sent, move in zip(shared, moves, strict=False))
        return same_moves and (not shared or shared[-1].answer is None or shared[-1].id == last)

    def _drop(self, start: int, error: Exception) -> None:
        for sent in self._commands[start:]:
            if sent.answer is not None and not sent.answer.done():
                sent.answer.set_exception(error)
        del self._commands[start:]

    def _message(self, index: int) -> dict[str, Any]:
        sent = self._commands[index]
        after = self._commands[index - 1].id if index > self._acked else 0
        message = {"type": "finish", "id": sent.id, "race": self.race, "seq": index + 1, "after": after}
        return message if sent.move is None else message | {"type": "move", "move": sent.move}


class View:
    """The latest state of one room: its message, the chat, our game and the watched boards."""

    def __init__(self) -> None:
        self.room: dict[str, Any] = {}
        self.own: OwnGame | None = None
        self.watched: dict[int, BoardCopy] = {}
        self.chat: list[dict[str, Any]] = []
        self.waiting = False
        self.stuck_at: int | None = None

    @property
    def race(self) -> dict[str, Any]:
        return self.room.get("race") or {}

    def have(self, player: str | None) -> dict[str, Any] | None:
        if not self.race:
            return None
        copies = dict(self.watched)
        for seat, racer in enumerate(self.race["racers"]):
            if racer["id"] == player and self.own is not None:
                copies[seat] = self.own.copy
        return {"race": self.race["id"], "boards": [copy.have(seat) for seat, copy in copies.items()]}

    def hear(self, message: Any) -> list[dict[str, Any]]:
        """Takes a message in, and gives the commands to send again."""
        if isinstance(message, list):
            self._hear_diff(message[0], message[1:])
            return []
        match message["type"]:
            case "room":
                self._hear_room(message)
            case "board" if message["race"] == self.race.get("id"):
                self.own = self.own or OwnGame(message["race"], GAMES[self.race["settings"]["game"]])
                return self.own.reconcile(message)
            case "watched":
                copy = BoardCopy(GAMES[self.race["settings"]["game"]])
                self.watched.setdefault(message["seat"], copy).load(message)
            case "error" if self.own is not None:
                self.own.refused(message["id"], message["code"], message["text"])
            case "chat" if not self.chat or message["n"] > self.chat[-1]["n"]:
                self.chat.append(message)
            case "waiting":
                self.waiting = message["waiting"]
            case "stuck":
                self.stuck_at = message["moves"]
        return []

    def _hear_room(self, room: dict[str, Any]) -> None:
        if (room["race"] or {}).get("id") != self.race.get("id"):
            if self.own is not None:
                self.own.give_up(IllegalMove("The race is over.", "not_racing"))
            self.own, self.watched, self.stuck_at = None, {}, None
        self.room = room

    def _hear_diff(self, kind: int, fields: list[Any]) -> None:
        if kind == ACK and self.own is not None:
            self.own.acked(fields[0], fields[1:])
        elif kind == TOTALS:
            for start in range(0, len(fields), 4):
                seat, foundation, down, moves = fields[start : start + 4]
                self.race["racers"][seat].update(foundation=foundation, down=down, moves=moves)
        elif kind == PROGRESS:
            for seat, progress in zip(fields[::2], fields[1::2], strict=True):
                racer = self.race["racers"][seat]
                racer["progress"] = progress
                if racer["best_progress"] is not None:
                    racer["best_progress"] = max(racer["best_progress"], progress)
        elif kind == STEPS:
            for seat, move, *turned in fields:
                self.watched[seat].step(move, turned)
