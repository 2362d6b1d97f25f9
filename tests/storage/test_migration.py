import asyncio
import contextlib
import gzip
import itertools
import json
import shutil
import signal
import sys

import pytest
from redis.asyncio.connection import AbstractConnection

from samedeal.errors import SameDealError
from samedeal.race.events import decode_event
from samedeal.storage import migration
from samedeal.storage.backups import read_backup
from samedeal.storage.migration import migrate
from samedeal.storage.opening import open_database, open_unchecked
from samedeal.storage.snapshot import Hash, SortedSet, Stream, String, replace_all, take_snapshot
from samedeal.storage.steps import STEPS
from samedeal.storage.version import FORMAT
from tests.storage.test_backup import PLACES, Place
from tests.storage.test_opening import place, refusal  # noqa: F401
from tests.support.waiting import wait_until

DUE = 1_798_176_240_123
PENDING = {b"ROOM%d/r%d" % (n, n): float(DUE + n) for n in range(501)}
"""Enough for the step to take two rounds."""


def log(occasion):
    entries = [(b"5-1", [b"*", b'["opened","north","key",{},null,%b]' % occasion]), (b"6-2", [b"c", b"[]"])]
    return Stream(b"samedeal:room:{ROOM0}:log", None, entries, b"6-2")


FORMAT_1 = [
    String(b"samedeal:format", None, b"1"),
    SortedSet(b"samedeal:pending", None, PENDING),
    log(b'"1970-01-02"'),
    Hash(b"samedeal:{ledger}:attempts:north", None, {b"trigon:1970-01-01": b"1"}),
]
MIGRATED = [
    String(b"samedeal:format", None, b"3"),
    SortedSet(b"samedeal:jobs", None, {b"race " + race: due for race, due in PENDING.items()}),
    log(b'{"kind":"daily","day":"1970-01-02","ends":172800000}'),
    Hash(b"samedeal:{ledger}:attempts:north", None, {b"daily:trigon:1970-01-01": b"1"}),
]

# Ends by kill -9 just after the Nth time that the migration changes the disk.
VICTIM = """
import asyncio, itertools, os, pathlib, signal, sys
from samedeal.storage.database import Database
from samedeal.storage.opening import open_database

changes, run, fsync = itertools.count(1), Database.run, os.fsync

def note_change():
    if next(changes) == int(sys.argv[2]):
        os.kill(os.getpid(), signal.SIGKILL)

async def fatal_run(database, *args, replicated=False):
    reply = await run(database, *args, replicated=replicated)
    if replicated:
        await database.save() if database.url is None else None
        note_change()
    return reply

async def main():
    async with open_database(None, pathlib.Path(sys.argv[1])):
        pass

Database.run, os.fsync = fatal_run, lambda file: (fsync(file), note_change())
asyncio.run(main())
"""


class Killed(Exception):
    pass


async def store_format_1(database):
    await replace_all(database, FORMAT_1)


async def check_migrated(database, backups):
    assert await data(database) == MIGRATED
    files = list(backups.glob("*.backup"))
    assert files
    for file in files:
        assert gzip.decompress(file.read_bytes()).startswith(b"Same Deal backup, format 1\n")
        assert [key for key in read_backup(file) if key.name != b"samedeal:nodes"] == FORMAT_1


async def data(database):
    return [key for key in await take_snapshot(database) if key.name != b"samedeal:nodes"]


async def report(database):
    await database.redis.zadd("samedeal:nodes", {"old": await database.now()})


@contextlib.contextmanager
def killed_at(command):
    """From the Nth command on, nothing more reaches Redis: not even the tidying up."""
    sent, send = itertools.count(1), AbstractConnection.send_packed_command

    async def send_while_alive(*args, **options):
        if next(sent) >= command:
            raise Killed
        await send(*args, **options)

    with pytest.MonkeyPatch.context() as patch, contextlib.suppress(Killed):
        patch.setattr(AbstractConnection, "send_packed_command", send_while_alive)
        yield


def test_every_older_format_has_its_step():
    assert list(STEPS) == list(range(1, FORMAT))


@pytest.mark.parametrize("kind", PLACES)
async def test_an_older_backup_is_migrated_when_it_is_next_opened(kind, redis_url, tmp_path):
    where, file = Place(kind, redis_url, tmp_path / "data"), tmp_path / "old.backup"
    async with where.open() as database:
        await store_format_1(database)
    assert (await where.run("backup", file)).exit_code == 0
    assert read_backup(file) == FORMAT_1, "a backup must not migrate what it copies"
    assert not (where.folder / "backups").exists()
    assert (await where.run("restore", file, "--force")).exit_code == 0
    for _ in range(2):
        async with where.open() as database:
            await check_migrated(database, where.folder / "backups")
    assert len(list((where.folder / "backups").glob("before-format-*"))) == 1
    assert where.folder.stat().st_mode & 0o077 == 0


