"""Manages the backup folder: makes dated backups while the server runs, lists them and deletes old ones."""

import asyncio
import contextlib
import re
import shutil
import time
from collections.abc import Sequence
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Final, NamedTuple

import structlog

from samedeal.errors import SameDealError
from samedeal.storage.backups import DRAFT, make_folder, write_backup
from samedeal.storage.copier import copy_to
from samedeal.storage.database import Database
from samedeal.storage.keys import Key

DAILY: Final = 7
WEEKLY: Final = 4
_ROUTINE: Final = "samedeal"
_TIME: Final = "%Y-%m-%dT%H%M%SZ"
_NAME: Final = re.compile(rf"({_ROUTINE}|before-restore|before-format-\d+)-(.+)\.backup")
_ABANDONED_S: Final = 3600

log = structlog.get_logger()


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
    await copy_to(dated_path(folder, made), database)
    return await asyncio.to_thread(_rotate, folder, made)


def back_up_before_restore(keys: list[Key], folder: Path, now: datetime) -> Path:
    """Adds a backup that is never rotated away, and deletes no other."""
    make_folder(folder)
    path = dated_path(folder, _unused_time(folder, now, "before-restore"), "before-restore")
    write_backup(path, keys, overwrite=False)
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
    for draft in folder.glob(DRAFT + "*"):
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
