"""The simulated racers and the delays that they record, independent of the server's protocol."""

import asyncio
import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import Any, Final

from samedeal.bench.connection import Connection
from samedeal.errors import SameDealError
from samedeal.rules.deals import deal_numbered
from samedeal.rules.games import GAMES
from samedeal.rules.moves import Action
from samedeal.rules.notation import write_move
from samedeal.solver.casual import play_casually

GAME: Final = GAMES["trigon"]
_TIMEOUT_S: Final = 60


@cache
def endless_game(deal: int) -> list[str]:
    """Casual play to a dead end or just short of a win, then a restart, so it can be repeated for ever."""
    board, moves = play_casually(GAME, deal_numbered(deal), seed=deal)
    return [write_move(move) for move in (*(moves[:-1] if board.position.won else moves), Action.RESTART)]


@dataclass
class Tally:
    """A run's connections, its first failure, and the seconds from sending a move to each reply."""

    acks: list[float] = field(default_factory=list)
    rivals: list[float] = field(default_factory=list)
    spectators: list[float] = field(default_factory=list)
    connections: list[Connection] = field(default_factory=list)
    sent: int = 0
    failure: str | None = None

    def fail(self, reason: str) -> None:
        self.failure = self.failure or reason

    def begin(self) -> None:
        self.acks, self.rivals, self.spectators, self.sent = [], [], [], 0
        for connection in self.connections:
            connection.bytes_received = 0

    async def connect(
        self, url: str, receive: Callable[[bytes], None], headers: Mapping[str, str] | None = None
    ) -> Connection:
        connection = Connection(receive, self.fail)
        await connection.open(url, headers)
        self.connections.append(connection)
        return connection

    async def wait_for(
        self, what: str, condition: Callable[[], bool], woken_by: asyncio.Future[Any] | None = None
    ) -> None:
        deadline = time.monotonic() + _TIMEOUT_S
        while self.failure is None and not condition():
            if time.monotonic() > deadline:
                self.fail(f"Waited {_TIMEOUT_S} s for {what}.")
            await (asyncio.wait([woken_by], timeout=0.1) if woken_by else asyncio.sleep(0.005))
        if self.failure:
            raise SameDealError(self.failure)


class Racer(ABC):
    """Plays a fixed list of moves in a loop, and times each ack."""

    def __init__(self, moves: Sequence[str], tally: Tally) -> None:
        self.sent_at: list[float] = []
        self.saturating = False
        """While true, each ack brings the next move at once."""
        self._acked = 0
        self._moves = moves
        self._tally = tally

    @abstractmethod
    def send(self, seq: int, move: str) -> None: ...

    def play(self) -> None:
        played = len(self.sent_at)
        self._tally.sent += 1
        self.sent_at.append(time.perf_counter())
        self.send(played + 1, self._moves[played % len(self._moves)])

    def acked(self) -> None:
        self._tally.acks.append(time.perf_counter() - self.sent_at[self._acked])
        self._acked += 1
        if self.saturating:
            self.play()
