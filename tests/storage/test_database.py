import asyncio
import time
from contextlib import aclosing

import pytest
from redis.crc import key_slot
from redis.exceptions import ResponseError

from samedeal.storage.database import UNAVAILABLE, Script, probe_beside
from samedeal.storage.remote import connect
from tests.support.redis import RedisServer, wait_until

COUNT = Script("return redis.call('INCR', KEYS[1])")
SET_ONCE = Script("return redis.call('GET', KEYS[1]) or redis.call('SET', KEYS[1], ARGV[1]).ok")


async def count(database):
    return await database.run(COUNT, ["samedeal:count"], [])


async def test_the_clock_is_in_milliseconds(database):
    assert await database.now() == pytest.approx(time.time() * 1000, abs=30_000)


async def test_a_script_runs_once_after_scripts_are_flushed(database):
    assert await count(database) == 1
    await database.redis.script_flush()
    assert await count(database) == 2


async def test_a_crowd_of_callers_waits_its_turn(database):
    counts = await asyncio.gather(*(count(database) for _ in range(300)))
    assert sorted(counts) == list(range(1, 301))
    assert set(await asyncio.gather(*(database.redis.get("samedeal:count") for _ in range(300)))) == {b"300"}


async def test_a_fault_in_a_script_is_not_taken_for_an_outage(database):
    with pytest.raises(ResponseError) as raised:
        await database.run(Script("return redis.call('INCR')"), [], [])
    assert not isinstance(raised.value, UNAVAILABLE)
    assert await count(database) == 1


async def test_a_cancelled_call_leaves_no_reply_for_the_next(own_redis):
    echo = Script("return ARGV[1]")
    async with aclosing(await connect(own_redis.url)) as database:
        await database.run(echo, [], ["first"])
        own_redis.pause()
        with pytest.raises(TimeoutError):
            await asyncio.wait_for(database.run(echo, [], ["second"]), 0.05)
        own_redis.resume()
        assert await database.run(echo, [], ["third"]) == b"third"


async def test_calls_fail_while_redis_is_away_and_work_as_soon_as_it_is_back(own_redis):
    async with aclosing(await connect(own_redis.url)) as database:
        await count(database)
        own_redis.kill()
        for call in (count(database), database.now(), database.check()):
            with pytest.raises(UNAVAILABLE):
                await call
        own_redis.start()
        assert await count(database) == 2
        await asyncio.to_thread(own_redis.restart)
        assert await count(database) == 3


async def test_calls_to_a_silent_redis_give_up(own_redis, monkeypatch):
    for module in ("database", "remote"):
        monkeypatch.setattr(f"samedeal.storage.{module}.TIMEOUT_S", 0.5)
    async with aclosing(await connect(own_redis.url)) as database:
        own_redis.pause()
        calls = [call for _ in range(100) for call in (count(database), database.now())]
        failures = await asyncio.gather(*calls, return_exceptions=True)
        assert all(isinstance(failure, UNAVAILABLE) for failure in failures)


@pytest.mark.parametrize("setting", ["maxmemory", "min-replicas-to-write"])
async def test_a_redis_that_refuses_writes_is_unavailable(own_redis, setting):
    async with aclosing(await connect(own_redis.url)) as database:
        own_redis.client.config_set(setting, 1)
        for call in (count(database), database.check(), database.redis.set("samedeal:a", 1)):
            with pytest.raises(UNAVAILABLE):
                await call
        own_redis.client.config_set(setting, 0)
        await database.check()


async def test_neither_a_write_nor_its_resend_returns_before_a_replica_has_it(
    own_redis, tmp_path, monkeypatch
):
    monkeypatch.setattr("samedeal.storage.database._REPLICA_TIMEOUT_MS", 100)
    own_redis.client.config_set("repl-diskless-sync-delay", 0)
    with RedisServer(tmp_path / "replica", "--replicaof", "127.0.0.1", own_redis.port) as replica:
        own_redis.client.set("samedeal:first", 1)
        wait_until(lambda: own_redis.client.wait(1, 100), "the replica")
        async with aclosing(await connect(own_redis.url, replicas=1)) as database:
            replica.pause()
            for _ in ("write", "resend"):
                with pytest.raises(UNAVAILABLE, match="0 of 1 replicas"):
                    await database.run(SET_ONCE, ["samedeal:move"], ["D"], replicated=True)
            replica.resume()
            monkeypatch.undo()
            assert await database.run(SET_ONCE, ["samedeal:move"], ["D"], replicated=True) == b"D"
            assert replica.client.get("samedeal:move") == b"D"


@pytest.mark.parametrize(
    "key", [b"samedeal:{ROOM}:log", b"samedeal:plain", b"samedeal:{a}{b}", b"samedeal:{"]
)
def test_a_probe_shares_the_slot_of_its_key(key):
    assert key_slot(probe_beside(key)) == key_slot(key)
