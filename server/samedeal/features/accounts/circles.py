"""Groups that have races of their own, such as a club. To anyone else, such a race does not exist."""

from collections.abc import Iterable

from samedeal.runtime.results import RESULTS_PREFIX
from samedeal.storage.database import Database


class ScopeStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def admits(self, scope: str | None, player: str | None) -> bool:
        """With no circle, anyone is admitted."""
        if scope is None:
            return True
        return player is not None and bool(await self._database.redis.sismember(scope_key(scope), player))

    async def admitting(self, scopes: Iterable[str], player: str | None) -> list[str]:
        return [scope for scope in scopes if await self.admits(scope, player)]

    async def among(self, scope: str | None, players: Iterable[str]) -> set[str]:
        """Those of the players whom it admits."""
        return set(players) if scope is None else set(players) & await self.members(scope)

    async def exists(self, scope: str) -> bool:
        """A circle ends with its last member."""
        return bool(await self._database.redis.exists(scope_key(scope)))

    async def members(self, scope: str) -> set[str]:
        return set(map(bytes.decode, await self._database.redis.smembers(scope_key(scope))))


def scope_key(scope: str) -> str:
    """A set of players. Its feature changes it in one script with its own keys under `RESULTS_PREFIX`."""
    return f"{RESULTS_PREFIX}circle:{scope}"
