"""Writes and reads backup files, and keeps the folder of dated backups that a server makes as it runs.

A file is gzip around one line that names the format, and then the keys in msgpack.
"""

import asyncio
import contextlib
import errno
import gzip
import json
import os
import re
import shutil
import sys
import tempfile
import time
import zlib
from collections.abc import Iterator, Mapping, Sequence
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Final, NamedTuple

import msgspec
import structlog

from samedeal.errors import SameDealError
from samedeal.storage.database import PREFIX, REDIS_ERRORS, Database
from samedeal.storage.memory_file import copy_file, read_saved
from samedeal.storage.private import PrivateDatabase
from samedeal.storage.remote import connect
from samedeal.storage.requirements import check_space, explain_failure
from samedeal.storage.snapshot import Key, String, take_snapshot
from samedeal.storage.version import FORMAT, FORMAT_KEY, read_stamp

_DRAFT: Final = ".samedeal-"
"""The prefix of the temporary folder in which a backup is written."""
_TITLE: Final = b"Same Deal backup, format "

DAILY: Final = 7
WEEKLY: Final = 4
_ROUTINE: Final = "samedeal"
_TIME: Final = "%Y-%m-%dT%H%M%SZ"
_NAME: Final = re.compile(rf"({_ROUTINE}|before-restore|before-format-\d+)-(.+)\.backup")
_ABANDONED_S: Final = 3600

log = structlog.get_logger()


def check_writable(path: Path, *, overwrite: bool) -> None:
    if path.is_dir():
        raise SameDealError(f"{path} is a directory. Name a file in it.")
    if path.exists() and not (overwrite and path.is_file()):
        advice = "Add --force to overwrite it." if path.is_file() else "Name an ordinary file."
        raise SameDealError(f"{path} already exists. {advice}")


def make_folder(folder: Path) -> None:
    try:
        # The parent may be a data directory that does not exist yet, and that must be private too.
        folder.parent.mkdir(0o700, parents=True, exist_ok=True)
        folder.mkdir(0o700, exist_ok=True)
    except OSError as error:
        reason = "it is not a directory" if isinstance(error, FileExistsError) else error.strerror
        raise SameDealError(f"Cannot use the backup folder {folder}: {reason}.") from error


def write_backup(path: Path, keys: list[Key], *, overwrite: bool, drafts: Path | None = None) -> None:
    """The file appears only once it is on disk and has been read back whole.

    Only its owner can read it: it holds the deals being raced.
    Until then it is in a temporary folder, which is beside it or in `drafts`.
    """
    content = b"%b%d\n%b" % (_TITLE, _format_of(keys), msgspec.msgpack.encode(keys))
    try:
        with tempfile.TemporaryDirectory(prefix=_DRAFT, dir=drafts or path.parent) as folder:
            draft = Path(folder, path.name)
            draft.touch(0o600)
            with draft.open("wb") as file:
                file.write(gzip.compress(content, compresslevel=6))
                file.flush()
                os.fsync(file.fileno())
            if not _reads_back(draft, content):
                raise SameDealError(f"Cannot write {path}: it does not read back as it was written.")
            check_writable(path, overwrite=overwrite)
            draft.replace(path)
        _sync_folder(path.parent)
    except OSError as error:
        raise SameDealError(f"Cannot write {path}: {error.strerror}.") from error


def _format_of(keys: list[Key]) -> int:
    """The data's own format, which may not be ours, so that the release that wrote it can restore it."""
    stamps = (key.value for key in keys if isinstance(key, String) and key.name == FORMAT_KEY.encode())
    # A restore also saves data that we cannot read, such as that of a newer release.
    stamp = next(stamps, b"")
    number = stamp.removesuffix(b"+")
    return int(number) + (number != stamp) if number.isdigit() else FORMAT


def _reads_back(path: Path, content: bytes) -> bool:
    try:
        return gzip.decompress(path.read_bytes()) == content
    except (gzip.BadGzipFile, EOFError, zlib.error):
        return False


