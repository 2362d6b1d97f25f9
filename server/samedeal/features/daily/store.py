"""What the daily deal's page shows besides the winners, who are on a leaderboard."""

from collections.abc import Collection
from typing import Final, NamedTuple

from samedeal.features.daily.model import DailyHistory
from samedeal.race.scoring import Score
from samedeal.runtime.projections import Batch, Copy, ProjectedHash, Write
from samedeal.runtime.results import RESULTS_PREFIX
from samedeal.storage.database import Database

_DECK: Final = 52


class Unfinished(NamedTuple):
    player: str
    best: int
    best_progress: int | None


class DailyStore:
    """A projection of the results: each player's daily history, who did not finish, and each day's deal."""

    name = "daily"

    def __init__(self, database: Database) -> None:
        self._redis = database.redis
        self._histories = ProjectedHash[tuple[str, str], DailyHistory](
            database, "daily:histories", DailyHistory
        )
        """By game and player."""
        self._days = ProjectedHash[tuple[str, str], str](database, "daily:deals", str)
        """By game and deal, the day whose deal that was."""

    def keys(self, copy: Copy) -> list[str]:
        return [self._histories.key(copy), self._days.key(copy), _unfinished_key(copy)]

    async def fold(self, batch: Batch) -> tuple[list[Write], str]:
        attempts = [(result, day) for result in batch.results if (day := result.policy.day)]
        players = {(result.settings.game, player) for result, _ in attempts for player in result.played}
        histories = await self._histories.in_batch(batch, players)
        writes = self._days.writes(batch.copy, {(it.settings.game, it.deal): day for it, day in attempts})
        for result, day in attempts:
            game = result.settings.game
            for player, outcome in result.counted(batch.excluded).items():
                history = histories.get((game, player), DailyHistory())
                if history.on(day):
                    continue
                histories[game, player] = history.with_attempt(day, won=outcome.won)
                if not outcome.won:
                    row = f"{game}:{day} {_unfinished_row(result.score(outcome), result.at, player)}"
                    writes.append(Write("ZADD", _unfinished_key(batch.copy), [0, row]))
        return writes + self._histories.writes(batch.copy, histories), ""

    async def histories(self, player: str, games: Collection[str]) -> dict[str, DailyHistory]:
        """By game."""
        stored = await self._histories.get([(game, player) for game in games])
        return {game: stored.get((game, player), DailyHistory()) for game in games}

    async def unfinished(self, game: str, day: str, count: int) -> tuple[int, list[Unfinished]]:
        """How many did not finish, and the `count` who got furthest."""
        redis, that_day = self._redis, (_unfinished_key("live"), f"[{game}:{day} ", f"({game}:{day}!")
        furthest = list(map(_read_row, await redis.zrangebylex(*that_day, 0, count)))
        if furthest and furthest[0].best_progress is None:
            # As in `scoring.sort_keys`, one attempt that was placed by cards makes the whole day go by them.
            rows = map(_read_row, await redis.zrangebylex(*that_day))
            furthest = [row._replace(best_progress=None) for row in sorted(rows, key=lambda row: -row.best)]
        return await redis.zlexcount(*that_day), furthest[:count]

    async def day_of_deal(self, game: str, deal: int) -> str | None:
        id = game, str(deal)
        return (await self._days.get([id])).get(id)


def _unfinished_key(copy: Copy) -> str:
    """A sorted set, ordered by the text of its rows: see `_unfinished_row`."""
    return f"{RESULTS_PREFIX}{copy}:daily:unfinished"


def _unfinished_row(score: Score, at: int, player: str) -> str:
    """The best sorts first. Before it come attempts that were placed by cards, with no progress left."""
    left, ms = (0, 0) if score.best_progress is None else (100 - score.best_progress, score.ms)
    return f"{left:03} {ms:09} {_DECK - score.best:02} {at:013} {player}"


def _read_row(row: bytes) -> Unfinished:
    _, left, _, cards_left, _, player = row.split()
    return Unfinished(player.decode(), _DECK - int(cards_left), 100 - int(left) if int(left) else None)
