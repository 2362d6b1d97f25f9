"""What a room's history and a sudden crowd cost the server.

python -m benchmarks.crowds history     reading an empty room after more and more long races
python -m benchmarks.crowds spectators  another room's acks while 600 spectators join a long race
python -m benchmarks.crowds hints       another room's start while 16 racers ask for hints on a hard deal
python -m benchmarks.crowds ban         a room's acks while a ban has 10,000 results counted again
python -m benchmarks.crowds reconnect   2,000 clients coming back after a kill
"""

import asyncio
import contextlib
import itertools
import multiprocessing
import statistics
import subprocess
import sys
import tempfile
import time
import zlib
from functools import partial
from pathlib import Path
from types import SimpleNamespace

import click
import msgspec
import psutil

from benchmarks.boards import History
from samedeal.bench.connection import Connection
from samedeal.bench.hosting import allow_open_files
from samedeal.protocol.base import SUBPROTOCOL
from samedeal.storage.remote import connect
from tests.support.redis import RedisServer
from tests.support.server import Server
from tests.support.waiting import wait_until

RAISED = ("messages_per_second", "message_burst", "events_per_room", "moves_per_game", "starts_per_minute")
SETTINGS = {"seed": "1", "countdown": 0, "time_limit": 3600, "watching": "live"}


class Head(msgspec.Struct):
    """All that is decoded of most messages, to leave the CPU to the server."""

    type: str
    id: int = 0
    race: msgspec.Raw = msgspec.Raw()


class Guest:
    ids = itertools.count(1)
    decode = msgspec.msgpack.Decoder(Head | list).decode

    async def connect(self, server):
        self.answers, self.acks, self.boards = {}, asyncio.Queue(), asyncio.Queue()
        self.connection = Connection(self.receive, self.fail)
        await self.connection.open(server.socket_url, {"Sec-WebSocket-Protocol": SUBPROTOCOL})
        return self

    def receive(self, data):
        message = self.decode(data)
        if isinstance(message, list):
            if message[0] == 1:
                self.acks.put_nowait(message[1])
        elif message.type == "board":
            self.boards.put_nowait(msgspec.msgpack.decode(message.race))
        elif message.id in self.answers:
            self.answers.pop(message.id).set_result(msgspec.msgpack.decode(data))

    def fail(self, why):
        while self.answers:
            self.answers.popitem()[1].set_exception(ConnectionError(why))

    def send(self, kind, **fields):
        self.connection.send(msgspec.msgpack.encode({"type": kind, "id": (id_ := next(self.ids)), **fields}))
        return id_

    def ask(self, kind, **fields):
        return self.answers.setdefault(self.send(kind, **fields), asyncio.get_running_loop().create_future())

    async def draw(self, count):
        for _ in range(count):
            self.seq += 1
            self.send("move", race=self.race, seq=self.seq, move="D")
        for _ in range(count):
            await self.acks.get()


async def room_of(server, size, settings=SETTINGS):
    racers = [await Guest().connect(server) for _ in range(size)]
    for racer in racers:
        racer.token = (await racer.ask("hello", name=f"racer {next(Guest.ids)}"))["token"]
    code = (await racers[0].ask("create", settings=settings))["code"]
    for racer in racers:
        await racer.ask("join", room=code)
    return code, racers


async def race(racers, moves):
    await asyncio.gather(*(racer.ask("ready") for racer in racers))
    for racer in racers:
        racer.race, racer.seq = await racer.boards.get(), 0
    await asyncio.gather(*(racer.draw(moves) for racer in racers))


def cpu(server):
    return sum(psutil.Process(server.pid).cpu_times()[:2])


async def history(server, scale):
    async def let_go():
        return b"\nsamedeal_rooms 0" in (await server.get("/metrics")).body

    for races in (1, round(20 * scale)):
        code, racers = await room_of(server, 4)
        for _ in range(races):
            await race(racers, 1000)
            await asyncio.gather(*(racer.ask("resign", race=racer.race) for racer in racers))
            await racers[0].ask("rematch", race=racers[0].race, ready=False)
            await racers[0].ask("configure", settings=SETTINGS)
        for racer in racers:
            racer.connection.close()
        reads = []
        for _ in range(3):
            await wait_until(let_go)
            before = cpu(server)
            status = (await server.get(f"/api/rooms/{code}")).status
            reads.append(cpu(server) - before)
        median = statistics.median(reads) * 1000
        print(f"after {races} races of 4 x 1,000 moves: {median:.0f} ms of CPU, status {status}")


def bystander(socket_url, pipe):
    """Moves in a room of its own. Whenever it is asked, it gives its slowest ack since it last was."""

    async def play():
        _, (racer,) = await room_of(SimpleNamespace(socket_url=socket_url), 1)
        await race([racer], 1)
        slowest = 0
        while True:
            sent = time.perf_counter()
            await racer.draw(1)
            slowest = max(slowest, time.perf_counter() - sent)
            if pipe.poll():
                pipe.recv()
                pipe.send(slowest)
                slowest = 0

    asyncio.run(play())


