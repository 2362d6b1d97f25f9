"""Computes a value once for everyone who asks, as when a whole room opens the same replay."""

import asyncio
import hashlib
import math
from collections import OrderedDict
from collections.abc import Awaitable, Callable, Hashable
from contextlib import suppress
from functools import partial
from time import monotonic
from typing import Generic, NamedTuple, TypeVar

import msgspec

from samedeal.storage.database import DISPOSABLE, UNAVAILABLE, Database

_Key = TypeVar("_Key", bound=Hashable)
_Value = TypeVar("_Value")


class _Entry(NamedTuple, Generic[_Value]):
    value: asyncio.Future[_Value]
    expires: float


class Cache(Generic[_Key, _Value]):
    """Keeps the `size` most recently used values in this process, each for at most `seconds`.

    Callers that ask while a value is being computed share that computation. A failure is not kept.
    """

    def __init__(self, size: int, seconds: float = math.inf) -> None:
        self._size = size
        self._seconds = seconds
        self._entries: OrderedDict[_Key, _Entry[_Value]] = OrderedDict()

    async def get(self, key: _Key, compute: Callable[[], Awaitable[_Value]]) -> _Value:
        """Only the first caller's `compute` is called, so an error that it raises at once is theirs alone."""
        entry = self._entries.get(key)
        if entry is None or (entry.value.done() and entry.expires <= monotonic()):
            entry = self._entries[key] = _Entry(asyncio.ensure_future(compute()), monotonic() + self._seconds)
            entry.value.add_done_callback(partial(self._drop_if_failed, key))
        self._entries.move_to_end(key)
        if len(self._entries) > self._size:
            self._entries.popitem(last=False)
        # The shield keeps the computation going for the others when one caller is cancelled.
        return await asyncio.shield(entry.value)

    def _drop_if_failed(self, key: _Key, value: asyncio.Future[_Value]) -> None:
        if value.cancelled() or value.exception():
            self._entries.pop(key, None)


class StoredCache(Generic[_Value]):
    """A `Cache` that also keeps its values in Redis, for the other nodes and for after a restart.

    Its keys are disposable, so no backup holds them. A key must name everything that its value depends on,
    because nothing is ever invalidated.
    """

    def __init__(self, database: Database, name: str, type: type[_Value], *, size: int, seconds: int) -> None:
        self._redis = database.redis
        self._prefix = f"{DISPOSABLE}cache:{name}:"
        self._decode = msgspec.msgpack.Decoder(type).decode
        self._seconds = seconds
        self._local = Cache[str, _Value](size, seconds)

    async def get(self, key: str, compute: Callable[[], Awaitable[_Value]]) -> _Value:
        return await self._local.get(key, partial(self._load_or_compute, key, compute))

    async def _load_or_compute(self, key: str, compute: Callable[[], Awaitable[_Value]]) -> _Value:
        name = self._prefix + hashlib.sha256(key.encode()).hexdigest()
        if (stored := await self._redis.get(name)) is not None:
            return self._decode(stored)
        value = await compute()
        # A full or read-only Redis must not cost the caller a value that is already computed.
        with suppress(*UNAVAILABLE):
            await self._redis.set(name, msgspec.msgpack.encode(value), ex=self._seconds)
        return value
