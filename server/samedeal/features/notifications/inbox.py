"""What each player has been told."""

import contextlib
from collections.abc import Iterable, Sequence
from typing import Final

import msgspec

from samedeal.features.notifications import keys
from samedeal.protocol.notices import Notice
from samedeal.storage.database import Database, Script

KEPT_MS: Final = 30 * 86_400_000
MOST_NEWS: Final = 20
_PLAYERS_A_CALL: Final = 50

# After the outbox come three KEYS for each player in ARGV.
_DELIVER: Final = Script("""
local key, letter, now, kept, ttl, is_news, most = unpack(ARGV, 1, 7)
for i = 1, #ARGV - 7 do
  local told, news, devices = unpack(KEYS, 3 * i - 1, 3 * i + 1)
  redis.call('ZREMRANGEBYSCORE', told, '-inf', now - kept)
  if redis.call('ZADD', told, 'NX', now, key) == 1 then
    redis.call('EXPIRE', told, ttl)
    if is_news == '1' then
      redis.call('ZADD', news, now, letter)
      redis.call('ZREMRANGEBYRANK', news, 0, -1 - most)
      redis.call('EXPIRE', news, ttl)
    end
    if redis.call('EXISTS', devices) == 1 then redis.call('RPUSH', KEYS[1], ARGV[7 + i] .. ' ' .. letter) end
  end
end
""")


class Letter(msgspec.Struct, frozen=True):
    """A notice as it is stored."""

    key: str
    at: int
    notice: Notice


def opened(stored: bytes) -> Letter | None:
    """None for a kind of notice that only a newer node knows."""
    with contextlib.suppress(msgspec.ValidationError):
        return msgspec.json.decode(stored, type=Letter)
    return None


class Inboxes:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def deliver(self, key: str, players: Sequence[str], notice: Notice) -> None:
        now = await self._database.now()
        letter = msgspec.json.encode(Letter(key, now, notice))
        ttl = self._database.timekeeper.ttl(KEPT_MS // 1000)
        for start in range(0, len(players), _PLAYERS_A_CALL):
            some = players[start : start + _PLAYERS_A_CALL]
            theirs = [of(player) for player in some for of in (keys.told, keys.news, keys.devices)]
            await self._database.run(
                _DELIVER,
                [keys.OUTBOX, *theirs],
                [key, letter, now, KEPT_MS, ttl, int(notice.is_news), MOST_NEWS, *some],
                replicated=True,
            )

    async def news(self, player: str) -> list[Letter]:
        """Newest first."""
        since = await self._database.now() - KEPT_MS
        stored = await self._database.redis.zrevrangebyscore(keys.news(player), "+inf", since)
        return list(filter(None, map(opened, stored)))

    async def remove(self, players: Iterable[str], prefix: str) -> None:
        """Removes the news whose key is `prefix`, or begins with it and a colon."""
        for news in map(keys.news, players):
            for stored in await self._database.redis.zrange(news, 0, -1):
                if (letter := opened(stored)) and f"{letter.key}:".startswith(f"{prefix}:"):
                    await self._database.redis.zrem(news, stored)

    async def forget(self, player: str) -> None:
        await self._database.redis.delete(
            *(of(player) for of in (keys.told, keys.news, keys.devices, keys.pushes))
        )
