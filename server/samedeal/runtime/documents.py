"""Values in Redis that several nodes change, kept consistent by compare-and-set.

The rules for a change are a Python function from the old value to the new one, so no feature needs Lua.
"""

import asyncio
import inspect
from collections.abc import Awaitable, Callable, Iterable
from typing import Final, Generic, TypeVar
from weakref import WeakValueDictionary

import msgspec

from samedeal.storage.confirmed import confirmed
from samedeal.storage.database import Database, Script, Value

_Document = TypeVar("_Document")

# A key that already holds the new value counts as success, because the reply to a first try can be lost.
_COMPARE_AND_SET: Final = Script("""
local before, after, seconds = unpack(ARGV)
local stored = redis.call('GET', KEYS[1]) or ''
if stored ~= before then return stored == after and 1 or 0 end
redis.call('SET', KEYS[1], after)
if seconds ~= '' then redis.call('EXPIRE', KEYS[1], seconds) end
return 1
""")


class Documents(Generic[_Document]):
    """Stores JSON documents of one type, each under `prefix` and its id.

    `expiry` gives the seconds for which a document is kept after a change, or None to keep it for good.
    What `get`, `create` and `update` return has reached the replicas, so a failover cannot take it back.
    """

    def __init__(
        self,
        database: Database,
        prefix: str,
        type: type[_Document],
        expiry: Callable[[_Document], int | None] = lambda document: None,
    ) -> None:
        self._database = database
        self._prefix = prefix
        self._decode = msgspec.json.Decoder(type).decode
        self._expiry = expiry
        # One lock for each document, since all but one of the concurrent updates would have to be retried.
        self._locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    async def get(self, id: str) -> _Document | None:
        stored = await self._read(id)
        return self._decode(stored) if stored else None

    async def get_many(self, ids: Iterable[str]) -> list[_Document]:
        """Reads those that exist, in order. It does not wait for replicas, so use it only for display."""
        pipeline = self._database.redis.pipeline(transaction=False)
        for id in ids:
            pipeline.get(self._prefix + id)
        return [self._decode(stored) for stored in await pipeline.execute() if stored]

    async def create(self, id: str, document: _Document) -> _Document:
        """Stores a document unless its id is taken, and returns the one that is stored."""
        return await self.update(id, lambda stored: document if stored is None else stored)

    async def update(
        self, id: str, change: Callable[[_Document | None], _Document | Awaitable[_Document]]
    ) -> _Document:
        """Stores what `change` makes of the document, which is None if there is none yet.

        `change` is called again with the newer document if another node wrote first. It may raise to refuse.
        """
        async with self._locks.setdefault(id, asyncio.Lock()):
            while True:
                before = await self._read(id)
                changed = change(self._decode(before) if before else None)
                document: _Document = await changed if inspect.isawaitable(changed) else changed
                after = msgspec.json.encode(document)
                seconds = self._expiry(document)
                ttl = "" if seconds is None else self._database.timekeeper.ttl(seconds)
                args: list[Value] = [before, after, ttl]
                if after == before or await self._database.run(
                    _COMPARE_AND_SET, [self._prefix + id], args, replicated=True
                ):
                    return document

    async def delete(self, id: str) -> None:
        await confirmed(self._database, "DEL", self._prefix + id)

    async def _read(self, id: str) -> bytes:
        return await confirmed(self._database, "GET", self._prefix + id) or b""
