"""Sentinel and Cluster. They take seconds to start and to fail over, so each is started once."""

import asyncio
import contextlib
from contextlib import aclosing

import pytest

from samedeal.runtime.results import RESULTS, ResultStore
from samedeal.storage.database import UNAVAILABLE, Script
from samedeal.storage.migration import migrate
from samedeal.storage.opening import open_database
from samedeal.storage.remote import connect, replicas_to_wait_for
from samedeal.storage.requirements import RIGHTS
from samedeal.storage.snapshot import replace_all, take_snapshot
from samedeal.storage.steps import STEPS
from tests.storage.contents import contents, fill
from tests.storage.test_backup import samedeal
from tests.storage.test_compact import on_disk
from tests.storage.test_migration import DUE, Killed, check_migrated, store_format_1
from tests.storage.test_opening import refusal
from tests.storage.test_pubsub import Listener
from tests.support.clubs import Club, play
from tests.support.races import Run
from tests.support.redis import RedisServer
from tests.support.redis_groups import ClusterGroup, SentinelGroup, SentinelPair
from tests.support.site import Site
from tests.support.waiting import wait_until

STORE = Script("redis.call('SET', KEYS[1], ARGV[2]); redis.call(ARGV[1], KEYS[1], ARGV[2]); return 1")
ROOMS = [b"samedeal:{%d}" % number for number in range(12)]


@pytest.fixture(scope="module")
async def groups(tmp_path_factory):
    both = {kind: kind(tmp_path_factory.mktemp("group")) for kind in (SentinelGroup, ClusterGroup)}
    with contextlib.ExitStack() as stack:
        await asyncio.gather(*(asyncio.to_thread(stack.enter_context, group) for group in both.values()))
        yield both


@pytest.fixture(params=[SentinelGroup, ClusterGroup])
def group(groups, request):
    return groups[request.param]


async def store(database, room, value):
    with contextlib.suppress(*UNAVAILABLE):
        verb = "SPUBLISH" if database.clustered else "PUBLISH"
        return await database.run(STORE, [room], [verb, value], replicated=True)


async def test_a_cluster_is_recognised_behind_a_plain_url(groups):
    async with aclosing(await connect(groups[ClusterGroup].servers[-1].url)) as database:
        assert database.clustered
        assert len(await database.primaries()) == 3


async def test_a_crowd_of_callers_waits_its_turn(group):
    async with aclosing(await connect(group.url)) as database:
        assert not any(await asyncio.gather(*(database.redis.exists(*ROOMS[:2]) for _ in range(300))))


async def test_a_snapshot_goes_in_and_comes_out_the_same(group, redis_url):
    async with open_database(redis_url, None) as single, open_database(group.url, None) as database:
        await fill(single)
        original = await contents(single)
        await replace_all(database, await take_snapshot(single))
        assert await contents(database) == original
        await single.redis.flushall()
        await replace_all(single, await take_snapshot(database))
        assert await contents(single) == original


async def test_nodes_that_start_together_finish_a_migration_that_was_killed(group, tmp_path, monkeypatch):
    monkeypatch.setattr("samedeal.storage.migration._LEASE_MS", 500)
    async with aclosing(await connect(group.url, replicas=1)) as database:
        await store_format_1(database)

        async def killed_between_shards(database):
            await database.redis.zadd("samedeal:jobs", {"race ROOM0/r0": DUE})
            raise Killed

        with monkeypatch.context() as patch, pytest.raises(Killed):
            patch.setitem(STEPS, 1, killed_between_shards)
            await migrate(database, tmp_path)

        async def start():
            async with open_database(group.url, None, replicas=1, backup_dir=tmp_path) as node:
                await check_migrated(node, tmp_path)

        await asyncio.gather(start(), start(), start())


async def test_a_snapshot_of_a_busy_cluster_is_of_one_instant(groups):
    async with open_database(groups[ClusterGroup].url, None) as database:

        async def pass_along():
            while True:
                for room in ROOMS:
                    await database.redis.incr(room + b":turn")

        passing = asyncio.create_task(pass_along())
        await wait_until(lambda: database.redis.exists(ROOMS[-1] + b":turn"))
        for _ in range(10):
            keys = {key.name: key for key in await take_snapshot(database)}
            turns = [int(keys[room + b":turn"].value) for room in ROOMS]
            assert turns == sorted(turns, reverse=True) and turns[0] - turns[-1] <= 1
        passing.cancel()


