"""A server's data directory from outside: filling its disk, and reading what is saved there."""

import asyncio
import contextlib
import resource
import sqlite3

import msgspec
import psutil

from samedeal.storage.database import Unavailable
from samedeal.storage.folder import DataFolder
from samedeal.storage.snapshot import Stream
from tests.support.waiting import wait_until

_ROWS = """
SELECT 0 AS number, content FROM keys WHERE name = :name
UNION ALL SELECT number, content FROM tails WHERE name = :name ORDER BY number
"""


def full_disk(server, room=None):
    """With `room`, the data may grow by that many bytes. Without, not even the log can be written."""
    return files_limited(server, 0 if room is None else data_size(server) + room)


@contextlib.contextmanager
def files_limited(server, size):
    """Has the kernel refuse any write of a server or its Redis beyond `size` bytes into a file."""
    _limit_files(server, size)
    try:
        yield
    finally:
        _limit_files(server, resource.RLIM_INFINITY)


def data_size(server):
    """The size of the file that the server's next save goes to."""
    folder = DataFolder(server.data_dir)
    files = [folder.memory] if folder.memory.exists() else folder.redis_files.glob("*.incr.aof")
    return max(file.stat().st_size for file in files)


def _limit_files(server, size):
    def limit(pid):
        with contextlib.suppress(ProcessLookupError):
            resource.prlimit(pid, resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))

    if server.running:
        limit(server.pid)  # First, since a child that starts from now on inherits it.
        for child in psutil.Process(server.pid).children():
            limit(child.pid)


async def private_redis_of(server):
    def find():
        with contextlib.suppress(psutil.NoSuchProcess):
            children = psutil.Process(server.pid).children()
            return next((child for child in children if child.name().startswith(("redis", "valkey"))), None)

    return await wait_until(find, what="the private Redis to run")


class SavedFile:
    """Reads rooms' logs from `memory.sqlite`, in the way that the checks read them from Redis."""

    def __init__(self, data_dir):
        self.redis = self
        # Read-only, so that rolling back a save that was cut short is left to the server.
        self._uri = f"{DataFolder(data_dir).memory.as_uri()}?mode=ro"

    async def xrange(self, name):
        try:
            rows = await asyncio.to_thread(self._rows, name.encode())
        except sqlite3.OperationalError as error:
            raise Unavailable(str(error)) from error
        streams = [msgspec.msgpack.decode(content, type=Stream) for _, content in rows]
        return [
            (id, dict(zip(fields[::2], fields[1::2], strict=True)))
            for stream in streams
            for id, fields in stream.entries
        ]

    def _rows(self, name):
        with contextlib.closing(sqlite3.connect(self._uri, uri=True)) as file:
            return file.execute(_ROWS, {"name": name}).fetchall()
