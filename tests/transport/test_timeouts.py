"""Slow readers, slow answers, and crowds that come and go."""

import asyncio
import gc
import socket

import pytest

from samedeal.protocol.base import Document
from samedeal.protocol.server import ReadOpenApi
from samedeal.services import Services
from samedeal.storage.memory import in_memory
from samedeal.transport import http, server
from samedeal.transport.options import Options
from samedeal.transport.server import GarbageCollector
from tests.support.web import call


@pytest.fixture
async def context(tmp_path):
    database = in_memory()
    yield Services(database, Options(stock=False, backup_dir=tmp_path)).context
    await database.aclose()


async def test_a_download_that_stalls_past_every_time_limit_arrives_whole(context, monkeypatch):
    for limit in ("_HEAD_S", "_KEEP_ALIVE_S"):
        monkeypatch.setattr(server, limit, 0.2)
    body, closed = b"x" * 20_000_000, asyncio.Event()

    async def large(viewer, route):
        return Document(body, "application/octet-stream")

    context.handlers[ReadOpenApi] = large
    on_timeout = server._Http.timeout_keep_alive_handler
    monkeypatch.setattr(
        server._Http, "timeout_keep_alive_handler", lambda self: (on_timeout(self), closed.set())
    )
    with socket.create_server(("127.0.0.1", 0)) as listener:
        async with asyncio.timeout(30), server.serving(context, [listener]):
            reader, writer = await asyncio.open_connection(*listener.getsockname())
            writer.write(b"GET %b HTTP/1.1\r\nHost: here\r\n\r\n" % ReadOpenApi.path.encode())
            await closed.wait()
            assert len((await reader.read()).partition(b"\r\n\r\n")[2]) == len(body)
            writer.close()


async def test_an_answer_that_takes_too_long_says_to_try_again(context, monkeypatch):
    monkeypatch.setattr(http, "_ANSWER_S", 0.01)
    context.handlers[ReadOpenApi] = lambda viewer, route: asyncio.Event().wait()
    reply = await call(http.application(context), ReadOpenApi.path)
    assert (reply.status, "try again" in reply.json()["text"].lower()) == (503, True)


async def test_a_crowd_that_came_and_went_between_two_looks_is_collected_once(monkeypatch):
    collections, held = [], 120
    monkeypatch.setattr(gc, "collect", lambda: collections.append(held))
    collector = GarbageCollector(lambda: held)
    collector.note_peak()
    for held in (60, 0, 0, 0):  # noqa: B007
        await collector.poll()
    assert collections == [0]
