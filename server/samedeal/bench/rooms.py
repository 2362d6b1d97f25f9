"""Racers and spectators that speak `samedeal.v1`."""

import asyncio
import secrets
import time
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any, Final

from msgspec import msgpack

from samedeal.bench.connection import Connection
from samedeal.bench.load import Workload
from samedeal.bench.players import GAME, Racer, Tally
from samedeal.protocol.base import SUBPROTOCOL, bucket_of
from samedeal.protocol.moves import ACK, STEPS, TOTALS

_SETTINGS: Final = {"game": GAME.id, "countdown": 0, "time_limit": 7200, "public": False, "watching": "live"}
_FIRST_MOVE_ID: Final = 2**31
"""Ids this large take as many bytes as a real client's random ones."""


class Rooms:
    """The `Target` for a Same Deal server: opens rooms, and fills them with racers and spectators."""

    def __init__(self, url: str, tally: Tally, headers: Mapping[str, str] | None = None) -> None:
        self._headers = {"Sec-WebSocket-Protocol": SUBPROTOCOL, **(headers or {})}
        self._url = f"{url}/ws"
        self._tally = tally
        self._audience: list[_Visitor] = []

    async def open_room(self, deal: int, moves: Sequence[str], workload: Workload) -> Sequence[Racer]:
        seats: dict[int, Racer] = {}
        code, token = await self._create(deal)
        url = f"{self._url}?bucket={bucket_of(code)}"
        players = [await self._visitor(url, seats, token=token)]
        players += [await self._visitor(url, seats, **_new_bot()) for _ in range(workload.racers - 1)]
        for player in players:
            await player.ask("join", room=code, tab="bench")
        for player in players:
            await player.ask("ready")
        await self._tally.wait_for("a race to start", lambda: all(player.board for player in players))
        for player in players:
            seats[player.board["seat"]] = player.racer = _Racer(player, moves, self._tally)
        self._audience += players
        for _ in range(workload.spectators):
            spectator = await self._visitor(url, seats)
            await spectator.ask("watch", room=code)
            self._audience.append(spectator)
        return list(seats.values())

    async def open_idle(self) -> None:
        await self._visitor(self._url, {})

    def delivered(self) -> bool:
        return all(visitor.up_to_date for visitor in self._audience)

    async def _create(self, deal: int) -> tuple[str, str]:
        """Gives the code and the host's token. The bucket follows from the code, so this socket is left."""
        host = await self._visitor(self._url, {}, **_new_bot())
        code = (await host.ask("create", settings={**_SETTINGS, "seed": str(deal)}))["code"]
        host.connection.close()
        return code, host.welcome["token"]

    async def _visitor(self, url: str, seats: dict[int, Racer], **hello: object) -> "_Visitor":
        visitor = _Visitor(seats, self._tally)
        visitor.connection = await self._tally.connect(url, visitor.receive, self._headers)
        visitor.welcome = await visitor.ask("hello", **hello)
        return visitor


def _new_bot() -> dict[str, object]:
    return {"name": f"bench {secrets.token_hex(4)}", "bot": True}


class _Visitor:
    """One connection. It times each move that it hears of against when that seat's racer sent it."""

    connection: Connection
    welcome: dict[str, Any]

    def __init__(self, seats: dict[int, Racer], tally: Tally) -> None:
        self.racer: Racer | None = None
        self.board: dict[str, Any] = {}
        self._seats = seats
        self._seen: Counter[int] = Counter()
        self._tally = tally
        self._answer: asyncio.Future[dict[str, Any]] | None = None

    @property
    def up_to_date(self) -> bool:
        return all(
            racer is self.racer or self._seen[seat] == len(racer.sent_at)
            for seat, racer in self._seats.items()
        )

    async def ask(self, kind: str, **fields: object) -> dict[str, Any]:
        self._answer = asyncio.get_running_loop().create_future()
        self.connection.send(msgpack.encode({"type": kind, "id": secrets.randbelow(2**31) + 1, **fields}))
        await self._tally.wait_for(f"an answer to {kind}", self._answer.done, woken_by=self._answer)
        return self._answer.result()

    def receive(self, frame: bytes) -> None:
        message = msgpack.decode(frame)
        if isinstance(message, dict):
            self._hear(message)
        elif message[0] == ACK and self.racer:
            self.racer.acked()
        elif message[0] == TOTALS:
            if not self.racer:
                self._tally.fail("A spectator got totals in place of live boards.")
            for seat, moves in zip(message[1::4], message[4::4], strict=True):
                self._see(seat, moves)
        elif message[0] == STEPS:
            for seat, *_ in message[1:]:
                self._see(seat, self._seen[seat] + 1)

    def _hear(self, message: dict[str, Any]) -> None:
        match message["type"]:
            case "ok" if self._answer:
                self._answer.set_result(message)
            case "error" | "removed":
                self._tally.fail(f"The server said: {message['text']!r}")
            case "board":
                self.board = message
            case "watched":
                self._see(message["seat"], message["from"] + len(message["moves"]))
            case "room" if self.racer and message["race"]:
                for seat, racer in enumerate(message["race"]["racers"]):
                    self._see(seat, racer["moves"])

    def _see(self, seat: int, moves: int) -> None:
        if moves > self._seen[seat] and (racer := self._seats[seat]) is not self.racer:
            now = time.perf_counter()
            delays = self._tally.rivals if self.racer else self._tally.spectators
            delays += [now - sent for sent in racer.sent_at[self._seen[seat] : moves]]
            self._seen[seat] = moves


class _Racer(Racer):
    def __init__(self, visitor: _Visitor, moves: Sequence[str], tally: Tally) -> None:
        super().__init__(moves, tally)
        self._connection = visitor.connection
        self._race = visitor.board["race"]

    def send(self, seq: int, move: str) -> None:
        move_id = _FIRST_MOVE_ID + seq
        after = move_id - 1 if seq > 1 else 0
        self._connection.send(
            msgpack.encode(
                {"type": "move", "id": move_id, "race": self._race, "seq": seq, "after": after, "move": move}
            )
        )
