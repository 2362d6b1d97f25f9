"""A node that nobody is using writes nothing, and the others still know whether it is there."""

import asyncio
import contextlib

import pytest

from samedeal.client import connect
from samedeal.runtime.jobs import Jobs
from samedeal.storage import memory
from samedeal.storage.database import IDLE_NODES, NODES, PREFIX, probe_beside
from samedeal.storage.migration import has_running_server
from samedeal.storage.opening import open_database
from tests.storage.test_backup import PLACES, Place
from tests.support.nodes import running_node
from tests.support.sockets import start_race
from tests.support.waiting import wait_until


@pytest.fixture(autouse=True)
def quick(set_timers, monkeypatch):
    set_timers(ROUTINE_SCALE=0.02, NODE_SILENCE_MS=1000, STOPPED_NODE_MS=300)
    monkeypatch.setattr("samedeal.storage.migration._RECONNECT_MS", 300)


@pytest.fixture
def turns(monkeypatch):
    """`await turns(n)` waits until nodes have looked for due jobs that many more times."""
    done, fire = [], Jobs.fire

    async def counted(jobs):
        await fire(jobs)
        done.append(None)

    async def wait(count):
        wanted = len(done) + count
        await wait_until(lambda: len(done) >= wanted)

    monkeypatch.setattr(Jobs, "fire", counted)
    return wait


async def is_idle(node):
    return await node.context.database.redis.sismember(IDLE_NODES, node.context.node.id)


@pytest.mark.parametrize("kind", [kind for kind in PLACES if kind != "given"])
async def test_once_its_players_have_gone_a_node_changes_no_file(kind, tmp_path, turns, monkeypatch):
    saves, write_changes = [], memory.write_changes
    monkeypatch.setattr(memory, "write_changes", lambda *args: saves.append(write_changes(*args)))

    def files():
        return len(saves), {path: path.stat().st_size for path in tmp_path.rglob("*.aof")}

    async with Place(kind, None, tmp_path).open() as database, running_node(database, stock=False) as node:
        at_start = files()
        async with connect(node.url, name="north") as north:
            await north.create_room()

        async def has_settled():
            return await is_idle(node) and not await database.redis.exists(probe_beside(PREFIX))

        await wait_until(lambda: not node.context.sessions and not node.context.node.rooms.loaded)
        await turns(10)
        await wait_until(has_settled)
        before = files()
        await turns(20)
        assert (await node.get("/readyz")).status == 200
        assert at_start != before == files()


async def test_routines_slow_down_while_nobody_is_connected(start_node, player, set_timers, turns):
    node = await start_node(stock=False)
    await wait_until(lambda: is_idle(node))
    set_timers(IDLE_PAUSE_MS=10**9)  # From the next pause on, only a visitor can wake it.
    await wait_until(lambda: is_stalled(turns))
    await player(node)
    await turns(10)


async def is_stalled(turns):
    with contextlib.suppress(TimeoutError):
        await asyncio.wait_for(turns(1), 0.5)
        return False
    return True


@pytest.mark.parametrize("database", ["redis"], indirect=True)
async def test_an_idle_node_counts_as_alive_until_it_has_gone(database, start_node, player, turns):
    busy = await start_node(stock=False)
    await start_race(await player(busy, "north"))
    heartbeat = busy.context.node.heartbeat
    async with running_node(database, stock=False) as idle:
        id = idle.context.node.id

        async def has_no_report():
            return await is_idle(idle) and await database.redis.zscore(NODES, id) is None

        await wait_until(has_no_report)
        await turns(5)
        assert heartbeat.is_alive(id) and not heartbeat.alone
    await wait_until(lambda: heartbeat.alone)
    assert not await is_idle(idle)


async def test_a_migration_or_a_restore_sees_an_idle_node(redis_url):
    async with open_database(redis_url, None) as database, open_database(redis_url, None) as other:
        async with running_node(database, stock=False) as node:
            await wait_until(lambda: is_idle(node))
            assert await has_running_server(other)

        async def has_stopped():
            return not await has_running_server(other)

        await wait_until(has_stopped)


async def test_an_idle_node_is_not_ready_while_redis_is_full(own_redis):
    async with open_database(own_redis.url, None) as database, running_node(database, stock=False) as node:
        await wait_until(lambda: is_idle(node))
        own_redis.client.config_set("maxmemory", 1)
        await wait_until(lambda: not node.context.node.heartbeat.ready)
        own_redis.client.config_set("maxmemory", 0)
        await wait_until(lambda: node.context.node.heartbeat.ready)
