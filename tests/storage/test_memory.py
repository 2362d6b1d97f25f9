"""The store for a machine without Redis answers only once the data is on disk."""

import asyncio
import threading
from unittest import mock

import pytest

from samedeal.storage import memory
from samedeal.storage.database import UNAVAILABLE
from samedeal.storage.memory import saved_memory
from samedeal.storage.memory_file import read_saved, write_changes
from samedeal.storage.once import Once
from samedeal.storage.snapshot import String
from tests.storage.test_database import SET_ONCE
from tests.storage.test_growth import LOG, log_of
from tests.support.nodes import running_node
from tests.support.waiting import wait_until

MOVE = b"samedeal:move"


@pytest.fixture
def file(tmp_path):
    return tmp_path / "memory.sqlite"


@pytest.fixture
def saves(monkeypatch):
    """Counts the saves. While `saves.allowed` is clear, a save waits before it writes."""

    def write(*arguments):
        assert saves.allowed.wait(30)
        write_changes(*arguments)

    saves = mock.Mock(side_effect=write, allowed=threading.Event())
    saves.allowed.set()
    monkeypatch.setattr(memory, "write_changes", saves)
    yield saves
    saves.allowed.set()


@pytest.mark.parametrize(
    "write",
    [
        lambda database: database.redis.set(MOVE, "D"),
        lambda database: database.redis.pipeline(transaction=False).set(MOVE, "D").execute(),
        lambda database: database.redis.pipeline(transaction=True).set(MOVE, "D").execute(),
        lambda database: database.run(SET_ONCE, [MOVE], ["D"]),
    ],
)
async def test_every_way_to_write_is_saved_before_its_reply(file, write):
    async with saved_memory(file, "memory") as database:
        await write(database)
        assert read_saved(file) == [String(MOVE, None, b"D")]


async def test_a_read_waits_for_the_save_and_writes_that_come_meanwhile_share_the_next(file, saves):
    async with saved_memory(file, "memory") as database:

        async def read():
            return await database.redis.get(MOVE), String(MOVE, None, b"D") in read_saved(file)

        pool = database.redis.connection_pool
        for connection in [await pool.get_connection() for _ in range(22)]:
            await pool.release(connection)  # A new connection's greeting would wait for the save too.
        saves.allowed.clear()
        first = asyncio.create_task(database.redis.set(MOVE, "D"))
        await wait_until(lambda: saves.called)
        rest = asyncio.gather(read(), *(database.redis.incr("samedeal:count") for _ in range(20)))
        await wait_until(lambda: database._read(b"samedeal:count") == String(b"samedeal:count", None, b"20"))
        saves.allowed.set()
        await first
        assert (await rest)[0] == (b"D", True)
        assert saves.call_count == 2 and String(b"samedeal:count", None, b"20") in read_saved(file)


async def test_a_write_that_was_not_saved_is_neither_shown_nor_confirmed_to_a_resend(file):
    async with saved_memory(file, "memory") as database:
        database.path = file / "nowhere"
        for attempt in (
            lambda: database.run(SET_ONCE, [MOVE], ["D"]),
            lambda: database.run(SET_ONCE, [MOVE], ["D"]),
            lambda: database.redis.get(MOVE),
            lambda: database.redis.set("samedeal:later", ""),
            database.check,
        ):
            with pytest.raises(UNAVAILABLE, match="disk"):
                await attempt()
        database.path = file
        assert await database.run(SET_ONCE, [MOVE], ["U"]) == b"D"
        assert read_saved(file) == [String(MOVE, None, b"D")]


async def test_a_caller_that_gives_up_leaves_its_reply_to_nobody_else(file, saves):
    async with saved_memory(file, "memory") as database:
        saves.allowed.clear()
        writing = asyncio.create_task(database.redis.set(MOVE, "D"))
        await wait_until(lambda: saves.called)
        writing.cancel()
        await asyncio.wait([writing])
        saves.allowed.set()
        assert await database.redis.get(MOVE) == b"D"


async def test_a_resend_is_recognised_after_a_restart_but_is_in_no_backup(file):
    async with saved_memory(file, "memory") as database:
        await Once(database, "request").settle("first")
    async with saved_memory(file, "memory") as database:
        assert await Once(database, "request").settle("second") == "first"
    assert read_saved(file) == []


async def test_a_save_that_failed_only_after_its_commit_doubles_no_move(file, saves):
    def commit_and_fail(*arguments):
        write_changes(*arguments)
        saves.side_effect = write_changes
        raise memory.sqlite3.OperationalError("disk I/O error")

    write_changes(file, [], [log_of(2)], [])
    async with saved_memory(file, "memory") as database:
        saves.side_effect = commit_and_fail
        with pytest.raises(UNAVAILABLE):
            await database.redis.xadd(LOG, {"0": "D"}, "1-3")
        await database.redis.xadd(LOG, {"0": "D"}, "1-4")
    assert read_saved(file) == [log_of(4)]


async def test_an_idle_node_saves_nothing_even_with_a_player_online(file, saves, set_timers, player):
    set_timers(ROUTINE_SCALE=0.02)
    async with saved_memory(file, "memory") as database, running_node(database) as node:
        await player(node, "north")
        database.check_without_writing = beats = mock.AsyncMock(wraps=database.check_without_writing)
        await wait_until(lambda: beats.call_count >= 5)
        saves.reset_mock()
        await wait_until(lambda: beats.call_count >= 30)
        assert not saves.called
