import asyncio
import contextlib
import os
import resource
import shutil
from datetime import UTC, datetime, timedelta
from random import Random

import psutil
import pytest

from samedeal.errors import SameDealError
from samedeal.storage.backups import (
    dated_path,
    list_backups,
    make_backup,
    read_backup,
    read_live,
    read_live_file,
    survivors,
    write_backup,
)
from samedeal.storage.memory import SavedMemory, in_memory
from samedeal.storage.opening import open_database
from samedeal.storage.remote import connect
from samedeal.storage.snapshot import String
from tests.storage.test_backup import PLACES, Place
from tests.support.waiting import wait_until

WEDNESDAY = datetime(2026, 1, 7, 3, tzinfo=UTC)
DAY = timedelta(days=1)


def put(folder, *days_ago, **label):
    folder.mkdir(exist_ok=True)
    for days in days_ago:
        dated_path(folder, WEDNESDAY - days * DAY, **label).write_text("an earlier backup")


def ages(times):
    return sorted((WEDNESDAY - made).days for made in times)


@contextlib.contextmanager
def files_no_larger_than(size):
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)


def test_a_year_of_nights_leaves_seven_days_and_four_sundays():
    kept = set()
    for days in reversed(range(365)):
        kept = survivors([*kept, WEDNESDAY - days * DAY])
    assert ages(kept) == [0, 1, 2, 3, 4, 5, 6, 10, 17, 24, 31]


def test_neither_a_long_stop_nor_many_backups_in_a_day_push_out_any_other():
    earlier = [WEDNESDAY - days * DAY for days in range(300, 305)]
    today = [WEDNESDAY + timedelta(minutes=minutes) for minutes in range(20)]
    assert survivors([*earlier, *today]) == {*earlier, *today}


async def test_backups_made_on_one_day_or_in_one_second_are_all_kept(tmp_path):
    database, made = in_memory(), []
    for number, now in enumerate((WEDNESDAY, WEDNESDAY, WEDNESDAY + timedelta(hours=5))):
        await database.redis.set("samedeal:move", number)
        made.append(await make_backup(database, tmp_path, now))
    assert list_backups(tmp_path) == made[::-1]
    assert [read_backup(backup.path)[0].value for backup in made] == [b"0", b"1", b"2"]


@pytest.mark.parametrize("kind", PLACES)
async def test_a_backup_has_all_that_was_stored_and_is_listed(kind, redis_url, tmp_path):
    folder = tmp_path / "not" / "yet"
    assert list_backups(folder) == []
    async with Place(kind, redis_url, tmp_path / "data").open() as database:
        await database.redis.set("samedeal:move", "D")
        backup = await make_backup(database, folder, WEDNESDAY + timedelta(microseconds=5))
    assert String(b"samedeal:move", None, b"D") in read_backup(backup.path)
    assert backup == (
        WEDNESDAY,
        folder / "samedeal-2026-01-07T030000Z.backup",
        backup.path.stat().st_size,
        False,
    )
    assert list_backups(folder) == [backup]


async def test_rotation_touches_only_routine_backups_and_abandoned_drafts(tmp_path):
    put(tmp_path, *range(1, 60), *range(-20, -10))
    put(tmp_path, 400, label="before-format-2")
    others = [tmp_path / name for name in ("mine.backup", "samedeal-precious.backup", ".samedeal-writing")]
    for path in (*others, abandoned := tmp_path / ".samedeal-killed"):
        path.mkdir() if path.name.startswith(".") else path.touch()
    os.utime(abandoned, (0, 0))
    assert (await make_backup(in_memory(), tmp_path, WEDNESDAY)).made == WEDNESDAY
    listed = list_backups(tmp_path)
    assert ages(backup.made for backup in listed) == [*range(-20, -10), *range(7), 10, 17, 24, 31, 400]
    assert [backup for backup in listed if backup.permanent] == listed[-1:]
    assert set(tmp_path.iterdir()) == {*others, *(backup.path for backup in listed)}


async def test_a_full_disk_loses_no_backup_and_leaves_no_scrap(redis_url, tmp_path):
    put(tmp_path, *range(1, 60))
    before = set(tmp_path.iterdir())
    async with open_database(redis_url, None) as database:
        await database.redis.set("samedeal:races", Random(1).randbytes(2_000_000))
        with files_no_larger_than(1_000_000), pytest.raises(SameDealError, match=r"^Cannot write .*large"):
            await make_backup(database, tmp_path, WEDNESDAY)
        assert set(tmp_path.iterdir()) == before
        await database.check()


def test_a_file_that_does_not_read_back_replaces_nothing(tmp_path, monkeypatch):
    file = tmp_path / "races.backup"
    file.write_text("precious")
    monkeypatch.setattr(os, "fsync", lambda descriptor: os.pwrite(descriptor, b"\xff\xff", 20))
    with pytest.raises(SameDealError, match="does not read back"):
        write_backup(file, [String(b"samedeal:move", None, b"D")], overwrite=True)
    assert (list(tmp_path.iterdir()), file.read_text()) == ([file], "precious")


async def test_a_redis_that_is_away_is_explained(own_redis, tmp_path):
    async with open_database(own_redis.url, None) as database:
        own_redis.kill()
        with pytest.raises(SameDealError, match="Cannot reach the Redis"):
            await make_backup(database, tmp_path / "backups", WEDNESDAY)


async def test_a_backup_that_is_given_up_leaves_no_process(own_redis, tmp_path):
    async with open_database(own_redis.url, None) as database:
        own_redis.pause()
        before = set(psutil.Process().children())
        making = asyncio.create_task(make_backup(database, tmp_path / "backups", WEDNESDAY))
        [copier] = await wait_until(lambda: set(psutil.Process().children()) - before)
        making.cancel()
        await asyncio.wait([making])
        assert not copier.is_running()


@pytest.mark.parametrize("kind", ["private", "memory"])
async def test_the_data_is_copied_only_if_the_copy_leaves_the_reserve(kind, redis_url, tmp_path, monkeypatch):
    races, usage = String(b"samedeal:races", None, bytes(2 << 20)), shutil.disk_usage(tmp_path)

    async def read(free_mb):
        with monkeypatch.context() as patch:
            patch.setattr(shutil, "disk_usage", lambda _: usage._replace(free=free_mb << 20))
            if isinstance(database, SavedMemory):
                return read_live_file(database.path, tmp_path)
            async with contextlib.aclosing(await connect(database.url)) as attached:
                return await read_live(attached, tmp_path)

    async with Place(kind, redis_url, tmp_path / "data").open() as database:
        await database.redis.set(races.name, races.value)
        with pytest.raises(SameDealError, match="has 65 MB free, and the backup needs 66 MB"):
            await read(65)
        assert races in await read(67)
    assert not list(tmp_path.glob(".samedeal-*"))


async def test_a_backup_that_is_given_up_leaves_no_copy_of_the_data(tmp_path, monkeypatch):
    folder, stuck = tmp_path / "backups", tmp_path / "redis-server"
    stuck.write_text('#!/bin/sh\n[ "$1" = --version ] && echo v=99 || exec sleep 60\n')
    stuck.chmod(0o700)
    async with open_database(None, tmp_path / "data") as database:
        monkeypatch.setenv("PATH", str(tmp_path), prepend=os.pathsep)
        making = asyncio.create_task(make_backup(database, folder, WEDNESDAY))
        await wait_until(lambda: list(folder.rglob("*.incr.aof")))
        making.cancel()
        await asyncio.wait([making])
    assert list(folder.iterdir()) == []
