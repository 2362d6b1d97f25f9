"""A restore on the day that it is needed: over damaged files, over good data, and beside a server."""

import shlex
from datetime import UTC, datetime, timedelta

import pytest

from samedeal.errors import SameDealError
from samedeal.features.accounts import PassphraseStore
from samedeal.features.accounts.model import Device
from samedeal.features.admin.store import OwnerStore
from samedeal.storage.backups import dated_path, list_backups, read_backup, write_backup
from samedeal.storage.folder import DamagedData, DataFolder
from samedeal.storage.memory_file import check_memory_file, read_saved
from samedeal.storage.opening import open_database
from samedeal.storage.snapshot import String, take_snapshot
from tests.storage.test_backup import PLACES, Place, samedeal
from tests.storage.test_opening import refusal
from tests.support.nodes import running_node
from tests.support.races import Run
from tests.support.samples import DATA
from tests.support.site import Site
from tests.support.waiting import wait_until

MONDAY = datetime(2026, 1, 5, 4, tzinfo=UTC)


@pytest.fixture
def place(request, redis_url, tmp_path):
    return Place(getattr(request, "param", "private"), redis_url, tmp_path / "the data")


def on(*kinds):
    return pytest.mark.parametrize("place", kinds, indirect=True)


async def nightly(place, day=0):
    path = dated_path(place.folder / "backups", MONDAY + timedelta(day))
    path.parent.mkdir(parents=True, exist_ok=True)
    assert (await place.run("backup", path)).exit_code == 0
    return path


def zero(file, start):
    content = file.read_bytes()
    file.write_bytes(content[:start] + bytes(64) + content[start + 64 :])


def damage(place):
    folder = DataFolder(place.folder)
    [file] = [folder.memory] if place.kind == "memory" else folder.redis_files.glob("*.incr.aof")
    zero(file, 4096 if place.kind == "memory" else 30)
    return file.relative_to(place.folder), file.read_bytes()


@on("private", "memory")
async def test_a_start_on_damaged_files_names_a_command_that_restores_the_newest_backup(place):
    await nightly_of_other_data(place)
    original = await place.fill()
    newest = await nightly(place, 1)
    name, damaged = damage(place)
    with pytest.raises(DamagedData) as failure:
        await place.contents()
    command = shlex.split(str(failure.value).partition("run: ")[2])
    assert command == ["samedeal", "restore", "--force", str(newest), "--data-dir", str(place.folder)]

    assert "Add --force" in (await place.run("restore", newest)).stderr
    assert (place.folder / name).read_bytes() == damaged
    restored = await place.run(*command[1:])
    [aside] = place.folder.glob("damaged-*")
    assert str(aside) in restored.stdout and "No backup has a passphrase" in restored.stdout
    assert (aside / name).read_bytes() == damaged
    assert await place.contents() == original


async def nightly_of_other_data(place):
    await place.contents()
    return await nightly(place)


@pytest.mark.parametrize("spoil", ["zeros in the manifest", "a missing file"])
async def test_other_damage_to_the_files_of_redis_is_restored_over_too(place, spoil):
    original = await place.fill()
    backup, files = await nightly(place), DataFolder(place.folder).redis_files
    if spoil == "a missing file":
        next(files.glob("*.incr.aof")).unlink()
    else:
        zero(next(files.glob("*.manifest")), 0)
    assert (await place.run("restore", "--force", backup)).exit_code == 0
    assert await place.contents() == original


@on("memory")
async def test_zeros_anywhere_in_the_memory_file_are_damage_or_leave_it_readable(place):
    await place.fill()
    file, found = DataFolder(place.folder).memory, 0
    good = file.read_bytes()
    for start in range(0, min(len(good), 20_480), 64):
        file.write_bytes(good)
        zero(file, start)
        try:
            check_memory_file(file)
        except DamagedData:
            found += 1
        else:
            assert read_saved(file)
    assert found > 10


async def test_no_server_starts_empty_after_a_restore_over_damage_is_interrupted(place, monkeypatch):
    original = await place.fill()
    backup = await nightly(place)
    damage(place)

    async def interrupted(*args, **options):
        raise SameDealError("Killed")

    with monkeypatch.context() as patch:
        patch.setattr("samedeal.cli.backup.replace_all", interrupted)
        assert "Killed" in (await place.run("restore", "--force", backup)).stderr
    assert "interrupted" in await refusal(None, place.folder)
    assert (await place.run("restore", "--force", backup)).exit_code == 0
    assert await place.contents() == original


@on(*PLACES)
async def test_good_data_is_backed_up_before_it_is_replaced_and_that_undoes_the_restore(place, tmp_path):
    empty, elsewhere = await nightly_of_other_data(place), tmp_path / "elsewhere"
    original = await place.fill()
    restored = await place.run("restore", "--force", empty, "--backup-dir", elsewhere)
    [saved] = list_backups(elsewhere)
    assert saved.path.name.startswith("before-restore-") and str(saved.path) in restored.stdout
    assert list(await place.contents()) == [b"samedeal:format"]
    assert (await place.run("restore", "--force", saved.path)).exit_code == 0
    assert await place.contents() == original


@on("given")
async def test_data_that_cannot_be_backed_up_is_not_replaced(place):
    empty = await nightly_of_other_data(place)
    original = await place.fill()
    failed = await place.run("restore", "--force", empty, "--backup-dir", empty)
    assert "nothing was changed" in failed.stderr
    assert await place.contents() == original


