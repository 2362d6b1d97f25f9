"""The data directory: the private Redis, the fallback without one, and the move from one to the other."""

import asyncio
import contextlib
import os
import signal
import subprocess
import sys

import pytest

from samedeal.errors import SameDealError
from samedeal.storage.database import DISPOSABLE, UNAVAILABLE
from samedeal.storage.folder import DataFolder
from samedeal.storage.memory_file import read_saved
from samedeal.storage.opening import open_database
from samedeal.storage.remote import connect
from tests.storage.contents import contents, fill
from tests.support.waiting import wait_until

OWNER = """
import asyncio, pathlib, sys
from samedeal.storage.opening import open_database

async def main():
    async with open_database(None, pathlib.Path(sys.argv[1])) as database:
        await database.redis.set("samedeal:move", "D")
        print(database.url, flush=True)
        await asyncio.sleep(120)

asyncio.run(main())
"""


@contextlib.contextmanager
def owner_of(folder):
    """Another process that has written to the folder. It ends by kill -9."""
    with subprocess.Popen([sys.executable, "-c", OWNER, folder], stdout=subprocess.PIPE, text=True) as owner:
        try:
            yield owner.stdout.readline().strip()
        finally:
            owner.kill()


@contextlib.contextmanager
def without_redis():
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PATH", "")
        yield


@pytest.fixture(params=["private Redis", "memory"])
def place(request):
    with without_redis() if request.param == "memory" else contextlib.nullcontext():
        yield request.param


async def refusal(*args, **options):
    with pytest.raises(SameDealError) as raised:
        async with open_database(*args, **options):
            pass
    assert "\n" not in str(raised.value)
    return str(raised.value)


async def stored_move(database):
    with contextlib.suppress(*UNAVAILABLE):
        return await database.redis.get("samedeal:move")


async def test_a_restart_keeps_everything_even_at_a_long_odd_path(tmp_path, place):
    folder = tmp_path / ("long " * 30) / "é #?%41'\"$@"
    async with open_database(None, folder) as database:
        assert database.description.startswith(place)
        await fill(database)
        before = await contents(database)
    async with open_database(None, folder) as database:
        assert await contents(database) == before
    assert folder.stat().st_mode & 0o077 == 0


async def test_a_directory_in_use_is_refused(tmp_path, place):
    async with open_database(None, tmp_path):
        assert "in use" in await refusal(None, tmp_path)


async def test_a_directory_that_cannot_be_made_is_refused(tmp_path):
    (tmp_path / "file").touch()
    for folder in (tmp_path / "file", tmp_path / "file" / "data"):
        assert "not a directory" in (await refusal(None, folder)).lower()


async def test_a_newer_format_is_refused_and_left_alone(tmp_path, place):
    async with open_database(None, tmp_path) as database:
        assert await database.redis.set("samedeal:format", 4, get=True) == b"3"
    for _ in range(2):
        assert "format 4" in await refusal(None, tmp_path)


async def test_replicas_need_a_given_redis(tmp_path):
    assert "--redis" in await refusal(None, tmp_path, replicas=1)


class TestPrivateRedis:
    async def test_it_syncs_every_write_and_opens_no_port(self, tmp_path):
        async with open_database(None, tmp_path) as database:
            settings = await database.redis.config_get("appendonly", "appendfsync", "port")
        assert settings == {"appendonly": "yes", "appendfsync": "always", "port": "0"}

    async def test_it_dies_with_its_killed_owner(self, tmp_path):
        with owner_of(tmp_path) as url:
            database = await connect(url)
            assert await stored_move(database) == b"D"

        async def gone():
            return await stored_move(database) is None

        await wait_until(gone)
        await database.aclose()

    async def test_a_start_straight_after_a_kill_finds_every_write(self, tmp_path):
        with owner_of(tmp_path):
            pass
        async with open_database(None, tmp_path) as database:
            assert await stored_move(database) == b"D"

    async def test_it_is_started_again_if_it_dies(self, tmp_path):
        async with open_database(None, tmp_path) as database:
            await database.redis.set("samedeal:move", "D")
            first = (await database.redis.info())["process_id"]
            os.kill(first, signal.SIGKILL)
            assert await wait_until(lambda: stored_move(database)) == b"D"
            assert (await database.redis.info())["process_id"] != first

    async def test_attaching_shares_it_and_leaves_it_running(self, tmp_path):
        async with open_database(None, tmp_path / "a #?%41@") as database:
            async with open_database(None, tmp_path / "a #?%41@", attach=True) as guest:
                await guest.redis.set("samedeal:move", "D")
            assert await stored_move(database) == b"D"

    @pytest.mark.parametrize(
        "tail", [b"*3\r\n$3\r\nSET\r\n$13\r\nsamed", b"*3\r\n$3\r\nSE" + bytes(9000)], ids=["short", "zeros"]
    )
    async def test_a_torn_last_write_is_dropped(self, tmp_path, tail):
        await self.spoil(tmp_path, tail)
        async with open_database(None, tmp_path) as database:
            assert await stored_move(database) == b"D"

    async def test_worse_damage_is_reported_and_left_alone(self, tmp_path):
        file = await self.spoil(tmp_path, b"rubbish\r\n*1\r\n$4\r\nPING\r\n")
        damaged = file.read_bytes()
        assert "-check-aof" in await refusal(None, tmp_path)
        assert file.read_bytes() == damaged

    async def spoil(self, folder, tail):
        async with open_database(None, folder) as database:
            await database.redis.set("samedeal:move", "D")
        [file] = DataFolder(folder).redis_files.glob("*.incr.aof")
        file.write_bytes(file.read_bytes() + tail)
        return file

    async def test_its_data_is_not_hidden_by_an_empty_fallback(self, tmp_path):
        async with open_database(None, tmp_path):
            pass
        with without_redis():
            assert "needs redis-server" in await refusal(None, tmp_path)


