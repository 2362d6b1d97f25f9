"""Several processes that share one store, whose clock steps."""

import contextlib
import time

import pytest

from samedeal.runtime.corrections import delete_expired
from samedeal.storage.database import CLOCK
from samedeal.storage.remote import connect
from tests.support.clubs import DAY
from tests.support.moved_clock import MovedClock
from tests.support.redis import RedisServer


@pytest.fixture
async def shared(tmp_path):
    """A function that puts the store's clock wrong by so many milliseconds, and two handles on the store."""
    clock, server = MovedClock(tmp_path), RedisServer(tmp_path)
    server.env = clock.env
    async with contextlib.AsyncExitStack() as stack:
        stack.enter_context(server)
        both = [await stack.enter_async_context(contextlib.aclosing(await connect(server.url))) for _ in "ab"]
        for database in both:
            await database.now()
        yield lambda error: clock.move_to(int(time.time() * 1000) + error), *both


async def days_off(*databases):
    return [round((await database.now() - time.time() * 1000) / DAY) for database in databases]


async def test_a_clock_that_does_not_step_causes_no_write(shared):
    _, one, other = shared
    assert await days_off(one, other) == [0, 0]
    assert not await one.redis.exists(CLOCK)


async def test_a_process_that_missed_a_step_is_not_misled_by_its_return(shared):
    set_clock, one, other = shared
    set_clock(365 * DAY)
    assert await days_off(one) == [0]
    set_clock(0)
    assert await days_off(other, one) == [0, 0]
    assert one.timekeeper.adjustment.offset == 0


async def test_all_processes_follow_a_step_once_one_does(shared):
    set_clock, one, other = shared
    set_clock(30 * DAY)
    assert await days_off(one, other) == [0, 0]
    await one.timekeeper.follow()
    assert await days_off(other, one) == [30, 30]


async def test_a_key_expires_by_the_server_s_time(shared):
    set_clock, database, _ = shared

    async def kept():
        await delete_expired(database)
        return sorted(await database.redis.keys("samedeal:day *"))

    await database.redis.set("samedeal:day 1", "", ex=database.timekeeper.ttl(86_400))
    set_clock(-365 * DAY)
    await database.now()
    await database.redis.set("samedeal:day 3", "", ex=database.timekeeper.ttl(3 * 86_400))
    for error in (365 * DAY, 0, 2 * DAY):
        set_clock(error)
        assert await kept() == [b"samedeal:day 1", b"samedeal:day 3"]
    await database.timekeeper.follow()
    assert await kept() == [b"samedeal:day 3"]
