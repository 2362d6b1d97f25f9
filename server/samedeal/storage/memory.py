"""Redis imitated inside this process, for a machine that has none, and saved to a file as it changes."""

import asyncio
import contextlib
import sqlite3
from collections.abc import AsyncIterator, Callable
from pathlib import Path
from typing import Any, Final, NamedTuple, TypeVar
from weakref import WeakKeyDictionary

import structlog
from fakeredis import FakeAsyncRedis, FakeRedis, FakeServer
from fakeredis.model import XStream
from redis import exceptions

from samedeal.storage.database import Database, Unavailable
from samedeal.storage.keys import (
    Hash,
    Key,
    List,
    Set,
    SortedSet,
    Stream,
    String,
    entries_in,
    is_worth_keeping,
)
from samedeal.storage.memory_file import read_saved, saved_names, vacuum, write_changes
from samedeal.storage.restoring import write_keys

_SAVE_EVERY: Final = 0.5
_T = TypeVar("_T")

log = structlog.get_logger()


def in_memory() -> Database:
    """A store that is never saved."""
    return Database(_client(FakeServer()), "memory")


@contextlib.asynccontextmanager
async def saved_memory(path: Path, description: str) -> AsyncIterator["SavedMemory"]:
    database, closing = SavedMemory(path, description), asyncio.Event()
    await database.load()
    saving = asyncio.create_task(_keep_saving(database, closing))
    try:
        yield database
    finally:
        closing.set()
        await saving
        await database.aclose()


async def _keep_saving(database: "SavedMemory", closing: asyncio.Event) -> None:
    failing = last = False
    while not last:
        with contextlib.suppress(TimeoutError):
            await asyncio.wait_for(closing.wait(), _SAVE_EVERY)
        last = closing.is_set()
        try:
            await database.save()
        except Unavailable as error:
            if not failing:
                log.error("cannot save the data", path=str(database.path), reason=str(error))
            failing = True
        else:
            failing = False


def _client(server: FakeServer) -> FakeAsyncRedis:
    # Connections cost nothing here, so no caller need wait for one.
    return FakeAsyncRedis(server=server, protocol=2, max_connections=2**31)


class _Extent(NamedTuple):
    """How much of a stream the file has."""

    name: bytes
    length: int
    last_id: bytes


class SavedMemory(Database):
    """Saves only the keys that changed, and of a stream only its new entries, however long it has grown."""

    def __init__(self, path: Path, description: str) -> None:
        server = FakeServer()
        super().__init__(_client(server), description)
        self.path = path
        self._keyspace = server.dbs[0]
        self._blocking: Any = FakeRedis(server=server, protocol=2)
        self._changed: set[bytes] = set()
        self._extents: WeakKeyDictionary[Any, _Extent] = WeakKeyDictionary()
        """By fakeredis's own object, which tells a stream that grew from a new one under the same name."""
        self._writing = asyncio.Lock()

    async def load(self) -> None:
        keys = read_saved(self.path)
        await write_keys(self, keys)
        self._extents.update(self._extents_of(keys))
        self._note_expired(saved_names(self.path))
        # fakeredis calls this to serve WATCH, on every write but XDEL, which we therefore never use alone.
        notify_watch = self._keyspace.notify_watch

        def note_change(key: bytes) -> None:
            if is_worth_keeping(key):
                self._changed.add(key)
            notify_watch(key)

        self._keyspace.notify_watch = note_change  # type: ignore[method-assign]

    async def save(self) -> None:
        """Returns once the file has every change so far. Raises `Unavailable` if the disk refuses."""
        # A caller that gives up must not let the next save overtake this one.
        await asyncio.shield(self._save())

    async def compact(self) -> None:
        self._note_expired(await self._on_file(saved_names))
        await self.save()
        async with self._writing:
            await self._on_file(vacuum)

    def _note_expired(self, saved: set[bytes]) -> None:
        """fakeredis lets keys expire without a word."""
        self._changed |= saved.difference(self._blocking.keys())

    async def _on_file(self, work: Callable[..., _T], *args: object) -> _T:
        try:
            return await asyncio.to_thread(work, self.path, *args)
        except sqlite3.Error as error:
            raise Unavailable(str(error)) from error

    async def _save(self) -> None:
        async with self._writing:
            if not self._changed:
                return
            # The blocking client lets nothing else run meanwhile, so each save is of one instant.
            names, self._changed = self._changed, set()
            tails = {name: tail for name in names if (tail := self._read_tail(name))}
            dropped = names - tails.keys()
            keys = [key for name in dropped if (key := self._read(name))]
            extents = self._extents_of([*keys, *tails.values()])
            try:
                await self._on_file(write_changes, dropped, keys, list(tails.values()))
            except Unavailable:
                self._changed |= names
                raise
            self._extents.update(extents)

    def _extents_of(self, keys: list[Key]) -> dict[Any, _Extent]:
        return {
            stream: _Extent(key.name, len(stream), key.last_id)
            for key in keys
            if isinstance(key, Stream) and (stream := self._stream_at(key.name)) is not None
        }

    def _stream_at(self, name: bytes) -> XStream | None:
        item = self._keyspace.get(name)
        return item.value if item is not None and isinstance(item.value, XStream) else None

    def _read_tail(self, name: bytes) -> Stream | None:
        """The new entries of a stream that has only grown since it was saved."""
        stream = self._stream_at(name)
        if stream is None or (saved := self._extents.get(stream)) is None or saved.name != name:
            return None
        tail = self._read(name, start=b"(" + saved.last_id)
        return tail if isinstance(tail, Stream) and saved.length + len(tail.entries) == len(stream) else None

    def _read(self, name: bytes, start: bytes = b"-") -> Key | None:
        redis = self._blocking
        # A key may expire between these commands. Its time is read first, so it is then saved as expired.
        ttl = None if (pttl := redis.pttl(name)) == -1 else max(pttl, 1)
        match redis.type(name):
            case b"string":
                return String(name, ttl, redis.get(name) or b"")
            case b"list":
                return List(name, ttl, redis.lrange(name, 0, -1))
            case b"set":
                return Set(name, ttl, sorted(redis.smembers(name)))
            case b"hash":
                return Hash(name, ttl, redis.hgetall(name))
            case b"zset":
                return SortedSet(name, ttl, dict(redis.zrange(name, 0, -1, withscores=True)))
            case b"stream":
                with contextlib.suppress(exceptions.ResponseError):
                    entries = entries_in(redis.xrange(name, start))
                    return Stream(name, ttl, entries, redis.xinfo_stream(name)["last-generated-id"])
        return None
