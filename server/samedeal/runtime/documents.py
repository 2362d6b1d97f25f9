"""Values in Redis that several nodes change, kept consistent by compare-and-set.

The rules for a change are a Python function from the old value to the new one, so no feature needs Lua.
"""

import asyncio
import inspect
from collections.abc import Awaitable, Callable, Iterable, Mapping, Set
from typing import Final, Generic, TypeVar, cast
from weakref import WeakValueDictionary

import msgspec

from samedeal.storage.database import Database, Script, Value, confirmed
from samedeal.storage.pacing import give_way

_Document = TypeVar("_Document")

# A key that already holds the new value counts as success, because the reply to a first try can be lost.
# Each key after the first is an index, with three arguments: SADD or SREM, the member, and any size limit.
_COMPARE_AND_SET: Final = Script("""
local before, after, seconds = unpack(ARGV, 1, 3)
local stored = redis.call('GET', KEYS[1]) or ''
if stored ~= before then return stored == after and 'stored' or 'stale' end
for i = 2, #KEYS do
  local most = tonumber(ARGV[3 * i])
  if most and redis.call('SCARD', KEYS[i]) >= most then return 'full' end
end
for i = 2, #KEYS do redis.call(ARGV[3 * i - 2], KEYS[i], ARGV[3 * i - 1]) end
if after == '' then redis.call('DEL', KEYS[1]) else redis.call('SET', KEYS[1], after) end
if seconds ~= '' then redis.call('EXPIRE', KEYS[1], seconds) end
return 'stored'
""")


class IndexFull(Exception):
    """A change was not stored, because it would have taken an index past its limit."""


class Documents(Generic[_Document]):
    """Stores JSON documents of one type, each under `prefix` and its id.

    `expiry` gives the seconds for which a document is kept after a change, or None to keep it for good.
    `indexes` gives the Redis sets that list a document, as pairs of key and member. They change in the same
    step as the document, so their keys must have the hash tag of `prefix`.
    What `get`, `create` and `update` return has reached the replicas, so a failover cannot take it back.
    """

    def __init__(
        self,
        database: Database,
        prefix: str,
        type: type[_Document],
        expiry: Callable[[_Document], int | None] = lambda document: None,
        indexes: Callable[[_Document], Set[tuple[str, str]]] = lambda document: frozenset(),
    ) -> None:
        self._database = database
        self._prefix = prefix
        self._decode = msgspec.json.Decoder(type).decode
        self._expiry = expiry
        self._indexes = indexes
        # One lock for each document, since all but one of the concurrent updates would have to be retried.
        self._locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    async def get(self, id: str) -> _Document | None:
        stored = await self._read(id)
        return self._decode(stored) if stored else None

    async def get_unconfirmed(self, id: str) -> _Document | None:
        """Like `get`, but it does not wait for replicas, so a failover can take back what it returns."""
        return next(iter(await self.get_many([id])), None)

    async def get_many(self, ids: Iterable[str]) -> list[_Document]:
        """Reads those that exist, in order. It does not wait for replicas, so use it only for display."""
        found = await self._database.each("get", (self._prefix + id for id in ids))
        documents = []
        for stored in filter(None, found):
            documents.append(self._decode(stored))
            await give_way()
        return documents

    async def create(self, id: str, document: _Document) -> _Document:
        """Stores a document unless its id is taken, and returns the one that is stored."""
        return await self.update(id, lambda stored: document if stored is None else stored)

    async def update(
        self, id: str, change: Callable[[_Document | None], _Document | Awaitable[_Document]]
    ) -> _Document:
        """Stores what `change` makes of the document, which is None if there is none yet.

        `change` is called again with the newer document if another node wrote first. It may raise to refuse.
        """
        return cast(_Document, await self.update_or_delete(id, change))

    async def update_or_delete(
        self,
        id: str,
        change: Callable[[_Document | None], _Document | Awaitable[_Document | None] | None],
        limits: Mapping[str, int] | None = None,
    ) -> _Document | None:
        """Like `update`, but `change` may return None for no document.

        `limits` gives the most members that an index may have, by its key. Going past one raises `IndexFull`.
        """
        async with self._locks.setdefault(id, asyncio.Lock()):
            while True:
                before = await self._read(id)
                stored = self._decode(before) if before else None
                listed = frozenset() if stored is None else self._indexes(stored)
                changed = change(stored)
                document: _Document | None = await changed if inspect.isawaitable(changed) else changed
                if await self._compare_and_set(id, before, listed, document, limits or {}):
                    return document

    async def delete(self, id: str) -> None:
        """Leaves the document's indexes as they are."""
        await confirmed(self._database, "DEL", self._prefix + id)

    async def _compare_and_set(
        self,
        id: str,
        before: bytes,
        listed: Set[tuple[str, str]],
        document: _Document | None,
        limits: Mapping[str, int],
    ) -> bool:
        after = b"" if document is None else msgspec.json.encode(document)
        if after == before:
            return True
        seconds = None if document is None else self._expiry(document)
        keys = [self._prefix + id]
        args: list[Value] = [before, after, "" if seconds is None else self._database.timekeeper.ttl(seconds)]
        to_list = frozenset() if document is None else self._indexes(document)
        for key, member in listed ^ to_list:
            keys.append(key)
            args += ("SREM", member, "") if (key, member) in listed else ("SADD", member, limits.get(key, ""))
        outcome: bytes = await self._database.run(_COMPARE_AND_SET, keys, args, replicated=True)
        if outcome == b"full":
            raise IndexFull
        return outcome == b"stored"

    async def _read(self, id: str) -> bytes:
        return await confirmed(self._database, "GET", self._prefix + id) or b""
