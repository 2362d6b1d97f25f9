"""What nodes share besides the logs: who is alive, which races need seeing to, and how rooms are found."""

import json
from collections.abc import Iterable, Mapping
from typing import Any, Final

from samedeal.storage.database import PREFIX, Database, Script

NODE_SILENCE_MS: Final = 10_000
"""A node that has not reported for this long is taken for dead."""
LISTING_MS: Final = 60_000

_NODES: Final = PREFIX + "nodes"
_PENDING: Final = PREFIX + "pending"
_OPEN: Final = PREFIX + "open"
_LISTED: Final = 50
_WATCH_KEY_S: Final = 30 * 86400

_ADD_PENDING: Final = Script("return redis.call('ZADD', KEYS[1], ARGV[1], ARGV[2])")
_CLAIM_DUE: Final = Script("""
local due = redis.call('ZRANGEBYSCORE', KEYS[1], '-inf', ARGV[1], 'LIMIT', 0, 50)
for _, race in ipairs(due) do redis.call('ZADD', KEYS[1], ARGV[2], race) end
return due
""")


class Directory:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._redis = database.redis

    async def report(self, node: str, now: int) -> set[str]:
        """Says that `node` is alive, and gives all the nodes that are."""
        pipeline = self._redis.pipeline(transaction=False)
        pipeline.zadd(_NODES, {node: now})
        pipeline.zremrangebyscore(_NODES, "-inf", now - NODE_SILENCE_MS)
        pipeline.zrange(_NODES, 0, -1)
        *_, alive = await pipeline.execute()
        return {name.decode() for name in alive}

    async def add_pending(self, code: str, race: str, due: int) -> None:
        """A race is pending from before its start until it is archived."""
        await self._database.run(_ADD_PENDING, [_PENDING], [due, f"{code}/{race}"], replicated=True)

    async def postpone(self, races: Iterable[tuple[str, str]], due: int) -> None:
        if scores := {f"{code}/{race}": due for code, race in races}:
            await self._redis.zadd(_PENDING, scores)

    async def claim_due(self, now: int, retry_at: int) -> list[tuple[str, str]]:
        """The rooms and races that no node is seeing to. Unless settled, they fall due again."""
        due = await self._database.run(_CLAIM_DUE, [_PENDING], [now, retry_at])
        return [tuple(member.decode().split("/")) for member in due]

    async def remove_pending(self, code: str, race: str) -> None:
        await self._redis.zrem(_PENDING, f"{code}/{race}")

    async def update_listings(self, listings: Mapping[str, Mapping[str, Any] | None], now: int) -> None:
        pipeline = self._redis.pipeline(transaction=False)
        for code, listing in listings.items():
            if listing is None:
                pipeline.zrem(_OPEN, code)
            else:
                pipeline.set(f"{_OPEN}:{code}", json.dumps(listing), px=LISTING_MS)
                pipeline.zadd(_OPEN, {code: now})
        pipeline.zremrangebyscore(_OPEN, "-inf", now - LISTING_MS)
        await pipeline.execute()

    async def open_rooms(self) -> list[Any]:
        pipeline = self._redis.pipeline(transaction=False)
        for code in await self._redis.zrevrange(_OPEN, 0, _LISTED - 1):
            pipeline.get(f"{_OPEN}:{code.decode()}")
        return [json.loads(listing) for listing in await pipeline.execute() if listing]

    async def keep_watch_key(self, key: str, code: str) -> None:
        await self._redis.set(f"{PREFIX}watch:{key}", code, ex=_WATCH_KEY_S)

    async def code_behind(self, key: str) -> str | None:
        code = await self._redis.get(f"{PREFIX}watch:{key}")
        return None if code is None else str(code.decode())
