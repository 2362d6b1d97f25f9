"""Sealed deals that several rooms race, each under the name that its occasion's policy gives it."""

from collections.abc import Sequence
from typing import Final, NamedTuple

from samedeal.race.occasions import Policy
from samedeal.storage.database import PREFIX, Database, Script

_REVEALED: Final = PREFIX + "revealed"
"""A set of the names of deals whose secrecy was ended by an event."""

_REVEAL: Final = Script("return redis.call('SADD', KEYS[1], ARGV[1])")
_FIRST_STANDS: Final = Script("return redis.call('SET', KEYS[1], ARGV[1], 'NX', 'GET') or ARGV[1]")


class Sealed(NamedTuple):
    number: int
    salt: str


class SharedDeals:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def get(self, name: str) -> Sealed | None:
        """None until somebody has asked to play."""
        held = await self._database.redis.get(_key(name))
        return None if held is None else _read(held)

    async def propose(self, name: str, deal: Sealed) -> Sealed:
        """The first proposal stands, and is what every later one gets back."""
        text = f"{deal.number}:{deal.salt}"
        return _read(await self._database.run(_FIRST_STANDS, [_key(name)], [text], replicated=True))

    async def reveal(self, name: str) -> None:
        """Ends a deal's secrecy for good, whatever its policy's `secret_until`."""
        await self._database.run(_REVEAL, [_REVEALED], [name], replicated=True)

    async def are_secret(self, policies: Sequence[Policy]) -> list[bool]:
        """For each, whether its deal's number, and the moves made on it, must still be kept from everyone."""
        now = await self._database.now() if any(policy.shared_deal for policy in policies) else 0
        names = list({each.shared_deal for each in policies if each.shared_deal and now < each.secret_until})
        revealed = await self._database.redis.smismember(_REVEALED, names) if names else []
        secret = {name for name, is_revealed in zip(names, revealed, strict=True) if not is_revealed}
        return [policy.shared_deal in secret for policy in policies]


def _key(name: str) -> str:
    return f"{PREFIX}{name}:deal"


def _read(held: bytes) -> Sealed:
    number, _, salt = held.decode().partition(":")
    return Sealed(int(number), salt)