def _sync_folder(folder: Path) -> None:
    """Flushes a folder's entries to disk, so that a new backup survives a power cut before old ones go."""
    if sys.platform != "win32":
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        except OSError as error:
            if error.errno != errno.EINVAL:  # Samba and some other mounts cannot sync a folder.
                raise
        finally:
            os.close(descriptor)


def read_backup(path: Path) -> list[Key]:
    """Checks the whole file before it returns any of it."""
    foreign = SameDealError(f"{path} is not a Same Deal backup.")
    try:
        with path.open("rb") as raw, gzip.open(raw) as file:
            if raw.peek(2)[:2] != b"\x1f\x8b" or not (title := file.readline(100)).startswith(_TITLE):
                raise foreign
            body = file.read()
        read_stamp(title.removeprefix(_TITLE).strip(), str(path))
        keys = msgspec.msgpack.decode(body, type=list[Key])
    except (gzip.BadGzipFile, EOFError, zlib.error, msgspec.DecodeError) as error:
        raise SameDealError(f"{path} is damaged or cut short. Nothing was changed.") from error
    except OSError as error:
        raise SameDealError(f"Cannot read {path}: {error.strerror}.") from error
    if not all(key.name.startswith(PREFIX.encode()) for key in keys):
        raise foreign
    return keys


class Backup(NamedTuple):
    made: datetime
    path: Path
    size: int
    permanent: bool
    """Whether it was made before a migration or a restore. Such a backup is never deleted."""


def dated_path(folder: Path, made: datetime, label: str = _ROUTINE) -> Path:
    return folder / f"{label}-{made.astimezone(UTC):{_TIME}}.backup"


async def make_backup(database: Database, folder: Path, now: datetime) -> Backup:
    """Adds a backup that has been read back, and only then rotates. Any failure is a `SameDealError`."""
    await asyncio.to_thread(_prepare, folder)
    made = await asyncio.to_thread(_unused_time, folder, now, _ROUTINE)
    await _copy_to(dated_path(folder, made), database)
    return await asyncio.to_thread(_rotate, folder, made)


async def make_permanent_backup(database: Database, folder: Path, label: str) -> Path:
    """Adds a backup that is never rotated away, and deletes no other. `label` starts its name."""
    keys = await take_snapshot(database)
    make_folder(folder)
    path = dated_path(folder, _unused_time(folder, datetime.now(UTC), label), label)
    await asyncio.to_thread(write_backup, path, keys, overwrite=False)
    return path


def list_backups(folder: Path) -> list[Backup]:
    """The backups in a folder, newest first. Files with other names are ignored."""
    try:
        return sorted(filter(None, map(_parse_backup, folder.iterdir())), reverse=True)
    except FileNotFoundError:
        return []
    except OSError as error:
        raise SameDealError(f"Cannot read the backup folder {folder}: {error.strerror}.") from error


def made_at(path: Path) -> datetime:
    """The time in a backup's name, which survives copying, or else when the file was written."""
    backup = _parse_backup(path)
    return backup.made if backup else datetime.fromtimestamp(path.stat().st_mtime, UTC)


def survivors(times: Sequence[datetime]) -> set[datetime]:
    """The backups to keep: all from the last `DAILY` days that have any, and one from `WEEKLY` more weeks."""
    days = sorted({made.date() for made in times})[-DAILY:]
    last_of_week = {made.isocalendar()[:2]: made for made in sorted(times)}
    weekly = [made for made in last_of_week.values() if made.date() not in days]
    return {*(made for made in times if made.date() in days), *weekly[-WEEKLY:]}


def _unused_time(folder: Path, now: datetime, label: str) -> datetime:
    """Names are exact to the second, and a backup must not overwrite one made in the same second."""
    taken = {backup.path for backup in list_backups(folder)}
    while dated_path(folder, now, label) in taken:
        now += timedelta(seconds=1)
    return now


