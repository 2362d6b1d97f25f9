"""What an operator strikes off. Each change starts a new edition of every projection in the same step."""

from collections.abc import Sequence
from typing import Final

from samedeal.features.accounts import keys
from samedeal.runtime.results import EXCLUDED, STATE
from samedeal.storage.database import Database, Script

_CHANGE: Final = Script("""
if redis.call(ARGV[1], KEYS[2], unpack(ARGV, 2)) == 0 then return 0 end
return redis.call('HINCRBY', KEYS[1], 'edition', 1)
""")

_FORGET: Final = Script("""
local state, struck, player, names, recoveries = unpack(KEYS)
local key, recovery = unpack(redis.call('HMGET', player, 'key', 'recovery'))
if not key then return 0 end
redis.call('HDEL', names, key)
redis.call('HDEL', recoveries, recovery)
redis.call('DEL', player)
redis.call('SADD', struck, ARGV[1])
return redis.call('HINCRBY', state, 'edition', 1)
""")


class ExclusionStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def change(self, exclusions: Sequence[str], *, excluded: bool) -> None:
        """Strikes players or outcomes off, or puts them back."""
        args = ["SADD" if excluded else "SREM", *exclusions]
        await self._database.run(_CHANGE, [STATE, EXCLUDED], args, replicated=True)

    async def forget_identity(self, player: str) -> None:
        """Drops a player's name and secrets, and strikes their id off for good."""
        script_keys = [STATE, EXCLUDED, keys.player(player), keys.NAMES, keys.RECOVERIES]
        await self._database.run(_FORGET, script_keys, [player], replicated=True)

    async def new_generation(self) -> None:
        await self._database.redis.hincrby(STATE, "edition", 1)
