"""The server's calendar. It lies in Redis, so that every node and every command goes by the same days."""

from typing import Final

import msgspec

from samedeal.race.days import Calendar, Era
from samedeal.storage.database import PREFIX, Database, Script

_KEY: Final = PREFIX + "calendar"
_NOTICE_MS: Final = 60_000
"""Another node may be acting on the calendar as it read it a moment ago."""

_REPLACE: Final = Script("""
if (redis.call('GET', KEYS[1]) or '') == ARGV[1] then redis.call('SET', KEYS[1], ARGV[2]) end
""")


async def read_calendar(database: Database) -> Calendar:
    return _decoded(await database.redis.get(_KEY))


async def adopt_zone(database: Database, zone: str, *, at_once: bool) -> Calendar:
    """`at_once` is for a server on which nobody has played, and which has no past to keep."""
    while True:
        stored = await database.redis.get(_KEY)
        held = _decoded(stored)
        if held.eras[-1].zone == zone:
            return held
        moved = Calendar((Era(zone),)) if at_once else held.moved_to(zone, await database.now() + _NOTICE_MS)
        await database.run(_REPLACE, [_KEY], [stored or "", msgspec.json.encode(moved)], replicated=True)


def _decoded(stored: bytes | None) -> Calendar:
    return msgspec.json.decode(stored, type=Calendar) if stored else Calendar()
