"""Racers and spectators that speak Colyseus's protocol to the room in colyseus/server.js."""

import asyncio
import json
import os
import shutil
import subprocess
import time
from pathlib import Path
from urllib.request import Request

from msgspec import msgpack

from samedeal.bench.hosting import hosted
from samedeal.bench.load import measure
from samedeal.bench.meters import fetch
from samedeal.bench.players import Racer
from samedeal.errors import SameDealError
from samedeal.rules.deals import deal_numbered

FOLDER = Path(__file__).with_name("colyseus")

JOIN_ROOM, ROOM_DATA, ROOM_STATE, ROOM_STATE_PATCH = 10, 13, 14, 15
MOVE, ACK = bytes((ROOM_DATA, 0)), bytes((ROOM_DATA, 1))


def install():
    banner = subprocess.getoutput("node --version")
    if not shutil.which("npm") or not banner.startswith("v") or int(banner[1:].partition(".")[0]) < 22:
        raise SameDealError(
            "Colyseus needs Node.js 22 or newer on PATH. docs/development.md shows how to get it."
        )
    if not (FOLDER / "node_modules").exists():
        subprocess.run(["npm", "ci", "--silent"], cwd=FOLDER, check=True)


async def on_own_server(workload, report):
    command, env = ["node", str(FOLDER / "server.js")], {**os.environ, "NODE_ENV": "production"}
    async with hosted(command, "/__healthcheck", env) as server:
        return await measure(ColyseusRooms, server.url, server.meter, workload, report)


class ColyseusRooms:
    """Patches are counted but not decoded, so there is no figure for their delay."""

    def __init__(self, url, tally):
        self._url = url
        self._tally = tally
        self._rooms = []

    async def open_room(self, deal, moves, workload):
        first = await self._enter("create/race", racer=True, deal=deal_numbered(deal))
        visitors = [first]
        for place in range(1, workload.racers + workload.spectators):
            visitors.append(await self._enter(f"joinById/{first.room}", racer=place < workload.racers))
        for visitor in visitors[: workload.racers]:
            visitor.racer = _Racer(visitor.connection, moves, self._tally)
        racers = [visitor.racer for visitor in visitors[: workload.racers]]
        self._rooms.append((racers, visitors))
        return racers

    def delivered(self):
        for racers, visitors in self._rooms:
            last_move = max(racer.sent_at[-1] if racer.sent_at else 0 for racer in racers)
            if any(visitor.patched_at < last_move for visitor in visitors):
                return False
        return True

    async def _enter(self, method, **options):
        headers = {"Content-Type": "application/json"}
        request = Request(f"{self._url}/matchmake/{method}", json.dumps(options).encode(), headers)
        seat = json.loads(await fetch(request))
        visitor = _Visitor(seat["roomId"], self._tally)
        path = f"/{seat['processId']}/{seat['roomId']}?sessionId={seat['sessionId']}"
        visitor.connection = await self._tally.connect(self._url + path, visitor.receive)
        await self._tally.wait_for("a seat", visitor.joined.done, visitor.joined)
        visitor.connection.send(bytes((JOIN_ROOM,)))
        await self._tally.wait_for("the state", visitor.synced.done, visitor.synced)
        return visitor


class _Visitor:
    def __init__(self, room, tally):
        self.room = room
        self.connection = self.racer = None
        self.joined, self.synced = asyncio.Future(), asyncio.Future()
        self.patched_at = 0
        self._tally = tally

    def receive(self, frame):
        if frame[0] == ROOM_STATE_PATCH:
            self.patched_at = time.perf_counter()
        elif frame.startswith(ACK):
            self.racer.acked()
        elif frame[0] == JOIN_ROOM:
            self.joined.set_result(None)
        elif frame[0] == ROOM_STATE:
            self.synced.set_result(None)
        else:
            self._tally.fail(f"Colyseus sent {frame[:80]!r}")


class _Racer(Racer):
    def __init__(self, connection, moves, tally):
        super().__init__(moves, tally)
        self._connection = connection

    def send(self, seq, move):
        self._connection.send(MOVE + msgpack.encode((seq, move)))
