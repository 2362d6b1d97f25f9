"""The fallback for a machine without Redis: fakeredis in this process, saved to a file before each reply."""

import asyncio
import contextlib
import sqlite3
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from pathlib import Path
from typing import Any, Final, NamedTuple, TypeVar
from weakref import WeakKeyDictionary

import structlog
from fakeredis import FakeAsyncRedis, FakeServer, model
from fakeredis.aioredis import FakeAsyncRedisConnection
from redis import exceptions
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff

from samedeal.storage.database import IDLE_NODES, NODES, ONCE, Database, Unavailable
from samedeal.storage.memory_file import read_all, saved_names, vacuum, write_changes
from samedeal.storage.pacing import give_way
from samedeal.storage.snapshot import (
    Hash,
    Key,
    List,
    Set,
    SortedSet,
    Stream,
    String,
    is_worth_keeping,
    write_keys,
)

_NODES: Final = NODES.encode()
_T = TypeVar("_T")

log = structlog.get_logger()


def in_memory() -> Database:
    """A store that is never saved."""
    return Database(_client(FakeServer()), "memory")


@contextlib.asynccontextmanager
async def saved_memory(path: Path, description: str) -> AsyncIterator["SavedMemory"]:
    database = SavedMemory(path, description)
    await database.load()
    async with contextlib.aclosing(database):
        yield database


def _client(server: FakeServer) -> FakeAsyncRedis:
    # Connections cost nothing here, so no caller need wait for one.
    # Only the caller knows whether a command whose save failed may be sent again.
    return FakeAsyncRedis(server=server, protocol=2, max_connections=2**31, retry=Retry(NoBackoff(), 0))


def _must_be_saved(name: bytes) -> bool:
    return name.startswith(ONCE.encode()) or is_worth_keeping(name)


class _SavingConnection(FakeAsyncRedisConnection):
    """Holds back each reply until the file has everything that the command wrote or could have read."""

    def __init__(self, *, store: "SavedMemory", **options: Any) -> None:
        super().__init__(**options)
        self._store = store

    async def _connect(self) -> None:
        await super()._connect()
        socket: Any = self._sock
        xdel = socket.xdel

        def reported_xdel(key: Any, *ids: bytes) -> Any:
            """XDEL is the one write that fakeredis does not report."""
            key.db.notify_watch(key.key)
            return xdel(key, *ids)

        socket.xdel = reported_xdel

    async def send_packed_command(self, command: Any, check_health: bool = True) -> None:
        # Nothing here waits for a socket, so a task's scripts would all run in one turn of the event loop.
        await give_way()
        # While the disk refuses, no new command runs, so unsaved changes cannot pile up.
        if self._store.failing:
            await self._save()
        await super().send_packed_command(command, check_health)  # fakeredis runs the command here.
        await self._save()

    async def _save(self) -> None:
        try:
            await self._store.save()
        except BaseException as error:
            await self.disconnect(nowait=True)  # Otherwise the next command would get this one's reply.
            if isinstance(error, Unavailable):
                raise exceptions.ConnectionError(str(error)) from error
            raise


class _Extent(NamedTuple):
    """How much of a stream has been saved."""

    name: bytes
    length: int
    last_id: bytes


