"""Recognising damaged files in the data directory, and moving them aside for a restore."""

import contextlib
import sqlite3
import tempfile
from datetime import UTC, datetime
from pathlib import Path
from typing import Final

from samedeal.errors import SameDealError
from samedeal.storage.folder import DataFolder
from samedeal.storage.memory_file import read_saved

# These SQLite errors are about the disk or the file's permissions, and say nothing about its contents.
_NOT_DAMAGE: Final = tuple(
    f"SQLITE_{name}" for name in ("BUSY", "LOCKED", "CANTOPEN", "IOERR", "FULL", "READONLY", "PERM")
)


class DamagedData(SameDealError):
    """The files in the data directory cannot be loaded, and only a repair or a restore will help."""


def check_memory_file(path: Path) -> None:
    """Also checks the indexes and free pages, whose damage would otherwise first show when a save fails."""
    try:
        with contextlib.closing(sqlite3.connect(path)) as file:
            [(verdict,)] = file.execute("PRAGMA integrity_check(1)")
        if verdict != "ok":
            raise sqlite3.DatabaseError("the file is damaged")
        read_saved(path)
    except (sqlite3.Error, UnicodeDecodeError, SameDealError) as error:
        cause = error.__cause__ or error
        kind = (
            SameDealError if getattr(cause, "sqlite_errorname", "").startswith(_NOT_DAMAGE) else DamagedData
        )
        raise kind(f"Cannot read the saved data in {path}: {' '.join(str(cause).split())}.") from error


def move_aside(folder: DataFolder) -> Path:
    """Moves the data files into a new folder beside them, and returns it. The caller holds the lock."""
    prefix = f"damaged-{datetime.now(UTC):%Y-%m-%d}-"
    aside = Path(tempfile.mkdtemp(prefix=prefix, dir=folder.path))
    for data in (folder.redis_files, folder.memory, folder.memory_moving):
        # The pattern also matches SQLite's journals, which must stay with their file.
        for path in list(folder.path.glob(f"{data.name}*")):
            path.replace(aside / path.name)
    return aside
