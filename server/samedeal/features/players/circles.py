"""Groups that have races of their own, such as a club. To anyone else, such a race does not exist."""

from collections.abc import Iterable
from typing import Final

from samedeal.runtime.results import LEDGER
from samedeal.storage.database import Database, Script

_CHANGE: Final = Script("return redis.call(ARGV[1], KEYS[1], unpack(ARGV, 2))")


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

    async def members(self, circle: str) -> set[str]:
        return set(map(bytes.decode, await self._database.redis.smembers(circle_key(circle))))

    async def add(self, circle: str, *players: str) -> None:
        await self._database.run(_CHANGE, [circle_key(circle)], ["SADD", *players], replicated=True)

    async def remove(self, circle: str, *players: str) -> None:
        await self._database.run(_CHANGE, [circle_key(circle)], ["SREM", *players], replicated=True)


def circle_key(circle: str) -> str:
    """A set of players. A feature's script may change it together with its own keys under `LEDGER`."""
    return f"{LEDGER}circle:{circle}"
