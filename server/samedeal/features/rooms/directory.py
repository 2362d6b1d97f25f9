"""How rooms are found: the list of public ones, and watch-only keys."""

from collections.abc import Mapping
from typing import Final

import msgspec

from samedeal.protocol.rooms import Listing
from samedeal.storage.confirmed import confirmed
from samedeal.storage.database import PREFIX, Database

LISTING_MS: Final = 60_000

_OPEN: Final = PREFIX + "open"
_LISTED: Final = 50
_WATCH_KEY_S: Final = 30 * 86400


class RoomDirectory:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._redis = database.redis

    async def update_listings(self, listings: Mapping[str, Listing | None], now: int) -> None:
        pipeline = self._redis.pipeline(transaction=False)
        for code, listing in listings.items():
            if listing is None:
                pipeline.zrem(_OPEN, code)
            else:
                pipeline.set(f"{_OPEN}:{code}", msgspec.json.encode(listing), px=LISTING_MS)
                pipeline.zadd(_OPEN, {code: now})
        pipeline.zremrangebyscore(_OPEN, "-inf", now - LISTING_MS)
        await pipeline.execute()

    async def open_rooms(self) -> list[Listing]:
        pipeline = self._redis.pipeline(transaction=False)
        for code in await self._redis.zrevrange(_OPEN, 0, _LISTED - 1):
            pipeline.get(f"{_OPEN}:{code.decode()}")
        return [msgspec.json.decode(listing, type=Listing) for listing in await pipeline.execute() if listing]

    async def keep_watch_key(self, key: str, code: str) -> None:
        ttl = self._database.timekeeper.ttl(_WATCH_KEY_S)
        await confirmed(self._database, "SET", f"{PREFIX}watch:{key}", code, "EX", ttl)

    async def code_behind(self, key: str) -> str | None:
        code = await self._redis.get(f"{PREFIX}watch:{key}")
        return None if code is None else str(code.decode())
