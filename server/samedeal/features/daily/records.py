"""What the daily's page shows besides the winners: one projection of the results, and the ways to read it."""

from collections.abc import Iterable
from typing import Final, NamedTuple

import msgspec

from samedeal.features.daily.diary import Diary
from samedeal.race.scoring import outcome_id
from samedeal.runtime.projections import Batch, Copy, Write
from samedeal.runtime.results import RESULTS_PREFIX
from samedeal.storage.database import Database

_DECK: Final = 52


class Keys(NamedTuple):
    diaries: str
    """A hash from `GAME:PLAYER` to a diary."""
    unfinished: str
    """A sorted set, ordered by the text of its rows: `GAME:DAY CARDS-LEFT TIME PLAYER`."""
    days: str
    """A hash from `GAME:DEAL` to the day whose deal that was."""


def _keys(copy: Copy) -> Keys:
    return Keys(*(f"{RESULTS_PREFIX}{copy}:daily:{name}" for name in Keys._fields))


class DailyRecords:
    name = "daily"

    def __init__(self, database: Database) -> None:
        self._database = database

    def keys(self, copy: Copy) -> list[str]:
        return list(_keys(copy))

    async def fold(self, batch: Batch) -> tuple[list[Write], str]:
        keys, writes = _keys(batch.copy), []
        diaries: dict[str, Diary] = {}
        for result in batch.results:
            game, day = result.settings.game, result.policy.day
            if day is None:
                continue
            writes.append(Write("HSET", keys.days, [f"{game}:{result.deal}", day]))
            for player, outcome in result.played.items():
                if not outcome.by_person or {player, outcome_id(result.race, outcome.seat)} & batch.excluded:
                    continue
                whose = f"{game}:{player}"
                if whose not in diaries:
                    diaries[whose] = Diary() if batch.afresh else (await self._diaries(keys, [whose]))[0]
                if diaries[whose].on(day):
                    continue
                diaries[whose] = diaries[whose].noting(day, won=outcome.won)
                writes.append(Write("HSET", keys.diaries, [whose, msgspec.json.encode(diaries[whose])]))
                if not outcome.won:
                    row = f"{game}:{day} {_DECK - outcome.best:02} {result.at:013} {player}"
                    writes.append(Write("ZADD", keys.unfinished, [0, row]))
        return writes, ""

    async def diaries(self, player: str, games: Iterable[str]) -> list[Diary]:
        return await self._diaries(_keys("live"), [f"{game}:{player}" for game in games])

    async def unfinished(self, game: str, day: str, count: int) -> tuple[int, dict[str, int]]:
        """How many did not finish, and the cards home of those who got furthest, by player."""
        among = _keys("live").unfinished, f"[{game}:{day} ", f"({game}:{day}!"
        rows = await self._database.redis.zrangebylex(*among, 0, count)
        cards = {player.decode(): _DECK - int(left) for _, left, _, player in map(bytes.split, rows)}
        return await self._database.redis.zlexcount(*among), cards

    async def day_of_deal(self, game: str, deal: int) -> str | None:
        day: bytes | None = await self._database.redis.hget(_keys("live").days, f"{game}:{deal}")
        return None if day is None else day.decode()

    async def _diaries(self, keys: Keys, whose: list[str]) -> list[Diary]:
        stored = await self._database.redis.hmget(keys.diaries, whose)
        return [msgspec.json.decode(diary, type=Diary) if diary else Diary() for diary in stored]
