"""Redis imitated inside this process, for a machine that has none, and saved to a file as it changes."""

import asyncio
import contextlib
import sqlite3
import time
from collections.abc import AsyncIterator
from pathlib import Path
from typing import Final

import msgspec
import structlog
from fakeredis import FakeAsyncRedis, FakeRedis, FakeServer

from samedeal.errors import SameDealError
from samedeal.storage.backups import worth_keeping
from samedeal.storage.database import Database
from samedeal.storage.snapshot import READ_KEYS, Key, keys_in, write_keys

_SAVE_EVERY: Final = 0.5
_SCHEMA: Final = "CREATE TABLE IF NOT EXISTS keys (name BLOB PRIMARY KEY, saved_ms INTEGER, content BLOB)"

log = structlog.get_logger()


def in_memory(description: str = "memory", server: FakeServer | None = None) -> Database:
    # Connections cost nothing here, so no caller need wait for one.
    client = FakeAsyncRedis(server=server or FakeServer(), protocol=2, max_connections=2**31)
    return Database(client, description)


@contextlib.asynccontextmanager
async def saved_memory(path: Path, description: str) -> AsyncIterator[Database]:
    server = FakeServer()
    database = in_memory(description, server)
    await write_keys(database, read_saved(path))
    saver = _Saver(server, path)
    saving = asyncio.create_task(saver.keep_saving())
    try:
        yield database
    finally:
        saver.closing.set()
        await saving
        await database.aclose()


def read_saved(path: Path) -> list[Key]:
    """The keys in a saved file, less those that have expired since."""
    try:
        with contextlib.closing(sqlite3.connect(path)) as file:
            file.execute(_SCHEMA)
            rows = file.execute("SELECT saved_ms, content FROM keys ORDER BY name").fetchall()
        decoder = msgspec.msgpack.Decoder(Key)
        keys = [_aged(decoder.decode(content), _now_ms() - saved_ms) for saved_ms, content in rows]
    except (sqlite3.Error, msgspec.DecodeError) as error:
        raise SameDealError(f"Cannot read the saved data in {path}: {error}.") from error
    return [key for key in keys if key.ttl is None or key.ttl > 0]


def _aged(key: Key, ms: int) -> Key:
    return key if key.ttl is None else msgspec.structs.replace(key, ttl=key.ttl - ms)


def _now_ms() -> int:
    return time.time_ns() // 1_000_000


class _Saver:
    """Writes only the keys that changed, so that a save costs the same however long the history is."""

    def __init__(self, server: FakeServer, path: Path) -> None:
        self.closing = asyncio.Event()
        self._path = path
        self._blocking = FakeRedis(server=server, protocol=2)
        self._changed: set[bytes] = set()
        self._failing = False
        # fakeredis calls this to serve WATCH, on every write but XDEL, which we therefore never use alone.
        keyspace = server.dbs[0]
        notify_watch = keyspace.notify_watch

        def note_change(key: bytes) -> None:
            self._changed.add(key)
            notify_watch(key)

        keyspace.notify_watch = note_change  # type: ignore[method-assign]

    async def keep_saving(self) -> None:
        while not self.closing.is_set():
            with contextlib.suppress(TimeoutError):
                await asyncio.wait_for(self.closing.wait(), _SAVE_EVERY)
            await self._save()
        await self._save()

    async def _save(self) -> None:
        if not self._changed:
            return
        # The blocking client lets nothing else run meanwhile, so each save is of one instant.
        names, self._changed = self._changed, set()
        keys = worth_keeping(keys_in(self._blocking.eval(READ_KEYS, len(names), *names)))
        try:
            await asyncio.to_thread(self._write, names, keys)
        except sqlite3.Error as error:
            self._changed |= names
            if not self._failing:
                log.error("cannot save the data", path=str(self._path), reason=str(error))
            self._failing = True
        else:
            self._failing = False

    def _write(self, names: set[bytes], keys: list[Key]) -> None:
        with contextlib.closing(sqlite3.connect(self._path)) as file, file:
            file.executemany("DELETE FROM keys WHERE name = ?", [(name,) for name in names])
            file.executemany(
                "INSERT INTO keys VALUES (?, ?, ?)",
                [(key.name, _now_ms(), msgspec.msgpack.encode(key)) for key in keys],
            )
