"""Who has begun their attempt at a day's deal, and in which room."""

from collections.abc import Iterable
from typing import Final

from samedeal.race.daily import daily_deal
from samedeal.race.results import Result
from samedeal.runtime.results import ResultStore
from samedeal.storage.database import PREFIX, Database, Script

_KEPT_S: Final = 3 * 86_400

_FIRST_CLAIM: Final = Script("""
redis.call('HSETNX', KEYS[1], ARGV[1], ARGV[2])
redis.call('EXPIRE', KEYS[1], ARGV[3], 'NX')
return redis.call('HGET', KEYS[1], ARGV[1])
""")


class Attempts:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def claim(self, game: str, day: str, player: str, code: str) -> str:
        """The code of the room for a player's only attempt: `code`, if this is their first claim."""
        args = [player, code, str(self._database.timekeeper.ttl(_KEPT_S))]
        held: bytes = await self._database.run(_FIRST_CLAIM, [_key(game, day)], args, replicated=True)
        return held.decode()

    async def claimed(self, game: str, day: str, player: str) -> str | None:
        code: bytes | None = await self._database.redis.hget(_key(game, day), player)
        return None if code is None else code.decode()

    async def any_claimed(self, games_and_days: Iterable[tuple[str, str]]) -> bool:
        return any([await self._database.redis.exists(_key(*each)) for each in games_and_days])

    async def result(self, game: str, day: str, player: str) -> Result | None:
        return await ResultStore(self._database).first_attempt(daily_deal(game, day), player)


def _key(game: str, day: str) -> str:
    return f"{PREFIX}daily:{game}:{day}:claims"
