"""Finished races, kept for good. Each has a key of its own, so a cluster spreads them over its shards."""

import zlib
from collections.abc import Sequence
from itertools import accumulate, pairwise

import msgspec

from samedeal.race.events import Entry, Event
from samedeal.storage.confirmed import confirmed
from samedeal.storage.database import PREFIX, Database

_decode = msgspec.msgpack.Decoder(tuple[list[int], list[Event]]).decode


class ArchiveStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def keep(self, race: str, entries: list[Entry]) -> list[Entry]:
        """Stores a race unless it is there already. Returns what the archive holds."""
        held = await confirmed(self._database, "SET", _key(race), _packed(entries), "NX", "GET")
        return entries if held is None else _unpacked(held)

    async def entries(self, race: str) -> list[Entry] | None:
        held = await self._database.redis.get(_key(race))
        return None if held is None else _unpacked(held)

    async def has(self, race: str) -> bool:
        return bool(await self._database.redis.exists(_key(race)))

    async def erase(self, race: str) -> None:
        await self._database.redis.delete(_key(race))


def _key(race: str) -> str:
    return f"{PREFIX}archive:{race}"


def _packed(entries: Sequence[Entry]) -> bytes:
    # The gaps between times are small numbers, and like compresses best beside like.
    gaps = [later - earlier for earlier, later in pairwise([0, *(entry.at for entry in entries)])]
    return zlib.compress(msgspec.msgpack.encode((gaps, [entry.event for entry in entries])))


def _unpacked(packed: bytes) -> list[Entry]:
    gaps, events = _decode(zlib.decompress(packed))
    return list(map(Entry, accumulate(gaps), events))
