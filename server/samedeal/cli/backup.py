"""`samedeal backup` and `samedeal restore`."""

import contextlib
from pathlib import Path
from typing import Final

import click

from samedeal.cli.storage import backup_dir_option, check_has_data, run_on_storage, storage_options
from samedeal.errors import SameDealError
from samedeal.features.admin import TO_REDO, exclusions_in, without_former_owners
from samedeal.storage.backups import (
    Backup,
    check_writable,
    list_backups,
    made_at,
    make_permanent_backup,
    read_backup,
    read_live,
    read_live_file,
    write_backup,
)
from samedeal.storage.database import PREFIX, Database
from samedeal.storage.folder import DamagedData, DataFolder, backup_folder
from samedeal.storage.migration import has_running_server
from samedeal.storage.opening import HeldInMemory, open_unchecked
from samedeal.storage.snapshot import Key, holds_data, replace_all
from samedeal.storage.version import claim

_ACCESS_PREFIX: Final = f"{PREFIX}{{door}}:".encode()
"""Starts every key that holds the passphrase or the devices."""
_PASSPHRASE_KEY: Final = _ACCESS_PREFIX + b"lock"
"""Exists once a server has had a passphrase, even if it has been removed since."""


@click.command()
@click.argument("file", type=click.Path(path_type=Path, readable=False))
@click.option("--force", is_flag=True, help="Overwrite FILE if it exists.")
@storage_options
def backup(file: Path, force: bool, redis_url: str | None, data_dir: Path | None) -> None:
    """Copy all the data to FILE.

    The server may be running: the copy is of one instant.
    """
    check_writable(file, overwrite=force)
    check_has_data(redis_url, data_dir)
    keys = run_on_storage(_read(redis_url, data_dir, file.parent))
    write_backup(file, keys, overwrite=force)
    click.echo(f"Saved {len(keys):,} keys to {file} ({file.stat().st_size:,} bytes).")


@click.command()
@click.argument("file", type=click.Path(path_type=Path, readable=False))
@click.option("--force", is_flag=True, help="Replace the data that is there now, after saving a copy of it.")
@storage_options
@backup_dir_option
def restore(
    file: Path, force: bool, redis_url: str | None, data_dir: Path | None, backup_dir: Path | None
) -> None:
    """Put back the data from a backup FILE.

    Stop every server that uses the data first. The present passphrase, devices, bans and deletions are kept.
    """
    keys = read_backup(file)
    try:
        place = run_on_storage(
            _restore(file, keys, redis_url, data_dir, backup_folder(data_dir, backup_dir), force)
        )
    except DamagedData as error:
        raise SameDealError(f"{error} Add --force to move the damaged files aside and restore.") from error
    click.echo(f"Restored {len(keys):,} keys to: {place}.")


async def _read(redis_url: str | None, data_dir: Path | None, folder: Path) -> list[Key]:
    try:
        # Older data is copied as it is, so that an upgrade can start with a backup of a running server.
        async with open_unchecked(redis_url, data_dir, attach=True) as database:
            await claim(database)
            return await read_live(database, folder)
    except HeldInMemory as held:
        return read_live_file(held.saved, folder)


async def _restore(
    file: Path, keys: list[Key], redis_url: str | None, data_dir: Path | None, backups: Path, force: bool
) -> str:
    def report_damage(aside: Path) -> None:
        click.echo(f"The data was damaged. Its files are now in {aside}.")

    damage_marker = None if redis_url else DataFolder(data_dir).restoring
    async with open_unchecked(redis_url, data_dir, on_damage=report_damage if force else None) as database:
        await _refuse_running_server(database)
        damaged = bool(damage_marker and damage_marker.exists())
        related = _related_backups(file, backups, damaged=damaged)
        later = [backup.path for backup in related if backup.made > made_at(file)]
        if await holds_data(database):
            if not force:
                raise SameDealError(
                    "There is Same Deal data there already. Add --force to back it up and replace it."
                )
            later = [await _save_present_data(database, backups)]
            await _refuse_running_server(database)  # One may have started during the backup.
        present_access = set[bytes]()
        if await database.redis.exists(_PASSPHRASE_KEY):
            # These keys are never deleted, so they also outlast a restore that is interrupted.
            present_access = {name async for name in database.redis.scan_iter(_ACCESS_PREFIX + b"*", 1000)}
            access = []
            click.echo("The present passphrase and devices are kept.")
        else:
            access = _last_known_access(file, keys, related, damaged=damaged)
        keys = await _keep_moderation(database, keys, later)
        rest = [key for key in keys if not key.name.startswith(_ACCESS_PREFIX)]
        await replace_all(database, [*access, *rest], keep={*present_access, TO_REDO.encode()})
    if damage_marker:
        damage_marker.unlink(missing_ok=True)
    return database.description


async def _refuse_running_server(database: Database) -> None:
    if await has_running_server(database):
        raise SameDealError(
            f"A server is still running on the data ({database.description}). "
            "Stop every server, then try again. Nothing was changed."
        )


async def _save_present_data(database: Database, backups: Path) -> Path:
    try:
        path = await make_permanent_backup(database, backups, "before-restore")
    except SameDealError as error:
        raise SameDealError(
            f"The present data must be backed up first, so nothing was changed. {error} "
            "Use --backup-dir to name another folder."
        ) from error
    click.echo(f"Saved the present data to {path}.")
    return path


async def _keep_moderation(database: Database, keys: list[Key], later: list[Path]) -> list[Key]:
    """Has the next start repeat the bans, voids and deletions in the first readable one of `later`.

    Returns the keys to restore, without the owners who have been removed since.
    """
    for path in later:
        with contextlib.suppress(SameDealError):
            newer = read_backup(path)
            if since := dict(exclusions_in(newer).items() - exclusions_in(keys).items()):
                await database.redis.hset(TO_REDO, mapping=since)
                click.echo(f"The later bans, voids and deletions in {path} are kept: {len(since):,} in all.")
            return without_former_owners(keys, newer)
    return keys


def _related_backups(file: Path, folder: Path, *, damaged: bool) -> list[Backup]:
    """An empty store and a file from elsewhere may have nothing to do with the backups on this machine."""
    return list_backups(folder) if damaged or file.resolve().parent == folder.resolve() else []


def _last_known_access(file: Path, keys: list[Key], backups: list[Backup], *, damaged: bool) -> list[Key]:
    """The passphrase and devices for a store that has none: from this server's newest backup, or `file`."""
    source, access = file, _access_keys(keys)
    for backup in backups:
        if access and backup.made <= made_at(file):
            break
        with contextlib.suppress(SameDealError):  # The newest may be damaged too.
            if newer := _access_keys(read_backup(backup.path)):
                source, access = backup.path, newer
                break
    if access:
        click.echo(
            f"The passphrase and devices are those in {source}. "
            "If you have changed the passphrase or shut anyone out since then, do it again."
        )
    elif damaged:
        click.echo("No backup has a passphrase. A server that had one will not start without --passphrase.")
    return access


def _access_keys(keys: list[Key]) -> list[Key]:
    # The passphrase is written last, so that a restore that is run again does not keep half of the keys.
    return sorted(
        (key for key in keys if key.name.startswith(_ACCESS_PREFIX)),
        key=lambda key: key.name == _PASSPHRASE_KEY,
    )
