"""Sealed deals that wait for a race, by game and difficulty. They are secrets until their race ends."""

from typing import Final

from samedeal.rules.games import Game
from samedeal.solver.difficulty import Difficulty
from samedeal.store.database import PREFIX, Database

STOCK: Final = PREFIX + "stock:"


class Stock:
    def __init__(self, database: Database) -> None:
        self._redis = database.redis

    async def count(self, game: Game, difficulty: Difficulty) -> int:
        return int(await self._redis.scard(_shelf(game, difficulty)))

    async def add(self, game: Game, difficulty: Difficulty, number: int) -> None:
        await self._redis.sadd(_shelf(game, difficulty), str(number))

    async def take(self, game: Game, difficulty: Difficulty) -> int | None:
        """A deal that nobody else gets, or None if there is none left."""
        number = await self._redis.spop(_shelf(game, difficulty))
        return None if number is None else int(number)


def _shelf(game: Game, difficulty: Difficulty) -> str:
    return f"{STOCK}{game.id}:{difficulty}"
