"""Rewrites old entries of a room's log, so that a player's name can be removed from it.

The log is copied a page at a time and then replaced, with every id unchanged. So play continues meanwhile,
and nodes that have the room loaded are not affected.
"""

from collections.abc import AsyncIterator, Collection, Mapping
from typing import Final, NamedTuple

from samedeal.race.events import Event, decode_event, encode_event
from samedeal.runtime.appends import START
from samedeal.runtime.roomlog import PAGE, room_key
from samedeal.storage.database import Script, Store

_FIND: Final = Script("""
local entries = redis.call('XRANGE', KEYS[1], '(' .. ARGV[1], '+', 'COUNT', ARGV[2])
local found = {#entries == tonumber(ARGV[2]) and entries[#entries][1] or ''}
for _, entry in ipairs(entries) do
  for i = 3, #ARGV do
    if string.find(entry[2][2], ARGV[i], 1, true) then
      found[#found + 1] = entry[2][2]
      break
    end
  end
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


class Rewriter(Store):
    """Finds the log entries that mention given players, and replaces them."""

    async def codes(self) -> AsyncIterator[str]:
        """The code of every room that has a log."""
        async for key in self._redis.scan_iter(room_key("*", "log"), 1000):
            yield key.partition(b"{")[2].partition(b"}")[0].decode()

    async def mentions(self, code: str, players: Collection[str]) -> list[Mention]:
        """The entries that hold any of these ids."""
        found, cursor = list[Mention](), START
        while cursor:
            cursor, *rows = await self._database.run(_FIND, [room_key(code, "log")], [cursor, PAGE, *players])
            found += (Mention(stored, decode_event(stored)) for stored in rows)
        return found

    async def rewrite(self, code: str, changes: Mapping[bytes, Event]) -> None:
        """Replaces each entry whose stored bytes are in `changes`. A concurrent rewrite may hide some."""
        keys = [room_key(code, part) for part in ("log", "draft", "checkpoint")]
        pairs = [word for stored, event in changes.items() for word in (stored, encode_event(event))]
        while not await self._database.run(_COPY, keys, [PAGE, *pairs], replicated=True):
            pass
