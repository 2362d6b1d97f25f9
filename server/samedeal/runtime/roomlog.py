"""Rooms' logs: one Redis stream each, added to by `append.lua`."""

from collections.abc import Sequence
from importlib import resources
from typing import Any, Final

from samedeal.race.events import Mistimed, encode_event
from samedeal.runtime.appends import Append, Outcome, channel_prefix, keys_and_requests, outcomes_of, room_key
from samedeal.storage.database import Database, Script, Value
from samedeal.storage.timekeeper import TOLERANCE_MS

PAGE: Final = 1000
"""The most entries that one read gives."""

_APPEND: Final = Script(resources.files(__package__).joinpath("append.lua").read_text())
_FUTURE_MS: Final = 4 * TOLERANCE_MS
"""A log that is further ahead than this was written before the server's time was set back."""
# Shifts every entry so that the last is at `now`. If the last is before `seen`, another node has done it.
_MOVE_BACK: Final = Script("""
local log, seen, now, mistimed = KEYS[1], tonumber(ARGV[1]), tonumber(ARGV[2]), ARGV[3]
local entries, ttl = redis.call('XRANGE', log, '-', '+'), redis.call('PTTL', log)
local last = #entries > 0 and tonumber(string.match(entries[#entries][1], '%d+')) or 0
if last < seen then return end
redis.call('DEL', log)
for count, entry in ipairs(entries) do
  local at = math.max(string.match(entry[1], '%d+') - last + now, 0)
  redis.call('XADD', log, string.format('%.0f-%.0f', at, count), unpack(entry[2]))
end
redis.call('XADD', log, string.format('%.0f-%.0f', now, #entries + 1), '*', mistimed)
if ttl > 0 then redis.call('PEXPIRE', log, string.format('%.0f', ttl)) end
""")


class RoomLogs:
    """Reads and appends to room logs for one node."""

    def __init__(self, database: Database, node: str) -> None:
        self.clustered = database.clustered
        self._database = database
        self._timekeeper = database.timekeeper
        self._node = node

    @property
    def mistimed_before(self) -> int:
        return self._timekeeper.adjustment.mistimed_before

    def channel(self, code: str) -> bytes:
        """The channel on which this node gets a room's new entries."""
        return (channel_prefix(code, self.clustered) + self._node).encode()

    async def append(self, appends: Sequence[Append]) -> tuple[int, list[Outcome]]:
        """Gives the time and each outcome. On a cluster, a call takes one room."""
        keys, requests = keys_and_requests(appends, self.clustered)
        timekeeper = self._timekeeper
        estimate = timekeeper.estimate() or await timekeeper.read()
        answer = await self._run(keys, requests, estimate, timekeeper.adjustment.offset)
        # An empty answer means a clock step or a slow call. Retry unchecked, or a slow Redis never passes.
        now, *replies = answer or await self._run(keys, requests, await timekeeper.read(), "")
        outcomes = outcomes_of(appends, now, replies)
        for index, outcome in enumerate(outcomes):
            if outcome.at > now + _FUTURE_MS and await self._move_back(appends[index].code, outcome.at):
                outcomes[index] = Outcome("rewound", [], now, outcome.cursor)
        return now, outcomes

    async def unfollow(self, code: str) -> None:
        await self._database.redis.srem(room_key(code, "followers"), self._node)

    async def _run(self, keys: list[bytes], requests: list[bytes], now: int, offset: int | str) -> list[Any]:
        publish = "SPUBLISH" if self.clustered else "PUBLISH"
        args: list[Value] = [self._node, publish, PAGE, now, offset, TOLERANCE_MS, self._timekeeper.ttl(0)]
        answer: list[Any] = await self._database.run(_APPEND, keys, [*args, *requests], replicated=True)
        return answer

    async def _move_back(self, code: str, at: int) -> bool:
        """Shifts a log that lies in the future back to now. Ids only grow, so its time would stand still."""
        now = await self._timekeeper.read()
        if in_future := at > now + _FUTURE_MS:
            args: list[Value] = [at, now, encode_event(Mistimed())]
            await self._database.run(_MOVE_BACK, [room_key(code, "log")], args, replicated=True)
        return in_future
