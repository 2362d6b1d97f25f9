"""Groups that have races of their own, such as a club. To anyone else, such a race does not exist."""

from collections.abc import Iterable

from samedeal.runtime.results import LEDGER
from samedeal.storage.database import Database


class Circles:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def admits(self, circle: str | None, player: str | None) -> bool:
        """With no circle, anyone is admitted."""
        if circle is None:
            return True
        return player is not None and bool(await self._database.redis.sismember(circle_key(circle), player))

    async def admitting(self, circles: Iterable[str], player: str | None) -> list[str]:
        return [circle for circle in circles if await self.admits(circle, player)]

    async def among(self, circle: str | None, players: Iterable[str]) -> set[str]:
        """Those of the players whom it admits."""
        return set(players) if circle is None else set(players) & await self.members(circle)

    async def exists(self, circle: str) -> bool:
        """A circle ends with its last member."""
        return bool(await self._database.redis.exists(circle_key(circle)))

    async def members(self, circle: str) -> set[str]:
        return set(map(bytes.decode, await self._database.redis.smembers(circle_key(circle))))


def circle_key(circle: str) -> str:
    """A set of players. Its feature changes it in one script with its own keys under `LEDGER`."""
    return f"{LEDGER}circle:{circle}"
