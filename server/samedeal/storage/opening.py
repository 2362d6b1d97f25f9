"""Opens the data: in an external Redis if one is given, or else in a private Redis, or else in memory."""

import contextlib
import shlex
import shutil
from collections.abc import AsyncIterator, Callable
from pathlib import Path
from typing import Final

from samedeal.errors import SameDealError
from samedeal.storage.backups import list_backups
from samedeal.storage.database import OLDEST_REDIS, REDIS_ERRORS, Database
from samedeal.storage.folder import DamagedData, DataFolder, backup_folder, lock, move_aside
from samedeal.storage.memory_file import check_memory_file, read_saved
from samedeal.storage.migration import migrate
from samedeal.storage.private import find_redis, private_redis, socket_url
from samedeal.storage.remote import connect
from samedeal.storage.requirements import check_durability, check_requirements, missing_right
from samedeal.storage.snapshot import replace_all

_INSTALLERS: Final = {
    "brew": "brew install redis",
    "apt-get": "scripts/run does, and so does apt-get install redis-server from Debian 12 or Ubuntu 24.04",
    "dnf": "sudo dnf install valkey",
    "pacman": "sudo pacman -S valkey",
    "apk": "sudo apk add redis",
}


class HeldInMemory(SameDealError):
    """Another process holds the data in its own memory, where nobody else can reach it."""

    def __init__(self, folder: DataFolder) -> None:
        super().__init__(f"The server using {folder.path} runs without Redis, so it must be stopped first.")
        self.saved = folder.memory


@contextlib.asynccontextmanager
async def open_database(
    url: str | None,
    data_dir: Path | None,
    *,
    replicas: int | None = None,
    attach: bool = False,
    backup_dir: Path | None = None,
    durable: bool = False,
) -> AsyncIterator[Database]:
    """Opens the data in the current format. Older data is first backed up to `backup_dir` and migrated.

    With `attach`, a data directory that a server is using is shared with it instead of refused. With
    `durable`, an external Redis that could lose acknowledged writes is refused.
    """
    async with contextlib.AsyncExitStack() as stack:
        try:
            opening = open_unchecked(url, data_dir, replicas=replicas, attach=attach)
            database = await stack.enter_async_context(opening)
        except DamagedData as error:
            raise DamagedData(f"{error} {_how_to_restore(data_dir, backup_dir)}") from error
        if not url and DataFolder(data_dir).restoring.exists():
            raise SameDealError(
                f"A restore was interrupted ({database.description}). Run `samedeal restore` again."
            )
        try:
            if url:
                await check_requirements(database)
                if durable:
                    await check_durability(database)
            await migrate(database, backup_folder(data_dir, backup_dir))
        except REDIS_ERRORS as error:
            reason = missing_right(error) or f"Cannot use the {database.description}: {error}"
            raise SameDealError(reason) from error
        yield database


@contextlib.asynccontextmanager
async def open_unchecked(
    url: str | None,
    data_dir: Path | None,
    *,
    replicas: int | None = None,
    attach: bool = False,
    on_damage: Callable[[Path], None] | None = None,
) -> AsyncIterator[Database]:
    """Opens a store without checking or migrating its contents. Only a backup or a restore should.

    With `on_damage`, damaged files are moved aside, it is called with their new folder, and the store opens
    empty.
    """
    async with contextlib.AsyncExitStack() as stack:
        if url:
            database = await connect(url, replicas=replicas)
            stack.push_async_callback(database.aclose)
        elif replicas:
            raise SameDealError("Waiting for replicas needs a Redis that has some. Name it with --redis.")
        else:
            folder = DataFolder(data_dir)
            try:
                database = await _open_folder(folder, stack, attach, on_damage)
            except OSError as error:
                reason = "it is not a directory" if isinstance(error, FileExistsError) else error.strerror
                raise SameDealError(f"Cannot use the data directory {folder.path}: {reason}.") from error
        yield database


