"""Recognises a request that is sent again because its reply was lost."""

import hashlib
from typing import Final

from samedeal.storage.confirmed import confirmed
from samedeal.storage.database import ONCE, Database

_REMEMBERED_S: Final = 600


class Once:
    """The outcome of the request that `parts` identify. They may be secret, so only a digest is stored."""

    def __init__(self, database: Database, *parts: str) -> None:
        self._database = database
        self._key = f"{ONCE}{hashlib.sha256(ascii(parts).encode()).hexdigest()}"

    async def earlier(self) -> str | None:
        outcome = await self._database.redis.get(self._key)
        return None if outcome is None else str(outcome, "ascii")

    async def settle(self, outcome: str) -> str:
        """Gives `outcome`, unless an earlier try has one."""
        earlier = await confirmed(self._database, "SET", self._key, outcome, "NX", "GET", "EX", _REMEMBERED_S)
        return outcome if earlier is None else str(earlier, "ascii")
