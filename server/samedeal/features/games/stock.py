"""Sealed deals that wait for a race, by game and difficulty. They are secrets until their race ends."""

from typing import Final

from samedeal.rules.games import Game
from samedeal.solver.difficulty import Difficulty
from samedeal.storage.database import DISPOSABLE, Database, Script

# A restore must not bring back a deal that has been raced and revealed since.
STOCK: Final = DISPOSABLE

# Run twice, this wastes a deal, which is harmless. Lost in a failover, it would put a raced deal back.
_TAKE: Final = Script("return redis.call('SPOP', KEYS[1])")


class Stock:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def count(self, game: Game, difficulty: Difficulty) -> int:
        return int(await self._database.redis.scard(_shelf(game, difficulty)))

    async def add(self, game: Game, difficulty: Difficulty, number: int) -> None:
        await self._database.redis.sadd(_shelf(game, difficulty), str(number))

    async def take(self, game: Game, difficulty: Difficulty) -> int | None:
        """A deal that nobody else gets, or None if there is none left."""
        number = await self._database.run(_TAKE, [_shelf(game, difficulty)], [], replicated=True)
        return None if number is None else int(number)


def _shelf(game: Game, difficulty: Difficulty) -> str:
    return f"{STOCK}{game.id}:{difficulty}"