async def test_a_deleted_player_leaves_the_results_and_the_files_of_their_primary(group):
    async with open_database(group.url, None) as database:
        site = Site(database)
        player = await site.join("Oldname")
        race = await site.race(Run(player, 61_000))
        await site.moderation.delete(player.id)
        assert (await ResultStore(database).of_race(race.id)).outcomes == ()
        port = (await database.locate(RESULTS))[1]
    [primary] = [server for server in group.servers if server.public_port == port]
    assert b"Oldname" not in on_disk(primary.directory)


async def test_a_cluster_user_is_told_of_the_rights_that_a_backup_needs(groups, tmp_path):
    cluster, file = groups[ClusterGroup], tmp_path / "races.backup"
    url = cluster.url.replace("//", "//north:secret@")

    def grant(rights):
        for server in cluster.servers:
            server.client.execute_command("ACL", "SETUSER", "north", *rights.split())

    grant(f"on >secret {RIGHTS}")
    async with open_database(url, None) as database, Listener(database) as listener:
        await listener.subscribe(ROOMS[0])
        assert await store(database, ROOMS[0], "heard")
    assert "lacks the right +client|pause" in (await samedeal("backup", file, "--redis", url)).stderr
    grant("+client|pause +client|unpause")
    assert (await samedeal("backup", file, "--redis", url)).exit_code == 0


async def test_the_check_fails_if_any_one_shard_is_full(groups):
    async with aclosing(await connect(groups[ClusterGroup].url)) as database:
        for primary in groups[ClusterGroup].primaries():
            primary.client.config_set("maxmemory", 1)
            with pytest.raises(UNAVAILABLE):
                await database.check()
            primary.client.config_set("maxmemory", 0)
        await database.check()


async def test_a_cluster_is_refused_if_any_one_primary_could_lose_a_write(groups):
    cluster = groups[ClusterGroup]
    for primary in cluster.primaries():
        primary.client.config_set("appendfsync", "everysec")
        try:
            assert "appendfsync always" in await refusal(cluster.url, None, durable=True)
        finally:
            primary.client.config_set("appendfsync", "always")
    async with open_database(cluster.url, None, durable=True) as database:
        await database.check()


@pytest.mark.parametrize("kind", [SentinelPair, ClusterGroup])
async def test_by_default_a_replica_is_waited_for_even_by_a_node_that_never_saw_it_up(kind, tmp_path):
    with kind(tmp_path) as group:
        primary = group.owner(ROOMS[0]) if kind is ClusterGroup else group.primaries()[0]
        [replica] = group.replicas_of(primary)
        async with open_database(group.url, None) as early:
            assert await store(early, ROOMS[0], "replicated")
            replica.kill()
            await wait_until(lambda: primary.client.info("replication")["connected_slaves"] == 0)
            async with open_database(group.url, None) as late:
                for database in (early, late):
                    with pytest.raises(UNAVAILABLE, match="0 of 1 replicas"):
                        await database.run(STORE, [ROOMS[0]], ["PUBLISH", "alone"], replicated=True)
            async with open_database(group.url, None, replicas=0) as daring:
                assert await store(daring, ROOMS[0], "alone")
            replica.start()
            await wait_until(lambda: store(early, ROOMS[0], "replicated again"))


async def test_by_default_every_replica_that_could_be_promoted_is_waited_for(tmp_path):
    with SentinelGroup(tmp_path) as group:
        first, second = group.replicas_of(group.primaries()[0])

        def declare_down_after(ms):
            for sentinel in group.sentinels:
                sentinel.client.execute_command("SENTINEL", "SET", "races", "down-after-milliseconds", ms)

        async with open_database(group.url, None) as early:
            await wait_until(lambda: store(early, ROOMS[0], "on both"))
            declare_down_after(600_000)
            first.kill()
            async with open_database(group.url, None) as late:
                for database in (early, late, early):
                    with pytest.raises(UNAVAILABLE, match="1 of 2 replicas"):
                        await database.run(STORE, [ROOMS[0]], ["PUBLISH", "on one"], replicated=True)
            declare_down_after(1000)
            await wait_until(lambda: store(early, ROOMS[0], "on the one that is left"))
            second.kill()
            with pytest.raises(UNAVAILABLE, match="0 of 1 replicas"):
                await early.run(STORE, [ROOMS[0]], ["PUBLISH", "on none"], replicated=True)


@pytest.mark.parametrize(
    ("replicas", "needed"),
    [
        ([], 0),
        (["slave", "slave"], 2),
        (["slave", "slave,fail?"], 2),
        (["slave", "slave,fail"], 1),
        (["slave,fail"], 1),
    ],
)
def test_a_cluster_s_replica_is_waited_for_until_the_majority_has_declared_it_down(replicas, needed):
    nodes = [
        ("myself,master", "-"),
        ("master", "-"),
        ("slave", "id1"),
        *((flags, "id0") for flags in replicas),
    ]
    lines = (
        f"id{n} 127.0.0.1:700{n} {flags} {primary} 0 0 1 connected"
        for n, (flags, primary) in enumerate(nodes)
    )
    assert replicas_to_wait_for("\n".join(lines).encode()) == needed