@pytest.mark.parametrize(
    ("settings", "watching"),
    [({}, "delayed"), ({"seed": "1"}, "live"), ({"game": "freecell"}, "live")],
)
async def test_a_ranked_race_that_is_running_hides_its_cards_from_then_on(database, settings, watching):
    north = {"id": "north", "name": "North", "kind": "person"}
    started = ["started", "race", {"watching": "live", **settings}, "sealed", "1", "salt", [north], None, []]
    key = "samedeal:room:{ROOM0}:log"
    await database.redis.xadd(key, {"*": json.dumps(started)}, "5-1")
    await STEPS[2](database)
    [(_, fields)] = await database.redis.xrange(key)
    migrated = decode_event(fields[b"*"]).settings
    assert (migrated.watching, migrated.can_rank("sealed")) == (watching, True)


async def test_a_kill_before_any_command_loses_nothing(redis_url, tmp_path, monkeypatch):
    monkeypatch.setattr(migration, "_POLL_S", 0.005)
    stamps = set()
    async with open_unchecked(redis_url, None) as database:
        for command in itertools.count(1):
            await store_format_1(database)
            backups, finished = tmp_path / str(command), False
            with killed_at(command):
                await migrate(database, backups)
                finished = True
            stamps.add(stamp := await database.redis.get("samedeal:format"))
            assert stamp != b"1" or await data(database) == FORMAT_1, "an older server would misread this"
            await database.redis.pexpire(migration._LEASE, 5, xx=True)
            await migrate(database, backups)
            await check_migrated(database, backups)
            if finished:
                break
    assert stamps == {b"1", b"1+", b"2+", b"3"}


async def test_kill_9_after_any_change_to_the_disk_loses_nothing(place, tmp_path):  # noqa: F811
    async with open_unchecked(None, tmp_path / "original") as database:
        await store_format_1(database)

    async def survives(change):
        folder = shutil.copytree(tmp_path / "original", tmp_path / str(change))
        victim = await asyncio.create_subprocess_exec(sys.executable, "-c", VICTIM, folder, str(change))
        status = await victim.wait()
        async with open_database(None, folder) as database:
            await check_migrated(database, folder / "backups")
        return status

    change = 1
    while (status := await survives(change)) == -signal.SIGKILL:
        change += 1
    # The backup's bytes and its name, three stamps, five writes of one step and four of the next.
    assert (status, change > 14) == (0, True)


async def test_of_nodes_that_start_together_one_migrates_and_all_wait_for_it(database, tmp_path, monkeypatch):
    monkeypatch.setattr(migration, "_LEASE_MS", 1000)
    await store_format_1(database)
    step, runs = STEPS[1], []

    async def outlast_the_lease(database):
        runs.append(began := await database.now())

        async def lapsed():
            return await database.now() > began + 1200

        await wait_until(lapsed)
        await step(database)

    async def start(node):
        await migrate(database, tmp_path / str(node))
        assert await data(database) == MIGRATED

    monkeypatch.setitem(STEPS, 1, outlast_the_lease)
    await asyncio.gather(*map(start, range(5)))
    assert len(runs) == len(list(tmp_path.iterdir())) == 1


async def test_a_node_that_stalls_until_another_has_finished_changes_nothing(database, tmp_path, monkeypatch):
    await store_format_1(database)
    back_up, stamps = migration._back_up, []

    async def stall(database, folder):
        await back_up(database, folder)
        monkeypatch.setattr(migration, "_back_up", back_up)
        await database.redis.delete(migration._LEASE)
        await migrate(database, folder)
        monkeypatch.setitem(STEPS, 1, stamps.append)

    monkeypatch.setattr(migration, "_back_up", stall)
    await migrate(database, tmp_path)
    await check_migrated(database, tmp_path)
    assert not stamps


async def test_a_backup_that_cannot_be_written_stops_it(redis_url, tmp_path):
    (tmp_path / "file").touch()
    async with open_unchecked(redis_url, None) as database:
        await store_format_1(database)
        message = await refusal(redis_url, None, backup_dir=tmp_path / "file")
        assert "must be backed up" in message and f"{tmp_path / 'file'}: it is not a directory" in message
        assert await data(database) == FORMAT_1


async def test_an_old_node_that_still_reports_stops_it_and_a_dead_one_does_not(
    database, tmp_path, set_timers
):
    await store_format_1(database)
    await report(database)
    migrating = asyncio.create_task(migrate(database, tmp_path))

    async def gives_up():
        await report(database)
        return migrating.done()

    await wait_until(gives_up)
    with pytest.raises(SameDealError, match="older Same Deal is still running"):
        await migrating
    assert await data(database) == FORMAT_1

    set_timers(STOPPED_NODE_MS=300)
    await migrate(database, tmp_path)
    await check_migrated(database, tmp_path)
    assert await database.now() >= await database.redis.zscore("samedeal:nodes", "old") + 300


async def test_a_data_directory_waits_for_no_node_and_no_lease(place, tmp_path, set_timers):  # noqa: F811
    set_timers(STOPPED_NODE_MS=10**9)
    async with open_unchecked(None, tmp_path) as database:
        await store_format_1(database)
        await report(database)
        await database.redis.set(migration._LEASE, "killed")
    async with open_database(None, tmp_path) as database:
        await check_migrated(database, tmp_path / "backups")


async def test_a_newer_release_s_migration_is_left_to_it(redis_url, shared_redis):
    shared_redis.client.set("samedeal:format", f"{FORMAT}+")
    assert "Upgrade Same Deal" in await refusal(redis_url, None)