@contextlib.asynccontextmanager
async def another_room(server):
    """Gives a function for that room's slowest ack since the last call, in milliseconds.

    The room has a process of its own, or it would be timing this one's work.
    """
    ours, theirs = multiprocessing.Pipe()
    process = multiprocessing.get_context("spawn").Process(target=bystander, args=(server.socket_url, theirs))
    process.start()
    theirs.close()

    async def slowest_ack():
        ours.send(None)
        return await asyncio.to_thread(ours.recv) * 1000

    try:
        await slowest_ack()
        yield slowest_ack
    finally:
        process.kill()


@contextlib.asynccontextmanager
async def beside_another_room(server):
    async with another_room(server) as slowest_ack:
        yield
        print(f"slowest ack in another room: {await slowest_ack():.0f} ms")


async def spectators(server, scale):
    code, racers = await room_of(server, 16)
    await race(racers, 3000)
    crowd = []
    for _ in range(round(600 * scale)):
        crowd.append(await Guest().connect(server))
        await crowd[-1].ask("hello")
    async with beside_another_room(server):
        before = cpu(server)
        await asyncio.gather(*(guest.ask("watch", room=code) for guest in crowd))
        print(f"{len(crowd)} spectators: {cpu(server) - before:.2f} s of CPU")


async def hints(server, scale):
    hard = SETTINGS | {"game": "thoughtful", "seed": "37", "hints": True}
    _, racers = await room_of(server, round(16 * scale), hard)
    _, others = await room_of(server, 2, {"countdown": 0, "watching": "live"})
    await race(racers, 0)
    # Each asks about a position of their own, so that no answer serves two.
    await asyncio.gather(*(racer.draw(draws) for draws, racer in enumerate(racers)))
    asked = [racer.ask("hint", race=racer.race) for racer in racers]
    await asyncio.gather(*(racer.ask("ping") for racer in racers))
    began = time.perf_counter()
    await race(others, 0)
    waiting = sum(not answer.done() for answer in asked)
    print(f"a sealed deal started in {time.perf_counter() - began:.2f} s, with {waiting} hints still to give")


async def ban(server, scale):
    url = server.settings["redis"]
    async with contextlib.aclosing(await connect(url)) as database:
        past = History(round(10_000 * scale), database)
        await past.append()
    admin = partial(asyncio.to_thread, subprocess.run, check=True, capture_output=True)
    await admin([server.python, "-m", "samedeal", "admin", "rebuild", "--redis", url])
    async with beside_another_room(server):
        began = time.perf_counter()
        await admin([server.python, "-m", "samedeal", "admin", "ban", past.players[0], "--redis", url])
        print(f"{past.size:,} results counted again in {time.perf_counter() - began:.1f} s")


async def reconnect(server, scale):
    async def racing():
        code, racers = await room_of(server, 4)
        await race(racers, 100)
        return code, racers

    rooms = [await racing() for _ in range(round(250 * scale))]
    await server.restart()
    checksum, refusals = zlib.crc32(" ".join("D" * 100).encode()), []

    async def come_back(code, racer, seats, token):
        have = {"race": racer.race, "boards": [[seat, 100, checksum] for seat in seats]}
        while True:
            guest = await Guest().connect(server)
            hello = guest.ask("hello", token=token)
            entry = guest.ask("join" if token else "watch", room=code, have=have)
            if (await hello)["type"] == (await entry)["type"] == "ok":
                return guest
            refusals.append(code)
            guest.connection.close()
            await asyncio.sleep(1)

    before, memory = cpu(server), psutil.Process(server.pid).memory_info().rss
    crowd = await asyncio.gather(
        *(come_back(code, r, [seat], r.token) for code, racers in rooms for seat, r in enumerate(racers)),
        *(come_back(code, r, range(4), None) for code, racers in rooms for r in racers),
    )
    after = psutil.Process(server.pid).memory_info().rss
    print(
        f"{len(crowd)} clients: {cpu(server) - before:.2f} s of CPU, "
        f"{after / 1e6:.0f} MB ({memory / 1e6:.0f} before), {len(refusals)} refusals"
    )


MEASURES = {measure.__name__: measure for measure in (history, spectators, hints, ban, reconnect)}


@click.command()
@click.argument("measure", type=click.Choice(MEASURES))
@click.option("--scale", default=1.0, help="Multiplies the races or the clients.")
@click.option("--against", metavar="PYTHON", help="Also measure the release that this interpreter has.")
def main(measure, scale, against):
    allow_open_files(round(5000 * scale))
    for python in filter(None, (sys.executable, against)):
        print(python)
        with tempfile.TemporaryDirectory() as folder, RedisServer(folder) as redis:
            server = Server(Path(folder), python=python, redis=redis.url, **dict.fromkeys(RAISED, 10**7))
            with contextlib.closing(server), asyncio.Runner() as runner:
                runner.run(MEASURES[measure](runner.run(server.start()), scale))


if __name__ == "__main__":
    main()
