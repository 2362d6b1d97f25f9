"""The data directory: its layout, its lock, and moving damaged files aside for a restore."""

import asyncio
import os
import sys
import tempfile
import time
from datetime import UTC, datetime
from pathlib import Path
from typing import IO, Any

import platformdirs

from samedeal.errors import SameDealError

if sys.platform == "win32":
    import msvcrt
else:
    import fcntl


class DamagedData(SameDealError):
    """The files in the data directory cannot be loaded, and only a repair or a restore will help."""


class DataFolder:
    """The paths of the files in a data directory."""

    def __init__(self, path: Path | None) -> None:
        self.path = (path or platformdirs.user_data_path("samedeal", appauthor=False)).expanduser().absolute()
        self.lock = self.path / "lock"
        self.redis_files = self.path / "appendonlydir"
        self.redis_log = self.path / "redis.log"
        self.redis_socket = self.path / "redis.sock"
        self.redis_socket_note = self.path / "redis-socket.txt"
        """Gives the socket's path, while the socket is somewhere else."""
        self.restoring = self.path / "restoring"
        """Exists from when a restore moves damaged files aside until it has replaced them."""
        self.private = self.path / "private"
        """Exists while the server has a passphrase, so that losing the data does not make it public."""
        self.memory = self.path / "memory.sqlite"
        self.memory_moving = self.path / "memory.moving.sqlite"
        self.memory_moved = self.path / "memory.moved.sqlite"

    def has_data(self) -> bool:
        return any(map(os.path.exists, (self.redis_files, self.memory, self.memory_moving)))


def backup_folder(data_dir: Path | None, backup_dir: Path | None) -> Path:
    """`backup_dir` if given, or else `backups` in the data directory, even with an external Redis."""
    return backup_dir.expanduser().absolute() if backup_dir else DataFolder(data_dir).path / "backups"


async def lock(file: IO[Any], seconds: float) -> bool:
    """Takes a lock that lasts until every process that has `file` open has closed it or died."""
    deadline = time.monotonic() + seconds
    while True:
        try:
            if sys.platform == "win32":
                msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)
            else:
                fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except (BlockingIOError, PermissionError):
            if time.monotonic() >= deadline:
                return False
            await asyncio.sleep(0.05)
        else:
            return True


def move_aside(folder: DataFolder) -> Path:
    """Moves the data files into a new folder beside them, and returns it. The caller holds the lock."""
    prefix = f"damaged-{datetime.now(UTC):%Y-%m-%d}-"
    aside = Path(tempfile.mkdtemp(prefix=prefix, dir=folder.path))
    for data in (folder.redis_files, folder.memory, folder.memory_moving):
        # The pattern also matches SQLite's journals, which must stay with their file.
        for path in list(folder.path.glob(f"{data.name}*")):
            path.replace(aside / path.name)
    return aside
