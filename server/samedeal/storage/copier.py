"""Writes a backup in a child process.

A thread would compete with the game for the GIL, and would leave the server's heap enlarged.
"""

import asyncio
import contextlib
import json
import sys
from collections.abc import Mapping
from pathlib import Path

from redis import exceptions

from samedeal.errors import SameDealError
from samedeal.storage.backups import write_backup
from samedeal.storage.database import Database
from samedeal.storage.keys import Key
from samedeal.storage.memory import SavedMemory
from samedeal.storage.memory_file import read_saved
from samedeal.storage.remote import connect
from samedeal.storage.requirements import explain_failure
from samedeal.storage.snapshot import take_snapshot


async def copy_to(path: Path, database: Database) -> None:
    """Backs up all that is stored by now. Any failure is a `SameDealError`."""
    if isinstance(database, SavedMemory):
        await _run_copier({"path": str(path), "saved": str(database.path)})
    elif database.url:
        await _run_copier({"path": str(path), "url": database.url})
    else:  # No other process can reach it.
        await asyncio.to_thread(write_backup, path, await take_snapshot(database), overwrite=True)


async def _run_copier(task: Mapping[str, str]) -> None:
    pipe = asyncio.subprocess.PIPE
    try:
        copier = await asyncio.create_subprocess_exec(
            sys.executable, "-P", "-m", __name__, stdin=pipe, stderr=pipe
        )
    except OSError as error:
        raise SameDealError(f"Cannot start the backup: {error.strerror}.") from error
    try:
        # Not on the command line, where other users could read a URL's password.
        _, stderr = await copier.communicate(json.dumps(task).encode())
    finally:
        with contextlib.suppress(ProcessLookupError):
            copier.kill()
        await copier.wait()
    if copier.returncode:
        last_line = stderr.decode(errors="replace").strip().rpartition("\n")[2]
        raise SameDealError(last_line or f"The backup was cut off, with status {copier.returncode}.")


async def _read(url: str) -> list[Key]:
    async with contextlib.aclosing(await connect(url)) as database:
        return await take_snapshot(database)


def _main() -> None:
    task = json.load(sys.stdin)
    try:
        keys = asyncio.run(_read(task["url"])) if "url" in task else read_saved(Path(task["saved"]))
        write_backup(Path(task["path"]), keys, overwrite=True)
    except (exceptions.RedisError, exceptions.RedisClusterException) as error:
        sys.exit(explain_failure(error))
    except SameDealError as error:
        sys.exit(str(error))


if __name__ == "__main__":
    _main()
