"""Work that must not grow with the length of a log. `benchmarks/storage.py` has the times."""

import asyncio
import random
from contextlib import aclosing
from datetime import UTC, datetime

import pytest

from samedeal.features.accounts import PlayerStore
from samedeal.storage import memory, pacing, snapshot
from samedeal.storage.backups import make_backup, read_backup
from samedeal.storage.database import KEYS_AT_ONCE
from samedeal.storage.memory import saved_memory
from samedeal.storage.memory_file import read_saved, saved_names, write_changes
from samedeal.storage.opening import open_database
from samedeal.storage.remote import connect
from samedeal.storage.snapshot import Stream, String, take_snapshot, write_keys
from tests.storage.contents import contents

LOG = b"samedeal:room:{ROOM}:log"
MANY = [String(b"samedeal:%04d" % number, None, b"0") for number in range(1000)]


def log_of(moves, move=b"D", ttl=None):
    return Stream(LOG, ttl, [(b"1-%d" % n, [b"0", move]) for n in range(1, moves + 1)], b"1-%d" % moves)


@pytest.fixture
def file(tmp_path):
    return tmp_path / "memory.sqlite"


class TestFallback:
    async def test_a_move_saves_one_entry_however_long_the_log_even_after_a_restart(self, file, monkeypatch):
        write_changes(file, [], [log_of(2000)], [])
        saved = []

        def note(path, dropped, keys, tails):
            saved.append([len(stream.entries) for stream in (*keys, *tails)])
            write_changes(path, dropped, keys, tails)

        monkeypatch.setattr(memory, "write_changes", note)
        async with saved_memory(file, "memory") as database:
            for number in (2001, 2002):
                await database.redis.xadd(LOG, {"0": "D"}, f"1-{number}")
        assert saved == [[1], [1]]
        assert read_saved(file) == [log_of(2002)]

    @pytest.mark.parametrize(
        "changes",
        [
            "DEL LOG; XADD LOG 1-1 0 U; XADD LOG 1-2 0 U; XADD LOG 1-3 0 U; XADD LOG 1-4 0 U",
            "XADD LOG2 1-1 0 U; XADD LOG2 1-2 0 U; XADD LOG2 1-3 0 U; RENAME LOG2 LOG",
            "RENAME LOG LOG2",
            "XDEL LOG 1-1; XADD LOG 1-4 0 U",
            "XDEL LOG 1-1",
            "DEL LOG; SET LOG text",
            "DEL LOG",
            "PERSIST LOG",
            "EXPIRE LOG 6000",
        ],
    )
    async def test_a_log_that_did_not_just_grow_is_saved_as_it_is(self, file, changes):
        write_changes(file, [], [log_of(2, ttl=3_600_000)], [])
        async with saved_memory(file, "memory") as database:
            await database.redis.xadd(LOG, {"0": "D"}, "1-3")
            for change in changes.replace("LOG", LOG.decode()).split(";"):
                await database.redis.execute_command(*change.split())
            after = await contents(database)
        async with saved_memory(file, "memory") as database:
            assert await contents(database) == after

    async def test_a_long_run_of_scripts_lets_other_tasks_run(self, file, monkeypatch):
        monkeypatch.setattr(pacing, "_TURN_S", 0)
        async with saved_memory(file, "memory") as database:
            pauses, sleep = [], asyncio.sleep
            monkeypatch.setattr(asyncio, "sleep", lambda seconds: pauses.append(seconds) or sleep(seconds))
            await PlayerStore(database).profiles(map(str, range(20 * KEYS_AT_ONCE)))
        assert pauses.count(pacing._PAUSE_S) >= 5

    async def test_expired_logs_do_not_pile_up_in_the_file(self, file):
        write_changes(file, [], [log_of(2, ttl=-1)], [])
        async with saved_memory(file, "memory"):
            pass
        assert saved_names(file) == set()


