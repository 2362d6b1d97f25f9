"""Deletes the keys whose `Timekeeper.ttl` has run out, which Redis would do at any jump of the clock."""

from typing import Final

from samedeal.storage.database import PREFIX, Database, Script
from samedeal.storage.timekeeper import TOLERANCE_MS, TTL_MARGIN_S

_PAGE: Final = 500

# A TTL means nothing while the wall clock differs from the server's time, which is ARGV[1].
_DELETE: Final = Script(f"""
local time = redis.call('TIME')
if math.abs(time[1] * 1000 + time[2] / 1000 - ARGV[1]) > {TOLERANCE_MS} then return end
local ttl = redis.call('TTL', KEYS[1])
if ttl > {TTL_MARGIN_S // 2} and ttl <= {TTL_MARGIN_S} then redis.call('UNLINK', KEYS[1]) end
""")


async def delete_expired(database: Database) -> None:
    names = [name async for name in database.redis.scan_iter(PREFIX + "*", _PAGE)]
    for start in range(0, len(names), _PAGE):
        page, pipeline = names[start : start + _PAGE], database.redis.pipeline(transaction=False)
        for name in page:
            pipeline.ttl(name)
        for name, ttl in zip(page, await pipeline.execute(), strict=True):
            if TTL_MARGIN_S // 2 < ttl <= TTL_MARGIN_S:
                await database.run(_DELETE, [name], [await database.timekeeper.read()])
