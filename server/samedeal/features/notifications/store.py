"""Stores each player's notices, their devices that get pushes, and the pushes that are still to be sent."""

from collections.abc import Iterable, Sequence
from typing import Final

import msgspec

from samedeal.protocol.notices import Notice
from samedeal.storage.database import KEYS_AT_ONCE, PREFIX, Script, Store, Value, confirmed
from samedeal.storage.pacing import batches

KEPT_MS: Final = 30 * 86_400_000
MOST_NEWS: Final = 20

_NOTICES: Final = PREFIX + "{notices}:"
"""One hash tag lets a script store a notice and queue its push together."""
_SIGNING_KEY: Final = _NOTICES + "vapid"
"""The private key that signs pushes. Every subscription is bound to it."""
_OUTBOX: Final = _NOTICES + "outbox"
"""A list of the notices that are still to be pushed, each as a player's id, a space and a `StoredNotice`."""

# These four are followed by a player's id.
_SEEN: Final = _NOTICES + "told:"
"""A sorted set of the keys of the notices that the player has been sent, by time."""
_NEWS: Final = _NOTICES + "news:"
"""A sorted set of each `StoredNotice` that the player has not dismissed, by time."""
_DEVICES: Final = _NOTICES + "devices:"
"""A hash from each of the player's push endpoints to its `PushDevice`."""
_PUSHES: Final = _NOTICES + "pushes:"
"""How many notices have been pushed to the player in the hour since this key was made."""

# KEYS has the outbox, and then three keys for each of the players that end ARGV.
_DELIVER: Final = Script("""
local key, notice, now, kept, ttl, is_news, most = unpack(ARGV, 1, 7)
for i = 1, #ARGV - 7 do
  local seen, news, devices = unpack(KEYS, 3 * i - 1, 3 * i + 1)
  redis.call('ZREMRANGEBYSCORE', seen, '-inf', now - kept)
  if redis.call('ZADD', seen, 'NX', now, key) == 1 then
    redis.call('EXPIRE', seen, ttl)
    if is_news == '1' then
      redis.call('ZADD', news, now, notice)
      redis.call('ZREMRANGEBYRANK', news, 0, -1 - most)
      redis.call('EXPIRE', news, ttl)
    end
    if redis.call('EXISTS', devices) == 1 then redis.call('RPUSH', KEYS[1], ARGV[7 + i] .. ' ' .. notice) end
  end
end
""")
_ADD_DEVICE: Final = Script("""
local endpoint, device, most = unpack(ARGV)
local is_new = redis.call('HEXISTS', KEYS[1], endpoint) == 0
if is_new and redis.call('HLEN', KEYS[1]) >= tonumber(most) then return 0 end
redis.call('HSET', KEYS[1], endpoint, device)
return 1
""")
_COUNT_PUSH: Final = Script("""
local count = redis.call('INCR', KEYS[1])
redis.call('EXPIRE', KEYS[1], 3600, 'NX')
return count
""")


class StoredNotice(msgspec.Struct, frozen=True):
    key: str
    at: int
    notice: Notice


class PushDevice(msgspec.Struct, frozen=True):
    """A browser's push subscription."""

    endpoint: str
    p256dh: str
    auth: str
    site: str
    admitted_as: str | None = None
    """The id under which a private server admitted the browser."""


_decode = msgspec.json.Decoder(StoredNotice).decode


class NoticeStore(Store):
    """Stores the news on each player's home page, and queues notices to be pushed."""

    async def deliver(self, key: str, players: Sequence[str], notice: Notice) -> None:
        """Skips the players who have already had a notice with this key."""
        now = await self._database.now()
        stored = msgspec.json.encode(StoredNotice(key, now, notice))
        ttl = self._database.timekeeper.ttl(KEPT_MS // 1000)
        for batch in batches(players, KEYS_AT_ONCE // 3):
            await self._database.run(
                _DELIVER,
                [_OUTBOX, *(prefix + player for player in batch for prefix in (_SEEN, _NEWS, _DEVICES))],
                [key, stored, now, KEPT_MS, ttl, int(notice.is_news), MOST_NEWS, *batch],
                replicated=True,
            )

    async def news(self, player: str) -> list[StoredNotice]:
        """Newest first."""
        since = await self._database.now() - KEPT_MS
        return list(map(_decode, await self._redis.zrevrangebyscore(_NEWS + player, "+inf", since)))

    async def remove(self, players: Iterable[str], prefix: str) -> None:
        """Removes the news whose key is `prefix`, or begins with it and a colon."""
        for player in players:
            for stored in await self._redis.zrange(_NEWS + player, 0, -1):
                if f"{_decode(stored).key}:".startswith(f"{prefix}:"):
                    await confirmed(self._database, "ZREM", _NEWS + player, stored)

    async def forget(self, player: str) -> None:
        """Deletes the player's notices and devices."""
        for prefix in (_SEEN, _NEWS, _DEVICES, _PUSHES):
            await confirmed(self._database, "DEL", prefix + player)


class PushStore(Store):
    """Stores the devices that get pushes and the key that signs them, and hands out the queued notices."""

    async def signing_key(self) -> str | None:
        stored = await self._redis.get(_SIGNING_KEY)
        return None if stored is None else str(stored, "ascii")

    async def create_signing_key(self, key: str) -> str:
        """Stores the key unless another node was first. Returns the one that is stored."""
        earlier = await confirmed(self._database, "SET", _SIGNING_KEY, key, "NX", "GET")
        return key if earlier is None else str(earlier, "ascii")

    async def add_device(self, player: str, device: PushDevice, most: int) -> bool:
        """False if the player has `most` others."""
        args: list[Value] = [device.endpoint, msgspec.json.encode(device), most]
        return bool(await self._database.run(_ADD_DEVICE, [_DEVICES + player], args, replicated=True))

    async def remove_device(self, player: str, endpoint: str) -> None:
        await confirmed(self._database, "HDEL", _DEVICES + player, endpoint)

    async def devices(self, player: str) -> list[PushDevice]:
        stored = await self._redis.hvals(_DEVICES + player)
        return [msgspec.json.decode(device, type=PushDevice) for device in stored]

    async def take_queued(self, count: int) -> list[tuple[str, StoredNotice]]:
        """Removes the oldest notices from the outbox, and returns each with its player."""
        items = (item.partition(b" ") for item in await self._redis.lpop(_OUTBOX, count) or ())
        return [(player.decode(), _decode(stored)) for player, _, stored in items]

    async def count_push(self, player: str) -> int:
        """Counts one more push, and returns how many the player has had this hour."""
        return int(await self._database.run(_COUNT_PUSH, [_PUSHES + player], []))
