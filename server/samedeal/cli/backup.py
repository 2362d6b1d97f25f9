"""`samedeal backup` and `samedeal restore`."""

from pathlib import Path

import click

from samedeal.cli.storage import run_on_storage, storage_options
from samedeal.errors import SameDealError
from samedeal.storage.backups import check_writable, read_backup, write_backup
from samedeal.storage.folder import DataFolder
from samedeal.storage.keys import Key
from samedeal.storage.memory_file import read_saved
from samedeal.storage.opening import HeldInMemory, open_unchecked
from samedeal.storage.restoring import holds_data, replace_all
from samedeal.storage.snapshot import take_snapshot
from samedeal.storage.version import claim


@click.command()
@click.argument("file", type=click.Path(path_type=Path, readable=False))
@click.option("--force", is_flag=True, help="Overwrite FILE if it exists.")
@storage_options
def backup(file: Path, force: bool, redis_url: str | None, data_dir: Path | None) -> None:
    """Copy all the data to FILE.

    The server may be running: the copy is of one instant.
    """
    check_writable(file, overwrite=force)
    # A mistyped directory must not give an empty backup that looks like a good one.
    if not redis_url and not (folder := DataFolder(data_dir)).has_data():
        raise SameDealError(f"There is no Same Deal data in {folder.path}.")
    keys = run_on_storage(_read(redis_url, data_dir))
    write_backup(file, keys, overwrite=force)
    click.echo(f"Saved {len(keys):,} keys to {file} ({file.stat().st_size:,} bytes).")


@click.command()
@click.argument("file", type=click.Path(path_type=Path, readable=False))
@click.option("--force", is_flag=True, help="Delete the Same Deal data that is there now.")
@storage_options
def restore(file: Path, force: bool, redis_url: str | None, data_dir: Path | None) -> None:
    """Put back the data from a backup FILE.

    Stop every server that uses the data first.
    """
    keys = read_backup(file)
    place = run_on_storage(_write(keys, redis_url, data_dir, force))
    click.echo(f"Restored {len(keys):,} keys to: {place}.")


async def _read(redis_url: str | None, data_dir: Path | None) -> list[Key]:
    try:
        # Older data is copied as it is, so that an upgrade can start with a backup of a running server.
        async with open_unchecked(redis_url, data_dir, attach=True) as database:
            await claim(database)
            return await take_snapshot(database)
    except HeldInMemory as held:
        return read_saved(held.saved)


async def _write(keys: list[Key], redis_url: str | None, data_dir: Path | None, force: bool) -> str:
    async with open_unchecked(redis_url, data_dir) as database:
        if not force and await holds_data(database):
            raise SameDealError(
                "There is Same Deal data there already. Back it up, then add --force to replace it."
            )
        await replace_all(database, keys)
        return database.description
