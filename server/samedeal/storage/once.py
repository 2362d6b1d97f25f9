"""Recognises a request that is sent again because its reply was lost."""

import hashlib
from typing import Final

from samedeal.storage.database import ONCE, Database, confirmed

_REMEMBERED_S: Final = 600


class Once:
    """Remembers a request's outcome for ten minutes. `parts` identify it, and only their hash is stored."""

    def __init__(self, database: Database, *parts: str) -> None:
        self._database = database
        self._key = f"{ONCE}{hashlib.sha256(ascii(parts).encode()).hexdigest()}"

    async def earlier(self) -> str | None:
        outcome = await self._database.redis.get(self._key)
        return None if outcome is None else str(outcome, "ascii")

    async def settle(self, outcome: str) -> str:
        """Stores and returns `outcome`, unless an earlier try stored one, which is then returned instead."""
        earlier = await confirmed(self._database, "SET", self._key, outcome, "NX", "GET", "EX", _REMEMBERED_S)
        return outcome if earlier is None else str(earlier, "ascii")