class SavedMemory(Database):
    """The store for a machine without Redis. It answers a command only once the data is on disk.

    A save writes the keys that changed, and of a stream only its new entries. Commands that run during
    one save share the next. While the disk refuses a save, every command fails as if Redis were down.
    """

    def __init__(self, path: Path, description: str) -> None:
        server = FakeServer()
        super().__init__(_client(server), description)
        pool = self._client.connection_pool
        pool.connection_class = _SavingConnection
        pool.connection_kwargs["store"] = self
        self.path = path
        self.failing = False
        """Whether the last save failed."""
        self._keyspace = server.dbs[0]
        self._changed: set[bytes] = set()
        self._writes = 0
        self._saved_writes = 0
        self._extents: WeakKeyDictionary[Any, _Extent] = WeakKeyDictionary()
        """By fakeredis's stream object, to tell a stream that grew from a new one with the same name."""
        self._saving: asyncio.Task[None] | None = None
        self._writing = asyncio.Lock()

    async def load(self) -> None:
        keys = read_all(self.path)
        await write_keys(self, keys)
        self._extents.update(self._extents_of(keys))
        self._mark_expired(saved_names(self.path))
        # fakeredis calls this on every write, to serve WATCH.
        notify_watch = self._keyspace.notify_watch

        def record_change(key: bytes) -> None:
            if _must_be_saved(key):
                self._changed.add(key)
                # A heartbeat alone causes no save. It is saved with others, to detect a slow clock at start.
                self._writes += key != _NODES
            elif key == IDLE_NODES.encode():
                self._writes += 1  # No other save may come, so save the node's last heartbeat now.
            notify_watch(key)

        self._keyspace.notify_watch = record_change  # type: ignore[method-assign]

    async def save(self) -> None:
        """Returns once the file has every write so far. Raises `Unavailable` if the disk refuses."""
        needed = self._writes
        while self._saved_writes < needed:
            await self._shared_save()

    async def compact(self) -> None:
        self._mark_expired(await self._on_file(saved_names))
        self._writes += 1
        await self.save()
        async with self._writing:
            await self._on_file(vacuum)

    async def aclose(self) -> None:
        # All that can be left to save is expired keys, and writes that nobody was told had succeeded.
        with contextlib.suppress(Unavailable):
            await self._shared_save()
        await super().aclose()

    def _mark_expired(self, saved: set[bytes]) -> None:
        """fakeredis does not report an expiry. The next save deletes these keys' rows."""
        self._keyspace.time = time.time()
        self._changed |= saved.difference(self._keyspace)

    async def _on_file(self, work: Callable[..., _T], *args: object) -> _T:
        try:
            return await asyncio.to_thread(work, self.path, *args)
        except sqlite3.Error as error:
            raise Unavailable(f"the disk refused a write to {self.path}: {error}") from error

    def _shared_save(self) -> Awaitable[None]:
        if self._saving is None or self._saving.done():
            self._saving = asyncio.create_task(self._save())
        # A caller that gives up must not cancel the save for the others.
        return asyncio.shield(self._saving)

    async def _save(self) -> None:
        async with self._writing:
            # Nothing else runs until the keys are read, so each save is of one instant.
            names, writes = set(self._changed), self._writes
            tails = {name: tail for name in names if (tail := self._read_tail(name))}
            dropped = names - tails.keys()
            keys = [key for name in dropped if (key := self._read(name))]
            extents = self._extents_of([*keys, *tails.values()])
            self._changed.clear()
            try:
                if names:
                    await self._on_file(write_changes, dropped, keys, list(tails.values()))
            except BaseException as error:
                self._changed |= names
                was_failing, self.failing = self.failing, True
                if not was_failing:
                    log.error("cannot save the data; play waits until the disk has room", reason=str(error))
                raise
            self._extents.update(extents)
            self._saved_writes, self.failing = writes, False

    def _extents_of(self, keys: list[Key]) -> dict[Any, _Extent]:
        return {
            stream: _Extent(key.name, len(stream), key.last_id)
            for key in keys
            if isinstance(key, Stream) and (stream := self._stream_at(key.name)) is not None
        }

    def _stream_at(self, name: bytes) -> model.XStream | None:
        item = self._keyspace.get(name)
        return item.value if item is not None and isinstance(item.value, model.XStream) else None

    def _read_tail(self, name: bytes) -> Stream | None:
        """The new entries of a stream that has only grown since it was saved."""
        stream = self._stream_at(name)
        if stream is None or (saved := self._extents.get(stream)) is None or saved.name != name:
            return None
        # Entries are only added at the end, so a deletion would have moved the last one that was saved.
        kept = stream._ids[saved.length - 1 : saved.length]
        tail = self._read(name, saved.length) if kept and kept[0].encode() == saved.last_id else None
        return tail if isinstance(tail, Stream) else None

    def _read(self, name: bytes, skip: int = 0) -> Key | None:
        """Copies fakeredis's own objects, since its commands take too long for a large key.

        `skip` is how many of a stream's entries to leave out.
        """
        if (item := self._keyspace.get(name)) is None:
            return None
        ttl = None if item.expireat is None else max(round((item.expireat - time.time()) * 1000), 1)
        match value := item.value:
            case bytes():
                return String(name, ttl, value)
            case list():
                return List(name, ttl, value.copy())
            case model.ExpiringMembersSet():
                return Set(name, ttl, sorted(value))
            case model.Hash():
                return Hash(name, ttl, value.getall())
            case model.ZSet():
                return SortedSet(name, ttl, dict(value.items()))
        entries = [(id.encode(), value._values_dict[id]) for id in value._ids[skip:]]
        return Stream(name, ttl, entries, value.last_id.encode())