class TestFallback:
    async def test_a_kill_keeps_what_was_saved(self, tmp_path):
        with without_redis():
            with owner_of(tmp_path):
                await wait_until(lambda: len(read_saved(DataFolder(tmp_path).memory)) == 2)
            async with open_database(None, tmp_path) as database:
                assert "install Redis" in database.description
                assert await stored_move(database) == b"D"

    @pytest.mark.parametrize(
        "change",
        [
            "DEL samedeal:text",
            "GETDEL samedeal:text",
            "RENAME samedeal:text samedeal:renamed",
            "PEXPIRE samedeal:text 9000000",
            "PERSIST samedeal:{ROOM}:log",
            "LPOP samedeal:list",
            "LTRIM samedeal:list 0 3",
            "SREM samedeal:set north",
            "SPOP samedeal:set 3",
            "HDEL samedeal:{ROOM}:hash north",
            "HINCRBY samedeal:{ROOM}:hash north 1",
            "ZREM samedeal:zset a",
            "ZPOPMIN samedeal:zset",
            "ZINCRBY samedeal:zset 1 a",
            "ZREMRANGEBYSCORE samedeal:zset 0 1",
            "XADD samedeal:{ROOM}:log 10-0 a b",
            "XTRIM samedeal:{ROOM}:log MAXLEN 1",
            "EVAL redis.call('UNLINK',KEYS[1]) 1 samedeal:set",
        ],
    )
    async def test_every_kind_of_change_is_saved(self, tmp_path, change):
        with without_redis():
            async with open_database(None, tmp_path) as database:
                await fill(database)
                before = await contents(database)
            async with open_database(None, tmp_path) as database:
                await database.redis.execute_command(*change.split())
                after = await contents(database)
            async with open_database(None, tmp_path) as database:
                assert await contents(database) == after != before

    async def test_the_stock_is_not_saved_since_a_kill_could_bring_back_a_revealed_deal(self, tmp_path):
        with without_redis():
            async with open_database(None, tmp_path) as database:
                await database.redis.sadd(DISPOSABLE + "trigon:easy", 1)
        assert [key.name for key in read_saved(DataFolder(tmp_path).memory)] == [b"samedeal:format"]

    async def test_keys_go_on_expiring_while_it_is_stopped(self, tmp_path):
        with without_redis():
            async with open_database(None, tmp_path) as database:
                await database.redis.set("samedeal:brief", 1, px=300)
        await wait_until(lambda: len(read_saved(DataFolder(tmp_path).memory)) == 1)

    async def test_a_damaged_file_is_reported(self, tmp_path, place):
        DataFolder(tmp_path).memory.write_bytes(b"rubbish" * 100)
        assert "Cannot read the saved data" in await refusal(None, tmp_path)

    async def test_the_data_moves_to_redis_once_even_if_the_move_is_interrupted(self, tmp_path, monkeypatch):
        with without_redis():
            async with open_database(None, tmp_path) as database:
                await fill(database)
                before = await contents(database)

        async def interrupted(database, keys):
            await database.redis.rpush("samedeal:list", "part of a copy")
            raise asyncio.CancelledError

        with monkeypatch.context() as patch, pytest.raises(asyncio.CancelledError):
            patch.setattr("samedeal.storage.opening.replace_all", interrupted)
            await refusal(None, tmp_path)
        async with open_database(None, tmp_path) as database:
            assert database.description.startswith("private Redis")
            assert await contents(database) == before
            await database.redis.set("samedeal:move", "D")
        async with open_database(None, tmp_path) as database:
            assert await stored_move(database) == b"D"