def _parse_backup(path: Path) -> Backup | None:
    # Another node may be rotating the same folder.
    with contextlib.suppress(ValueError, FileNotFoundError):
        if (name := _NAME.fullmatch(path.name)) and path.is_file():
            made = datetime.strptime(name[2], _TIME).replace(tzinfo=UTC)
            return Backup(made, path, path.stat().st_size, name[1] != _ROUTINE)
    return None


def _prepare(folder: Path) -> None:
    make_folder(folder)
    for draft in folder.glob(_DRAFT + "*"):
        with contextlib.suppress(OSError):
            if time.time() - draft.stat().st_mtime > _ABANDONED_S:
                shutil.rmtree(draft)


def _rotate(folder: Path, now: datetime) -> Backup:
    """Deletes the backups that are no longer needed, and returns the one that was made at `now`."""
    backups = [backup for backup in list_backups(folder) if not backup.permanent]
    # Ignore backups that a wrong clock dated in the future, or they would displace today's.
    past = [backup for backup in backups if backup.made <= now]
    kept = survivors([backup.made for backup in past])
    for backup in past:
        if backup.made not in kept:
            try:
                backup.path.unlink(missing_ok=True)
            except OSError as error:
                log.warning("cannot delete an old backup", path=str(backup.path), reason=error.strerror)
    return past[0]


async def _copy_to(path: Path, database: Database) -> None:
    """Uses a child process, since a thread would compete with the game for the GIL and enlarge the heap."""
    if database.url:
        await _copy_in_child(path, {"url": database.url})
        return
    from samedeal.storage.memory import SavedMemory  # fakeredis is slow to import, and seldom needed.

    if isinstance(database, SavedMemory):
        await _copy_in_child(path, {"saved": str(database.path)})
    else:  # No other process can reach it.
        await asyncio.to_thread(write_backup, path, await take_snapshot(database), overwrite=True)


async def _copy_in_child(path: Path, source: Mapping[str, str]) -> None:
    """The folder for the child's temporary files is ours, since a child that is killed cannot remove it."""
    try:
        drafts = tempfile.mkdtemp(prefix=_DRAFT, dir=path.parent)
    except OSError as error:
        raise SameDealError(f"Cannot write in {path.parent}: {error.strerror}.") from error
    try:
        await _run_copier({"path": str(path), "drafts": drafts, **source})
    finally:
        await asyncio.to_thread(shutil.rmtree, drafts, ignore_errors=True)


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


async def read_live(database: Database, folder: Path) -> list[Key]:
    """A snapshot of data that a server may be using. `folder` is for temporary files."""
    if not isinstance(database, PrivateDatabase) or database.exclusive:
        return await take_snapshot(database)
    with _draft_in(folder) as draft:
        async with database.twin(draft) as url, contextlib.aclosing(await connect(url)) as twin:
            return await take_snapshot(twin)


def read_live_file(path: Path, folder: Path) -> list[Key]:
    """Like `read_live`, for the file of a server that runs without Redis."""
    with _draft_in(folder) as draft:
        check_space(folder, path.stat().st_size)
        copy_file(path, draft / path.name)
        return read_saved(draft / path.name)


@contextlib.contextmanager
def _draft_in(folder: Path) -> Iterator[Path]:
    try:
        with tempfile.TemporaryDirectory(prefix=_DRAFT, dir=folder) as draft:
            yield Path(draft)
    except OSError as error:
        raise SameDealError(f"Cannot write in {folder}: {error.strerror}.") from error


async def _read(url: str, folder: Path) -> list[Key]:
    async with contextlib.aclosing(await connect(url)) as database:
        return await read_live(database, folder)


def _main() -> None:
    task = json.load(sys.stdin)
    path, drafts = Path(task["path"]), Path(task["drafts"])
    try:
        if "url" in task:
            keys = asyncio.run(_read(task["url"], drafts))
        else:
            keys = read_live_file(Path(task["saved"]), drafts)
        write_backup(path, keys, overwrite=True, drafts=drafts)
    except REDIS_ERRORS as error:
        sys.exit(explain_failure(error))
    except SameDealError as error:
        sys.exit(str(error))


if __name__ == "__main__":
    _main()