def _how_to_restore(data_dir: Path | None, backup_dir: Path | None) -> str:
    folder = backup_folder(data_dir, backup_dir)
    backups = list_backups(folder)
    command = ["samedeal", "restore", "--force", str(backups[0].path) if backups else "FILE"]
    for option, path in (("--data-dir", data_dir), ("--backup-dir", backup_dir)):
        if path:
            command += option, str(path.expanduser().absolute())
    if not backups:
        return f"There is no backup in {folder}. If you have one elsewhere, run: {shlex.join(command)}"
    return (
        f"To move the damaged files aside and go back to the newest backup, of "
        f"{backups[0].made:%Y-%m-%d %H:%M} UTC, run: {shlex.join(command)}"
    )


async def _open_folder(
    folder: DataFolder,
    stack: contextlib.AsyncExitStack,
    attach: bool,
    on_damage: Callable[[Path], None] | None,
) -> Database:
    folder.path.mkdir(0o700, parents=True, exist_ok=True)
    # A server that has just been killed holds the lock a moment longer.
    if await lock(stack.enter_context(folder.lock.open("ab")), seconds=0 if attach else 1):
        try:
            database = await _open_locked(folder, stack)
        except DamagedData:
            if on_damage is None:
                raise
            folder.restoring.touch()
            on_damage(move_aside(folder))
            database = await _open_locked(folder, stack)
        database.exclusive = True
        return database
    if not attach:
        raise SameDealError(
            f"The data directory {folder.path} is in use by another Same Deal. Stop it, or give --data-dir."
        )
    if folder.memory.exists():
        raise HeldInMemory(folder)
    return await _connect_private(socket_url(folder), folder, stack)


async def _open_locked(folder: DataFolder, stack: contextlib.AsyncExitStack) -> Database:
    for file in filter(Path.exists, (folder.memory, folder.memory_moving)):
        # Opening the file also rolls back an interrupted save, which SQLite cannot do after a rename.
        check_memory_file(file)
    program = find_redis()
    return await (_open_private(program, folder, stack) if program else _open_memory(folder, stack))


async def _open_private(program: str, folder: DataFolder, stack: contextlib.AsyncExitStack) -> Database:
    if folder.memory.exists():
        if folder.redis_files.exists():
            raise SameDealError(
                f"{folder.path} holds two sets of data, {folder.memory.name} and {folder.redis_files.name}. "
                "Move one of them away."
            )
        # The rename survives a crash, and tells the next start that Redis has only part of the data.
        folder.memory.replace(folder.memory_moving)
    url = await stack.enter_async_context(private_redis(program, folder))
    database = await _connect_private(url, folder, stack)
    if folder.memory_moving.exists():
        await replace_all(database, read_saved(folder.memory_moving))
        folder.memory_moving.replace(folder.memory_moved)
        database.description += f", which has taken over the data from {folder.memory.name}"
    return database


async def _connect_private(url: str, folder: DataFolder, stack: contextlib.AsyncExitStack) -> Database:
    database = await connect(url)
    stack.push_async_callback(database.aclose)
    database.description = f"private Redis in {folder.path}"
    return database


async def _open_memory(folder: DataFolder, stack: contextlib.AsyncExitStack) -> Database:
    from samedeal.storage.memory import saved_memory  # fakeredis is slow to import, and seldom needed.

    command = next((line for tool, line in _INSTALLERS.items() if shutil.which(tool)), None)
    advice = f"install Redis {OLDEST_REDIS} or later" + (f" ({command})" if command else " and give --redis")
    if folder.redis_files.exists() or folder.memory_moving.exists():
        raise SameDealError(f"The data in {folder.path} needs redis-server, which is not on PATH: {advice}.")
    description = f"memory, saved to {folder.memory} before each reply. For more speed, {advice}"
    return await stack.enter_async_context(saved_memory(folder.memory, description))
