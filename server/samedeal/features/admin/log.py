"""What owners and the command have done. It holds ids, so a deleted player's name is not kept in it."""

from typing import Final

import msgspec
import structlog

from samedeal.protocol.moderation import ActKind
from samedeal.storage.database import PREFIX, Database, Script

log = structlog.get_logger()

_ACTS: Final = PREFIX + "acts"
_KEPT: Final = 10_000
_NOTE: Final = Script(f"""
if redis.call('LINDEX', KEYS[1], 0) ~= ARGV[1] then redis.call('LPUSH', KEYS[1], ARGV[1]) end
return redis.call('LTRIM', KEYS[1], 0, {_KEPT - 1})
""")


class Act(msgspec.Struct):
    at: int
    kind: ActKind
    by: str | None
    """An owner, or None for the command."""
    player: str | None
    subject: str | None
    """A race, a room, a device or a file."""


class ActLog:
    def __init__(self, database: Database, by: str | None) -> None:
        self._database = database
        self._by = by

    async def note(self, kind: ActKind, player: str | None = None, subject: str | None = None) -> None:
        act = Act(await self._database.now(), kind, self._by, player, subject)
        await self._database.run(_NOTE, [_ACTS], [msgspec.json.encode(act)], replicated=True)
        if self._by is not None:
            log.info("an owner acted", act=kind, owner=self._by, player=player, subject=subject)

    async def latest(self, skip: int = 0, count: int = _KEPT) -> tuple[int, list[Act]]:
        """How many there are, and some of them, newest first."""
        stored = await self._database.redis.lrange(_ACTS, skip, skip + count - 1)
        return await self._database.redis.llen(_ACTS), [msgspec.json.decode(act, type=Act) for act in stored]