@on("given")
async def test_the_data_of_a_newer_release_is_saved_when_going_back(place, shared_redis):
    empty = await nightly_of_other_data(place)
    shared_redis.client.mset({"samedeal:format": 99, "samedeal:move": "D"})
    assert (await place.run("restore", "--force", empty)).exit_code == 0
    with pytest.raises(SameDealError, match="format 99"):
        read_backup(next(empty.parent.glob("before-restore-*")))


async def test_a_restore_is_refused_while_a_server_uses_the_redis(start_server, own_redis, tmp_path):
    write_backup(file := tmp_path / "other.backup", [String(b"samedeal:move", None, b"D")], overwrite=False)
    server = await start_server(redis=own_redis.url)
    place = Place("given", own_redis.url, server.data_dir)
    assert "still running" in (await place.run("restore", "--force", file)).stderr
    assert own_redis.client.get("samedeal:move") is None
    assert (await server.get("/readyz")).status == 200


async def test_the_admin_command_migrates_into_the_backup_folder_of_the_server(place, tmp_path):
    await place.run("restore", DATA / "format-1.backup")
    assert (await place.run("admin", "log", "--backup-dir", tmp_path / "elsewhere")).exit_code == 0
    assert [backup.permanent for backup in list_backups(tmp_path / "elsewhere")] == [True]
    assert list_backups(place.folder / "backups") == []


async def test_a_folder_that_cannot_hold_a_socket_is_served_and_shared(tmp_path):
    DataFolder(tmp_path).redis_socket.mkdir()  # Now no socket can be made there, as on a Samba mount.
    async with open_database(None, tmp_path) as database:
        await database.redis.set("samedeal:move", "D")
        assert (await samedeal("backup", tmp_path / "copy", "--data-dir", tmp_path)).exit_code == 0
    assert String(b"samedeal:move", None, b"D") in read_backup(tmp_path / "copy")
    DataFolder(tmp_path).redis_socket.rmdir()
    async with open_database(None, tmp_path) as database:
        assert await database.redis.get("samedeal:move") == b"D"
        assert DataFolder(tmp_path).redis_socket.is_socket()


class TestPassphraseAndDevices:
    async def change(self, place, passphrase):
        """Shuts every device out, and lets a new one in."""
        async with place.open() as database:
            store = PassphraseStore(database)
            await store.change(passphrase, kept="")
            await store.add(Device(1, passphrase, False), await store.state())
        return await self.access(place)

    async def access(self, place):
        async with place.open() as database:
            return await PassphraseStore(database).state(), await PassphraseStore(database).devices()

    @on(*PLACES)
    async def test_the_present_ones_stay_whether_the_backup_was_public_or_private(self, place):
        public = await nightly_of_other_data(place)
        old = await self.change(place, "old")
        private = await nightly(place, 1)
        present = await self.change(place, "new")
        assert present != old
        for backup in (private, public):
            assert (await place.run("restore", "--force", backup)).exit_code == 0
            assert await self.access(place) == present

    async def test_an_empty_store_gets_those_of_the_backup(self, place, tmp_path):
        access, target = await self.change(place, "old"), Place("private", None, tmp_path / "new machine")
        assert "do it again" in (await target.run("restore", await nightly(place))).stdout
        assert await self.access(target) == access

    @pytest.mark.parametrize("loss", ["damaged", "emptied"])
    async def test_lost_ones_come_from_the_newest_backup_that_can_be_read(self, place, loss):
        public = await nightly_of_other_data(place)
        await self.change(place, "old")
        await nightly(place, 1)
        latest = await self.change(place, "new")
        newest = await nightly(place, 2)
        zero(await nightly(place, 3), 30)
        if loss == "damaged":
            damage(place)
        else:
            DataFolder(place.folder).redis_files.rename(place.folder / "gone")
        assert str(newest) in (await place.run("restore", "--force", public)).stdout
        assert await self.access(place) == latest


@pytest.mark.parametrize("damaged", [False, True], ids=["over good data", "over damaged data"])
async def test_a_restore_keeps_the_bans_voids_and_deletions_that_came_after_its_file(place, damaged):
    async with place.open() as database:
        site = Site(database)
        cheat, gone, lucky, kept = [await site.join(name) for name in ("Cheat", "Oldname", "Lucky", "Kept")]
        races = [await site.race(Run(each, 61_000)) for each in (cheat, gone, lucky, kept)]
        for each in (lucky, kept):
            await site.moderation.make_owner(each.id, owner=True)
    older = await nightly(place)
    async with place.open() as database:
        moderation = Site(database).moderation
        await moderation.ban(cheat.id, banned=True)
        await moderation.delete(gone.id)
        await moderation.void(races[2].id, None, void=True)
        await moderation.make_owner(lucky.id, owner=False)
    await nightly(place, 1)
    if damaged:
        [file] = DataFolder(place.folder).redis_files.glob("*.base.aof")
        zero(file, 30)

    for _ in range(2):  # The second finds them only as something that is still to be done.
        assert "are kept: 3 in all" in (await place.run("restore", older, "--force")).stdout

    async with place.open() as database, running_node(database):
        site = Site(database)
        profiles = await site.players.profiles([cheat.id, gone.id])
        assert (profiles[cheat.id].banned, profiles[cheat.id].deleted) == (True, False)
        assert profiles[gone.id].deleted
        assert await OwnerStore(database, site.players).all() == {kept.id}

        async def is_erased():
            return "Oldname" not in repr(await take_snapshot(database))

        await wait_until(is_erased)
        await site.settle()
        assert [name for name, _ in await site.board()] == ["Kept"]
        await site.moderation.ban(cheat.id, banned=False)
        await site.moderation.redo_after_restore()
        assert (await site.players.profile(cheat.id)).welcome