async def test_a_promoted_cluster_replica_acks_alone_until_it_has_a_replica_itself(tmp_path):
    with ClusterGroup(tmp_path) as group:
        async with aclosing(await connect(group.url)) as database:
            assert await store(database, ROOMS[0], "before")
            (old := group.owner(ROOMS[0])).kill()
            await wait_until(lambda: store(database, ROOMS[0], "alone"), seconds=120)
            old.start()
            await asyncio.to_thread(group.settle)
            old.kill()
            with pytest.raises(UNAVAILABLE, match="0 of 1 replicas"):
                await database.run(STORE, [ROOMS[0]], ["PUBLISH", "after"], replicated=True)


async def test_a_sentinel_primary_with_no_replica_acks_alone(own_redis, tmp_path):
    watch = f"sentinel monitor races 127.0.0.1 {own_redis.port} 1\n"
    with RedisServer(tmp_path / "sentinel", "--sentinel", config=watch) as sentinel:
        async with open_database(f"redis+sentinel://127.0.0.1:{sentinel.port}/races", None) as database:
            assert await store(database, ROOMS[0], "alone")


async def test_a_slot_on_its_way_to_a_new_primary_is_an_outage_and_no_fault(tmp_path):
    with ClusterGroup(tmp_path) as group:
        async with aclosing(await connect(group.url)) as database:
            for room in ROOMS:
                await database.redis.set(room, b"before")
            with group.moving_slots(ROOMS[:1], group.add_primary()):
                with pytest.raises(UNAVAILABLE):
                    await database.redis.get(ROOMS[0])
                with pytest.raises(UNAVAILABLE):
                    await database.redis.pipeline(transaction=False).get(ROOMS[0]).execute()
            await wait_until(lambda: all_hold(database, b"before"))
            await wait_until(lambda: store(database, ROOMS[0], b"after"))


async def test_writes_and_subscriptions_outlive_a_failover(groups):
    await asyncio.gather(*map(outlive_a_failover, groups.values()))


async def outlive_a_failover(group):
    async with aclosing(await connect(group.url, replicas=1)) as database, Listener(database) as listener:

        async def store_everywhere(value):
            stored, heard = set(), set()

            # What is published during a gap is lost, and a busy machine can bring a failover of its own.
            async def is_stored_and_heard():
                for room in set(ROOMS) - (stored & heard):
                    if await store(database, room, value):
                        stored.add(room)
                while not listener.messages.empty():
                    channel, data = listener.messages.get_nowait()
                    heard.update([channel] if data == value else [])
                return stored == heard == set(ROOMS)

            await wait_until(is_stored_and_heard, seconds=60)

        await asyncio.gather(*map(listener.subscribe, ROOMS))
        await store_everywhere(b"before")
        await asyncio.to_thread(group.fail_over, group.primaries()[0])
        await wait_until(listener.gaps.qsize, what="word of the gap")
        await wait_until(lambda: all_hold(database, b"before"))
        await wait_until(lambda: followed(group) == set(ROOMS))
        await store_everywhere(b"after")


async def all_hold(database, value):
    with contextlib.suppress(*UNAVAILABLE):
        return {await database.redis.get(room) for room in ROOMS} == {value}


def followed(group):
    clients = [primary.client for primary in group.primaries()]
    return {
        channel for client in clients for channel in client.pubsub_channels() + client.pubsub_shardchannels()
    } & set(ROOMS)


async def test_no_part_of_a_deletion_goes_unconfirmed(redis_url, monkeypatch):
    """Only scripts wait for the replicas, so a deletion may send no command that deletes."""
    async with open_database(redis_url, None) as database:
        site = await Site.founded(database)
        club = await Club.of(site, site.north)
        await play(site, await club.open(), site.north, 61)
        await site.race(Run(site.north, 61_000))
        sent, execute = [], database.redis.execute_command

        def record(*words, **options):
            sent.append(words[:2])
            return execute(*words, **options)

        monkeypatch.setattr(database.redis, "execute_command", record)
        await site.moderation.delete(site.north.id)
    deleting = [words for words in sent if words[0] in ("DEL", "UNLINK", "HDEL", "SREM", "ZREM")]
    assert sent
    assert set(deleting) <= {("ZREM", "samedeal:jobs")}
