"""What the daily deal's page shows besides the winners, who are on a leaderboard."""

from collections.abc import Collection
from typing import Final, NamedTuple

import msgspec

from samedeal.features.daily.model import DailyHistory
from samedeal.race.scoring import Score
from samedeal.runtime.projections import Batch, Copy, Write
from samedeal.runtime.results import RESULTS_PREFIX
from samedeal.storage.database import Store

_DECK: Final = 52

_decode = msgspec.json.Decoder(DailyHistory).decode


class Unfinished(NamedTuple):
    player: str
    best: int
    best_progress: int | None


class _Keys(NamedTuple):
    histories: str
    """A hash from `GAME:PLAYER` to a history."""
    unfinished: str
    """A sorted set, ordered by the text of its rows: see `_unfinished_row`."""
    days: str
    """A hash from `GAME:DEAL` to the day whose deal that was."""


def _keys(copy: Copy) -> _Keys:
    return _Keys(*(f"{RESULTS_PREFIX}{copy}:daily:{name}" for name in ("diaries", "unfinished", "days")))


class DailyStore(Store):
    """A projection of the results: each player's daily history, who did not finish, and each day's deal."""

    name = "daily"

    def keys(self, copy: Copy) -> list[str]:
        return list(_keys(copy))

    async def fold(self, batch: Batch) -> tuple[list[Write], str]:
        keys, writes = _keys(batch.copy), []
        histories: dict[str, DailyHistory] = {}
        for result in batch.results:
            game, day = result.settings.game, result.policy.day
            if day is None:
                continue
            writes.append(Write("HSET", keys.days, [f"{game}:{result.deal}", day]))
            for player, outcome in result.counted(batch.excluded).items():
                field = f"{game}:{player}"
                if field not in histories and not batch.afresh:
                    histories[field] = (await self.histories(player, [game], batch.copy))[game]
                history = histories.get(field, DailyHistory())
                if history.on(day):
                    continue
                histories[field] = history.with_attempt(day, won=outcome.won)
                writes.append(Write("HSET", keys.histories, [field, msgspec.json.encode(histories[field])]))
                if not outcome.won:
                    row = f"{game}:{day} {_unfinished_row(result.score(outcome), result.at, player)}"
                    writes.append(Write("ZADD", keys.unfinished, [0, row]))
        return writes, ""

    async def histories(
        self, player: str, games: Collection[str], copy: Copy = "live"
    ) -> dict[str, DailyHistory]:
        """By game."""
        stored = await self._redis.hmget(_keys(copy).histories, [f"{g}:{player}" for g in games])
        return {g: _decode(each) if each else DailyHistory() for g, each in zip(games, stored, strict=True)}

    async def unfinished(self, game: str, day: str, count: int) -> tuple[int, list[Unfinished]]:
        """How many did not finish, and the `count` who got furthest."""
        redis, that_day = (
            self._redis,
            (_keys("live").unfinished, f"[{game}:{day} ", f"({game}:{day}!"),
        )
        furthest = list(map(_read_row, await redis.zrangebylex(*that_day, 0, count)))
        if furthest and furthest[0].best_progress is None:
            # As in `scoring.sort_keys`, one attempt that was placed by cards makes the whole day go by them.
            rows = map(_read_row, await redis.zrangebylex(*that_day))
            furthest = [row._replace(best_progress=None) for row in sorted(rows, key=lambda row: -row.best)]
        return await redis.zlexcount(*that_day), furthest[:count]

    async def day_of_deal(self, game: str, deal: int) -> str | None:
        day: bytes | None = await self._redis.hget(_keys("live").days, f"{game}:{deal}")
        return None if day is None else day.decode()


def _unfinished_row(score: Score, at: int, player: str) -> str:
    """The best sorts first. Before it come attempts that were placed by cards, with no progress left."""
    left, ms = (0, 0) if score.best_progress is None else (100 - score.best_progress, score.ms)
    return f"{left:03} {ms:09} {_DECK - score.best:02} {at:013} {player}"


def _read_row(row: bytes) -> Unfinished:
    _, left, _, cards_left, _, player = row.split()
    return Unfinished(player.decode(), _DECK - int(cards_left), 100 - int(left) if int(left) else None)
