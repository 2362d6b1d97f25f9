"""Who may open the owner's page, and the link that makes the first of them."""

import hashlib
import secrets
from typing import Final

from samedeal.features.accounts import PlayerStore
from samedeal.storage.database import PREFIX, Database, Script

CLAIM_MINUTES: Final = 30
"""The link is printed, so it must not be of use to whoever reads a log later."""

_OWNERS: Final = PREFIX + "{owners}:players"
_CLAIM: Final = PREFIX + "{owners}:claim"

_ADD: Final = Script("""
local owners, claim = unpack(KEYS)
local player, digest = unpack(ARGV)
if digest and redis.call('GET', claim) ~= digest then return redis.call('SISMEMBER', owners, player) end
redis.call('DEL', claim)
redis.call('SADD', owners, player)
return 1
""")
_REMOVE: Final = Script("return redis.call('SREM', KEYS[1], ARGV[1])")


class OwnerStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def has(self, player: str) -> bool:
        return bool(await self._database.redis.sismember(_OWNERS, player))

    async def all(self) -> set[str]:
        return {id.decode() for id in await self._database.redis.smembers(_OWNERS)}

    async def change(self, player: str, *, owner: bool) -> None:
        await self._database.run(_ADD if owner else _REMOVE, [_OWNERS, _CLAIM], [player], replicated=True)

    async def offer(self) -> str | None:
        """A secret that makes one player an owner, in place of any earlier one. None if there is an owner."""
        profiles = await PlayerStore(self._database).profiles(await self.all())
        if any(profile.welcome for profile in profiles.values()):
            return None
        secret = secrets.token_hex(12)
        await self._database.redis.set(_CLAIM, _digest(secret), ex=CLAIM_MINUTES * 60)
        return secret

    async def claim(self, player: str, secret: str) -> bool:
        args = player, _digest(secret)
        return bool(await self._database.run(_ADD, [_OWNERS, _CLAIM], args, replicated=True))


def _digest(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()
