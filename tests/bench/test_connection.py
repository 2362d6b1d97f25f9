import asyncio

import pytest
from websockets.asyncio.server import serve

from samedeal.bench.players import Tally
from samedeal.errors import SameDealError
from tests.support.waiting import wait_until

MESSAGES = [b"a" * 125, b"b" * 126, b"c" * 300_000]


def url_of(server):
    return f"http://127.0.0.1:{server.sockets[0].getsockname()[1]}/ws"


async def test_it_trades_frames_of_every_size_and_counts_their_headers():
    heard, received = [], []

    async def talk(connection):
        await (await connection.ping(b"ping"))
        for message in MESSAGES:
            await connection.send(message)
        heard.extend([await connection.recv(), await connection.recv()])
        await connection.wait_closed()

    async with serve(talk, "127.0.0.1", 0) as server:
        connection = await Tally().connect(url_of(server), received.append)
        connection.send(MESSAGES[0])
        connection.send(MESSAGES[1])
        await wait_until(lambda: len(received) == 3 and heard)
        connection.close()
    assert (received, heard) == (MESSAGES, MESSAGES[:2])
    assert connection.bytes_received == (2 + 4) + (2 + 125) + (4 + 126) + (10 + 300_000)


async def test_a_dropped_connection_fails_the_run():
    async def drop(connection):
        connection.transport.close()

    tally = Tally()
    async with serve(drop, "127.0.0.1", 0) as server:
        await tally.connect(url_of(server), print)
        with pytest.raises(SameDealError, match="closed a connection"):
            await tally.wait_for("acks", lambda: False)


async def test_a_refusal_says_what_the_server_said():
    def refuse(connection, request):
        return connection.respond(429, "Too many.")

    async with serve(asyncio.sleep, "127.0.0.1", 0, process_request=refuse) as server:
        with pytest.raises(SameDealError, match="429 Too Many Requests"):
            await Tally().connect(url_of(server), print)
