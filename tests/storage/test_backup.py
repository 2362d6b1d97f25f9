import asyncio
import contextlib
import gzip

import pytest
from click.testing import CliRunner

from samedeal.cli import main
from samedeal.errors import SameDealError
from samedeal.storage.backups import read_backup, write_backup
from samedeal.storage.database import DISPOSABLE
from samedeal.storage.folder import DataFolder
from samedeal.storage.memory_file import read_saved
from samedeal.storage.opening import open_database
from samedeal.storage.snapshot import String
from tests.storage.contents import contents, fill
from tests.storage.test_opening import without_redis
from tests.support.waiting import wait_until

PLACES = ["given", "private", "memory"]


async def samedeal(*words):
    return await asyncio.to_thread(CliRunner().invoke, main, list(map(str, words)), catch_exceptions=False)


class Place:
    def __init__(self, kind, redis_url, folder):
        self.kind = kind
        self.url = redis_url if kind == "given" else None
        self.folder = folder

    @contextlib.asynccontextmanager
    async def open(self):
        with self._machine():
            async with open_database(self.url, self.folder) as database:
                yield database

    async def run(self, *words):
        with self._machine():
            return await samedeal(
                *words, "--data-dir", self.folder, *(["--redis", self.url] if self.url else [])
            )

    async def fill(self):
        async with self.open() as database:
            await fill(database)
            return await contents(database)

    async def contents(self):
        async with self.open() as database:
            return await contents(database)

    def _machine(self):
        return without_redis() if self.kind == "memory" else contextlib.nullcontext()


@pytest.fixture
def given(redis_url, tmp_path_factory):
    return Place("given", redis_url, tmp_path_factory.mktemp("data"))


@pytest.fixture
def file(tmp_path):
    return tmp_path / "races.backup"


@pytest.mark.parametrize("target_kind", PLACES)
@pytest.mark.parametrize("source_kind", PLACES)
async def test_data_goes_from_any_place_to_any_other(
    source_kind, target_kind, redis_url, shared_redis, tmp_path, file
):
    source = Place(source_kind, redis_url, tmp_path / "source")
    target = Place(target_kind, redis_url, tmp_path / "target")
    original = await source.fill()
    assert (await source.run("backup", file)).exit_code == 0
    shared_redis.client.flushall()
    assert (await target.run("restore", file)).exit_code == 0
    assert await target.contents() == original
    assert file.stat().st_mode & 0o077 == 0


@pytest.mark.parametrize("kind", ["private", "memory"])
async def test_a_running_server_can_be_backed_up_but_not_restored_over(kind, tmp_path, file):
    place = Place(kind, None, tmp_path / "data")
    async with place.open() as database:
        await database.redis.set("samedeal:move", "D")
        if kind == "memory":
            await wait_until(lambda: len(read_saved(DataFolder(place.folder).memory)) == 2)
        assert (await place.run("backup", file)).exit_code == 0
        assert String(b"samedeal:move", None, b"D") in read_backup(file)
        assert "in use" in (await place.run("restore", file, "--force")).stderr


async def test_the_stock_of_sealed_deals_is_left_out(given, shared_redis, file):
    shared_redis.client.sadd(DISPOSABLE + "trigon:easy", 1)
    await given.run("backup", file)
    assert (await given.run("restore", file)).exit_code == 0
    assert list(await given.contents()) == [b"samedeal:format"]


async def test_a_file_is_overwritten_only_when_asked(given, file):
    await given.fill()
    file.write_text("precious")
    assert "--force" in (await given.run("backup", file)).stderr
    assert file.read_text() == "precious"
    assert (await given.run("backup", file, "--force")).exit_code == 0
    assert len(read_backup(file)) > 1
    assert list(file.parent.iterdir()) == [file]


async def test_data_is_replaced_only_when_asked_and_other_keys_never(given, shared_redis, file):
    shared_redis.client.set("another:app", "old")
    original = await given.fill()
    await given.run("backup", file)
    shared_redis.client.mset({"samedeal:newer": 1, "another:app": "new"})
    newer = await given.contents()
    assert "--force" in (await given.run("restore", file)).stderr
    assert await given.contents() == newer
    assert (await given.run("restore", file, "--force")).exit_code == 0
    assert await given.contents() == original
    assert shared_redis.client.get("another:app") == b"new"


@pytest.mark.parametrize(
    ("spoil", "error"),
    [
        (lambda good: good[: len(good) // 2], "damaged"),
        (lambda good: good[:-1], "damaged"),
        (lambda good: good[:-99] + bytes([good[-99] ^ 1]) + good[-98:], "damaged"),
        (lambda good: gzip.compress(gzip.decompress(good)[:-9]), "damaged"),
        (lambda good: b"", "not a Same Deal backup"),
        (lambda good: b"REDIS0011", "not a Same Deal backup"),
        (lambda good: gzip.compress(b"a tarball"), "not a Same Deal backup"),
        (
            lambda good: gzip.compress(gzip.decompress(good).replace(b"samedeal:set", b"otherapp:set")),
            "not a",
        ),
        (lambda good: gzip.compress(gzip.decompress(good).replace(b"format 3", b"format 4")), "Upgrade"),
    ],
)
async def test_a_bad_file_changes_nothing(given, file, spoil, error):
    original = await given.fill()
    await given.run("backup", file)
    file.write_bytes(spoil(file.read_bytes()))
    result = await given.run("restore", file, "--force")
    assert (result.exit_code, result.stderr.count("\n")) == (2, 1)
    assert error in result.stderr
    assert await given.contents() == original


async def test_no_server_starts_on_half_a_restore(own_redis, file):
    place = Place("given", own_redis.url, file.parent)
    write_backup(
        file, [String(b"samedeal:%d" % n, None, b"sealed" * 9000) for n in range(99)], overwrite=False
    )
    own_redis.client.config_set("maxmemory", own_redis.client.info()["used_memory"] + 2_000_000)
    failure = (await place.run("restore", file)).stderr
    assert "part-way" in failure and "sealed" not in failure
    with pytest.raises(SameDealError, match="interrupted"):
        await place.contents()
    own_redis.client.config_set("maxmemory", 0)
    assert (await place.run("restore", file)).exit_code == 0
    assert len(await place.contents()) == 100


async def test_mistaken_paths_are_explained(given, tmp_path, file):
    await given.fill()
    assert "no Same Deal data" in (await samedeal("backup", file, "--data-dir", tmp_path / "typo")).stderr
    assert "is a directory" in (await given.run("backup", tmp_path, "--force")).stderr
    assert "Cannot write" in (await given.run("backup", tmp_path / "missing" / "file")).stderr
    assert "Cannot read" in (await given.run("restore", file)).stderr
    assert list(tmp_path.iterdir()) == []
