"""Talks to a server frame by frame, to see exactly what it sends."""

import asyncio
import contextlib
import itertools

import msgpack
import pytest
from websockets.asyncio.client import connect

from samedeal import client

ARRAYS = {1: "ack", 2: "totals", 3: "steps", 4: "progress", 5: "ahead"}


def kind_of(message):
    return message["type"] if isinstance(message, dict) else ARRAYS[message[0]]


class Wire:
    _ids = itertools.count(1)

    def __init__(self, socket):
        self.socket = socket
        self.heard = []
        self._read = 0

    async def send(self, kind, **fields):
        message = {"type": kind, "id": next(self._ids), **fields}
        await self.socket.send(msgpack.packb(message))
        return message["id"]

    async def next(self, *kinds, where=lambda message: True):
        """The next message of one of these kinds; those before it are passed over."""
        async with asyncio.timeout(30):
            while True:
                if self._read == len(self.heard):
                    self.heard.append(msgpack.unpackb(await self.socket.recv()))
                message = self.heard[self._read]
                self._read += 1
                if kind_of(message) in kinds and where(message):
                    return message

    async def ask(self, kind, **fields):
        """The `ok` or `error`. Messages that came before it are left for `next`."""
        request, read = await self.send(kind, **fields), self._read
        answer = await self.next("ok", "error", where=lambda message: message["id"] == request)
        self.heard.remove(answer)
        self._read = read
        return answer

    async def ok(self, kind, **fields):
        answer = await self.ask(kind, **fields)
        assert answer["type"] == "ok", answer
        return answer

    async def refusal(self, kind, **fields):
        answer = await self.ask(kind, **fields)
        assert answer["type"] == "error", answer
        return answer["code"]

    def all(self, kind):
        return [message for message in self.heard if kind_of(message) == kind]

    async def race_alone(self, **settings):
        """Starts a solo race, and gives the room's code and the race's id."""
        code = (await self.ok("create", settings={"seed": "1", "countdown": 0, **settings}))["code"]
        await self.ok("join", room=code)
        await self.ok("ready")
        return code, (await self.next("board"))["race"]


@pytest.fixture
async def wire():
    """`await wire(server, name=...)` gives a Wire that has said hello, with the reply as `.me`."""
    async with contextlib.AsyncExitStack() as stack:

        async def open_wire(server, *, hello=True, options=None, **fields):
            dial = connect(
                server.socket_url, subprotocols=["samedeal.v1"], close_timeout=0.2, **options or {}
            )
            opened = Wire(await stack.enter_async_context(dial))
            opened.me = await opened.ok("hello", **fields) if hello else None
            return opened

        yield open_wire


@pytest.fixture
async def player():
    """`await player(server, name)` gives a Python client that lasts as long as the test."""
    async with contextlib.AsyncExitStack() as stack:

        async def open_client(server, name=None, **options):
            return await stack.enter_async_context(client.connect(server.url, name=name, **options))

        yield open_client


async def start_race(host, *others, **settings):
    """Has Python clients race on Trigon deal 1, unless the settings say otherwise. Gives the code."""
    code = await host.create_room(**{"game": "trigon", "seed": "1", "countdown": 0, **settings})
    for other in others:
        await other.join(code)
    for racer in (host, *others):
        await racer.ready()
    for racer in (host, *others):
        await racer.started()
    return code


async def play_all(racer, moves):
    await asyncio.gather(*(racer.play(move) for move in moves))
