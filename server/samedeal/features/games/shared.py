"""Sealed deals that several rooms race, each under the name that its occasion's policy gives it."""

from collections.abc import Sequence
from typing import Final, NamedTuple

from samedeal.race.occasions import Policy
from samedeal.storage.confirmed import confirmed
from samedeal.storage.database import PREFIX, Database

_REVEALED: Final = PREFIX + "revealed"
"""A set of the names of deals whose secrecy was ended by an event."""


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
        earlier = await confirmed(self._database, "SET", _key(name), text, "NX", "GET")
        return deal if earlier is None else _read(earlier)

    async def reveal(self, name: str) -> None:
        """Ends a deal's secrecy for good, whatever its policy's `secret_until`."""
        await confirmed(self._database, "SADD", _REVEALED, name)

    async def erase(self, name: str) -> None:
        await self._database.redis.delete(_key(name))
        await self._database.redis.srem(_REVEALED, name)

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
