import asyncio

from samedeal.client import connection
from tests.support.proxy import Proxy
from tests.support.sockets import start_race


async def test_a_move_made_just_as_a_new_socket_opens_waits_for_the_hello(server, player, monkeypatch):
    write, moves = connection._write, asyncio.Queue()

    def move_then_write(*socket_and_outbox):
        moves.put_nowait(asyncio.create_task(north.play("D")))
        return write(*socket_and_outbox)

    async with Proxy(server.port) as proxy:
        north = await player(proxy, "north")
        await start_race(north)
        monkeypatch.setattr(connection, "_write", move_then_write)
        proxy.cut()
        await (await moves.get())
        assert north.position()["waste"] == ["4H"]
