import os
import resource

import pytest

from samedeal.storage.database import UNAVAILABLE
from samedeal.storage.opening import open_database
from tests.storage.contents import contents, fill
from tests.storage.test_opening import place, without_redis  # noqa: F401
from tests.support.redis import DURABLE, RedisServer
from tests.support.waiting import wait_until


def on_disk(folder):
    return b"".join(path.read_bytes() for path in folder.rglob("*") if path.is_file())


@pytest.mark.usefixtures("place")
async def test_what_was_renamed_deleted_or_has_expired_leaves_the_files(tmp_path):
    async with open_database(None, tmp_path) as database:
        await fill(database)
        await database.redis.hset("samedeal:player", "name", "Oldname" * 2000)
        await database.redis.set("samedeal:brief", "Oldname")
        await database.redis.xadd("samedeal:log", {"*": "opened"}, "1-1")
    async with open_database(None, tmp_path) as database:
        await database.redis.xadd("samedeal:log", {"*": "Oldname"}, "1-2")
        await database.redis.pexpire("samedeal:brief", 1000)
        await database.compact()
        assert b"Oldname" in on_disk(tmp_path)

        async def expired():
            return not await database.redis.exists("samedeal:brief")

        await wait_until(expired)
        await database.redis.hset("samedeal:player", "name", "Newname")
        await database.redis.delete("samedeal:log")
        await database.compact()
        assert b"Oldname" not in on_disk(tmp_path)
        before = await contents(database)
    async with open_database(None, tmp_path) as database:
        assert await contents(database) == before


@pytest.mark.parametrize("guest", ["a worker", "a command"])
async def test_any_process_can_compact_the_private_redis_even_during_a_rewrite(tmp_path, guest):
    async with open_database(None, tmp_path) as owner:
        url = owner.url if guest == "a worker" else None
        async with open_database(url, tmp_path, attach=True) as database:
            await database.redis.set("samedeal:name", "Oldname")
            await database.redis.config_set("rdb-key-save-delay", 100_000)
            await database.redis.bgrewriteaof()
            await database.redis.delete("samedeal:name")
            await database.compact()
        assert b"Oldname" not in on_disk(tmp_path)


async def test_a_rewrite_that_fails_is_not_taken_for_done(tmp_path):
    async with open_database(None, tmp_path) as database:
        await database.redis.set("samedeal:big", os.urandom(200_000))
        await database.compact()
        redis = (await database.redis.info())["process_id"]
        resource.prlimit(redis, resource.RLIMIT_FSIZE, (100_000, 100_000))
        with pytest.raises(UNAVAILABLE, match="could not rewrite"):
            await database.compact()


async def test_the_file_that_the_data_was_moved_from_goes_too(tmp_path):
    with without_redis():
        async with open_database(None, tmp_path) as database:
            await database.redis.set("samedeal:name", "Oldname")
    async with open_database(None, tmp_path) as database:
        await database.redis.delete("samedeal:name")
        assert b"Oldname" in (tmp_path / "memory.moved.sqlite").read_bytes()
        await database.compact()
    assert b"Oldname" not in on_disk(tmp_path)


@pytest.mark.parametrize("allowed", [True, False])
async def test_a_given_redis_rewrites_its_files_if_we_may_ask(tmp_path, allowed):
    with RedisServer(tmp_path, *DURABLE) as redis:
        if not allowed:
            redis.client.execute_command("ACL", "SETUSER", "default", "-bgrewriteaof")
        async with open_database(redis.url, None) as database:
            await database.redis.set("samedeal:name", "Oldname")
            await database.redis.delete("samedeal:name")
            assert b"Oldname" in on_disk(tmp_path)
            await database.compact()
        assert (b"Oldname" not in on_disk(tmp_path)) == allowed