class TestSnapshot:
    @pytest.fixture
    def after_the_instant(self, monkeypatch):
        """`after_the_instant(work)` has it run between the first instant and the reading of the logs."""
        read_instant, waiting = snapshot._read_instant, []

        async def then_work(database):
            found = await read_instant(database)
            while waiting:
                await waiting.pop()()
            return found

        monkeypatch.setattr(snapshot, "_read_instant", then_work)
        return waiting.append

    async def test_no_one_command_reads_more_than_a_page_of_a_log(self, own_redis):
        async with open_database(own_redis.url, None) as database:
            await write_keys(database, [log_of(5000)])
            own_redis.client.config_set("slowlog-log-slower-than", 0, "slowlog-max-len", 1000)
            assert log_of(5000) in await take_snapshot(database)
        reads = [entry["command"] for entry in own_redis.client.slowlog_get(1000)]
        assert [read.split()[-2:] for read in reads if read.startswith(b"XRANGE")] == [
            [b"COUNT", b"500"]
        ] * 10

    async def test_no_one_script_reads_more_than_a_page_of_keys(self, own_redis):
        async with aclosing(await connect(own_redis.url)) as database:
            await write_keys(database, MANY)
            own_redis.client.config_set("slowlog-log-slower-than", 0, "slowlog-max-len", 10_000)
            assert await take_snapshot(database) == MANY
        log = [entry["command"] for entry in reversed(own_redis.client.slowlog_get(10_000))]
        kinds = "".join("|" if each.startswith(b"EVAL") else "k" * each.startswith(b"GET") for each in log)
        assert kinds.count("k") == len(MANY)
        assert max(map(len, kinds.split("|"))) < 150

    @pytest.mark.parametrize("writes", [3, 15, 1000])
    async def test_keys_that_change_between_pages_are_of_one_instant(self, own_redis, monkeypatch, writes):
        """The writes end among the pages, among the scripts that read changed keys again, or never."""
        catch_up, states = snapshot._Changes.catch_up, [{key.name: key.value for key in MANY}]
        untouched = random.Random(1).sample(list(states[0]), len(MANY))

        async def after_a_write(changes):
            if len(states) <= writes:
                gone, value = untouched.pop(), b"%d" % len(states)
                written = dict.fromkeys([untouched.pop(), untouched.pop(), b"samedeal:new:" + value], value)
                own_redis.client.pipeline().delete(gone).mset(written).execute()
                states.append({name: old for name, old in states[-1].items() if name != gone} | written)
            return await catch_up(changes)

        monkeypatch.setattr(snapshot._Changes, "catch_up", after_a_write)
        async with aclosing(await connect(own_redis.url)) as database:
            await write_keys(database, MANY)
            keys = await take_snapshot(database)
        assert len(states) > min(writes, 25)
        assert {key.name: key.value for key in keys} == states[-1]

    async def test_a_redis_that_forbids_tracking_is_read_in_one_script(self, own_redis):
        own_redis.client.execute_command("ACL", "SETUSER", "default", "-client|tracking")
        async with aclosing(await connect(own_redis.url)) as database:
            await write_keys(database, MANY)
            own_redis.client.config_resetstat()
            assert await take_snapshot(database) == MANY
        assert own_redis.client.info("commandstats")["cmdstat_eval"]["calls"] == 1

    async def test_fakeredis_does_not_claim_to_track_changes(self):
        database = memory.in_memory()
        assert not await snapshot._Changes(await database.dial(None)).follow(await database.dial(None))

    async def test_changes_on_one_server_are_not_trusted_for_another(self, own_redis, redis_url):
        async with (
            aclosing(await connect(own_redis.url)) as one,
            aclosing(await connect(redis_url)) as other,
        ):
            listener, reader = await one.dial(None), await other.dial(None)
            assert not await snapshot._Changes(listener).follow(reader)
            await listener.disconnect()
            await reader.disconnect()

    async def test_a_flush_between_pages_leaves_nothing_from_before_it(self, own_redis, monkeypatch):
        catch_up = snapshot._Changes.catch_up

        async def after_a_flush(changes):
            own_redis.client.pipeline().flushdb().set("samedeal:later", "").execute()
            return await catch_up(changes)

        monkeypatch.setattr(snapshot._Changes, "catch_up", after_a_flush)
        async with aclosing(await connect(own_redis.url)) as database:
            await write_keys(database, MANY)
            assert await take_snapshot(database) == [String(b"samedeal:later", None, b"")]

    async def test_the_right_to_read_keys_is_enough(self, own_redis):
        async with aclosing(await connect(own_redis.url)) as database:
            await write_keys(database, MANY)
            own_redis.client.execute_command("ACL", "SETUSER", "default", "resetkeys", "%R~samedeal:*")
            assert await take_snapshot(database) == MANY

    async def test_moves_after_the_instant_are_left_out(self, database, after_the_instant):
        await write_keys(database, [log_of(600), String(b"samedeal:moves", None, b"600")])

        async def move():
            await database.redis.xadd(LOG, {"0": "D"}, "1-601")
            await database.redis.incr("samedeal:moves")

        after_the_instant(move)
        assert await take_snapshot(database) == [String(b"samedeal:moves", None, b"600"), log_of(600)]

    async def test_a_log_that_is_rewritten_meanwhile_is_never_taken_in_part(
        self, database, after_the_instant
    ):
        await write_keys(database, [log_of(600)])

        async def rewrite():
            await database.redis.delete(LOG)
            await write_keys(database, [log_of(5, b"U"), String(b"samedeal:later", None, b"")])

        after_the_instant(rewrite)
        assert await take_snapshot(database) == [String(b"samedeal:later", None, b""), log_of(5, b"U")]

    async def test_a_log_that_expires_meanwhile_is_left_out(self, database, after_the_instant):
        await write_keys(database, [log_of(5, ttl=60_000)])
        after_the_instant(lambda: database.redis.expire(LOG, 0))
        assert await take_snapshot(database) == []

    async def test_a_backup_of_the_private_redis_sends_it_no_script_and_reads_no_key(self, tmp_path):
        async with open_database(None, tmp_path / "data") as database:
            await write_keys(database, [log_of(600)])
            await database.compact()
            await database.redis.set("samedeal:later", "1")
            keys = await take_snapshot(database)
            await database.redis.config_resetstat()
            backup = await make_backup(database, tmp_path / "backups", datetime.now(UTC))
            commands = await database.redis.info("commandstats")
        assert not [name for name in commands if name.endswith(("eval", "scan", "xrange", "_get"))]
        assert read_backup(backup.path) == keys
        assert list((tmp_path / "backups").iterdir()) == [backup.path]
