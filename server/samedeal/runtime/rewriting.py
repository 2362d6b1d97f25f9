"""Rewrites old entries of a room's log, so that a player's name can be removed from it.

An index gives the rooms that name a player, so a rename reads no other log and none of the history.
A log is copied a page at a time and then replaced, with every id unchanged. So play continues meanwhile,
and nodes that have the room loaded are not affected.
"""

from collections.abc import Iterable, Mapping
from typing import Final, NamedTuple

from samedeal.race.events import Event, decode_event, encode_event
from samedeal.runtime.appends import CONTROL, IDLE_ROOM_S, START, Append, room_key
from samedeal.runtime.roomlog import RoomLogs
from samedeal.storage.database import PREFIX, Script, Store, confirmed

_ROOMS_OF: Final = PREFIX + "{mentions}:"
"""With a player's id, a sorted set of the rooms whose logs may name them, by when each was noted."""
_PAGE: Final = 32
"""Entries in one script. The store without Redis runs scripts on the event loop, and slowly."""

_NOTE: Final = Script("for _, key in ipairs(KEYS) do redis.call('ZADD', key, ARGV[1], ARGV[2]) end")

_FIND: Final = Script("""
local entries = redis.call('XRANGE', KEYS[1], '(' .. ARGV[1], '+', 'COUNT', ARGV[2])
local found = {#entries == tonumber(ARGV[2]) and entries[#entries][1] or ''}
for _, entry in ipairs(entries) do
  if string.find(entry[2][2], ARGV[3], 1, true) then found[#found + 1] = entry[2][2] end
end
return found
""")

# Concurrent rewrites of a log share one draft, so that none can restore what another has removed.
_COPY: Final = Script("""
local log, draft, checkpoint = unpack(KEYS)
local changed = {}
for i = 2, #ARGV, 2 do changed[ARGV[i]] = ARGV[i + 1] end
local last = redis.call('XREVRANGE', draft, '+', '-', 'COUNT', 1)[1]
local entries = redis.call('XRANGE', log, last and '(' .. last[1] or '-', '+', 'COUNT', ARGV[1])
for _, entry in ipairs(entries) do
  redis.call('XADD', draft, entry[1], entry[2][1], changed[entry[2][2]] or entry[2][2])
end
redis.call('PEXPIRE', draft, 60000)
if #entries == tonumber(ARGV[1]) then return 0 end
local ttl = redis.call('PTTL', log)
if ttl == -2 then
  redis.call('DEL', draft)
else
  redis.call('RENAME', draft, log)
  if ttl == -1 then redis.call('PERSIST', log) else redis.call('PEXPIRE', log, ttl) end
end
redis.call('DEL', checkpoint)
return 1
""")


class Mention(NamedTuple):
    stored: bytes
    event: Event


class MentionIndex(Store):
    """Lists the rooms whose logs name a player, as a member, a ghost or in the chat."""

    async def note(self, code: str, players: Iterable[str]) -> None:
        """Call this before the names are appended, so that no crash leaves one that a rename misses."""
        keys = [_ROOMS_OF + player for player in players]
        await self._database.run(_NOTE, keys, [await self._database.now(), code], replicated=True)

    async def rooms_of(self, player: str) -> list[str]:
        """Newest first."""
        return [code.decode() for code in await self._redis.zrevrange(_ROOMS_OF + player, 0, -1)]

    async def forget(self, player: str) -> None:
        await confirmed(self._database, "DEL", _ROOMS_OF + player)

    async def drop_expired(self) -> None:
        """Unlists the rooms that have expired. One that was noted more recently may be about to open."""
        before = await self._database.now() - IDLE_ROOM_S * 1000
        async for key in self._redis.scan_iter(_ROOMS_OF + "*", 500):
            codes = await self._redis.zrangebyscore(key, "-inf", before)
            exist = await self._database.each("exists", (room_key(code.decode(), "log") for code in codes))
            if expired := [code for code, exists in zip(codes, exist, strict=True) if not exists]:
                await self._redis.zrem(key, *expired)


class Rewriter(Store):
    """Finds the entries of a log that mention a player, and replaces them."""

    async def mentions(self, code: str, player: str) -> list[Mention]:
        found, cursor = list[Mention](), START
        while cursor:
            cursor, *rows = await self._database.run(_FIND, [room_key(code, "log")], [cursor, _PAGE, player])
            found += (Mention(stored, decode_event(stored)) for stored in rows)
        return found

    async def append(self, code: str, event: Event) -> None:
        """Appends an event that is valid in any state of the room, without the cost of loading the room."""
        # Under an id that is no node's, so that the entry is published to this node too.
        logs, status = RoomLogs(self._database, "rewriter"), "behind"
        while status == "behind" and (last := await self._redis.xrevrange(room_key(code, "log"), count=1)):
            _, [outcome] = await logs.append([Append(code, last[0][0], [(CONTROL, event)], [], None, None)])
            status = outcome.status
        await logs.unfollow(code)

    async def rewrite(self, code: str, changes: Mapping[bytes, Event]) -> None:
        """Replaces each entry whose stored bytes are in `changes`. A concurrent rewrite may hide some."""
        keys = [room_key(code, part) for part in ("log", "draft", "checkpoint")]
        pairs = [word for stored, event in changes.items() for word in (stored, encode_event(event))]
        while not await self._database.run(_COPY, keys, [_PAGE, *pairs], replicated=True):
            pass
