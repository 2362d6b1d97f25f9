"""The backup folder: making a dated backup beside a running server, thinning the old ones, listing them."""

import asyncio
import contextlib
import re
import shutil
import time
from collections.abc import Callable, Hashable, Sequence
from datetime import UTC, date, datetime
from pathlib import Path
from typing import Final, NamedTuple

import structlog

from samedeal.errors import SameDealError
from samedeal.storage.backups import DRAFT, make_folder
from samedeal.storage.copier import copy_to
from samedeal.storage.database import Database

DAILY: Final = 7
WEEKLY: Final = 4
_ROUTINE: Final = "samedeal"
_TIME: Final = "%Y-%m-%dT%H%M%SZ"
_NAME: Final = re.compile(rf"({_ROUTINE}|before-format-\d+)-(.+)\.backup")
_ABANDONED_S: Final = 3600

log = structlog.get_logger()


class Backup(NamedTuple):
    made: datetime
    path: Path
    size: int
    before_migration: bool
    """Such a backup is the way back to an older release, and is never rotated away."""


def dated_path(folder: Path, made: datetime, label: str = _ROUTINE) -> Path:
    return folder / f"{label}-{made.astimezone(UTC):{_TIME}}.backup"


async def make_backup(database: Database, folder: Path, now: datetime) -> Backup:
    """Adds a backup that has been read back, and only then rotates. Any failure is a `SameDealError`."""
    await asyncio.to_thread(_prepare, folder)
    await copy_to(dated_path(folder, now), database)
    return await asyncio.to_thread(_rotate, folder, now)


def list_backups(folder: Path) -> list[Backup]:
    """Newest first. Each was whole when it got its name. Files of other names are not ours to touch."""
    try:
        return sorted(filter(None, map(_described, folder.iterdir())), reverse=True)
    except FileNotFoundError:
        return []
    except OSError as error:
        raise SameDealError(f"Cannot read the backup folder {folder}: {error.strerror}.") from error


def survivors(times: Sequence[datetime]) -> set[datetime]:
    """The last of each of the `DAILY` latest days, and of `WEEKLY` more weeks. Gaps use up no places."""
    daily = _last_of_each(times, lambda day: day)[:DAILY]
    weekly = [made for made in _last_of_each(times, lambda day: day.isocalendar()[:2]) if made not in daily]
    return {*daily, *weekly[:WEEKLY]}


def _last_of_each(times: Sequence[datetime], period: Callable[[date], Hashable]) -> list[datetime]:
    return sorted({period(made.date()): made for made in sorted(times)}.values(), reverse=True)


def _described(path: Path) -> Backup | None:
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
    """Gives the backup that was made at `now`."""
    backups = [backup for backup in list_backups(folder) if not backup.before_migration]
    # What a wrong clock has dated in the future must not push out the backups of today.
    past = [backup for backup in backups if backup.made <= now]
    kept = survivors([backup.made for backup in past])
    for backup in past:
        if backup.made not in kept:
            try:
                backup.path.unlink(missing_ok=True)
            except OSError as error:
                log.warning("cannot delete an old backup", path=str(backup.path), reason=error.strerror)
    return past[0]
