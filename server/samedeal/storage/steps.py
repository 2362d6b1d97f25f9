"""The steps from each format to the next.

A step may be cut off anywhere and run again, so it writes the new before it deletes the old. It spells out
its keys, since the code that uses them moves on.
"""

from collections.abc import Awaitable, Callable, Mapping
from typing import Final

from samedeal.storage.database import Database, Script

_ADD_JOBS: Final = Script("return redis.call('ZADD', KEYS[1], 'NX', unpack(ARGV))")
_REMOVE: Final = Script("return redis.call('ZREM', KEYS[1], unpack(ARGV))")
_NAME_CURSORS: Final = Script("""
for _, copy in ipairs({'live', 'next'}) do
  local cursor = redis.call('HGET', KEYS[1], copy)
  if cursor then
    redis.call('HSET', KEYS[1], 'leaderboards:' .. copy, (string.gsub(cursor, '"day"', '"memo"')))
    redis.call('HDEL', KEYS[1], copy)
    -- A rebuild gives each entry the count of its finishing moves.
    if copy == 'live' then redis.call('HINCRBY', KEYS[1], 'edition', 1) end
  end
end
""")


async def _from_1(database: Database) -> None:
    await _pending_races_become_jobs(database)
    # The leaderboards were the only projection, so their cursors had no name.
    await database.run(_NAME_CURSORS, ["samedeal:{ledger}:state"], [], replicated=True)


async def _pending_races_become_jobs(database: Database) -> None:
    pending, jobs = "samedeal:pending", "samedeal:jobs"  # On a cluster, no script can touch both.
    while races := await database.redis.zrange(pending, 0, 499, withscores=True):
        scored = [word for race, due in races for word in (due, b"race " + race)]
        await database.run(_ADD_JOBS, [jobs], scored, replicated=True)
        await database.run(_REMOVE, [pending], [race for race, _ in races], replicated=True)


STEPS: Final[Mapping[int, Callable[[Database], Awaitable[None]]]] = {1: _from_1}
"""By the format that each starts from."""
