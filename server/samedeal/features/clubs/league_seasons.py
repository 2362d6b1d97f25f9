"""A club's seasons. A table is worked out when it is first read after a change, and then kept."""

from datetime import date, timedelta
from typing import Final

import msgspec
from msgspec.structs import replace

from samedeal.features.clubs.league_table import Table, table_of
from samedeal.features.clubs.model import Club
from samedeal.features.clubs.rounds_model import Ending, counting
from samedeal.features.clubs.rounds_store import RoundStore
from samedeal.features.clubs.store import Roll
from samedeal.runtime.results import STATE, ResultStore
from samedeal.storage.database import DISPOSABLE, Database

_KEPT_S: Final = 30 * 86_400
_decode = msgspec.msgpack.Decoder(Table).decode


class Seasons:
    def __init__(self, database: Database) -> None:
        self._redis = database.redis
        self._rounds = RoundStore(database)
        self._results = ResultStore(database)

    async def endings(self, club: str, season: str) -> list[Ending]:
        """Without the attempts that a void, a ban or a deletion has struck off."""
        endings = await self._rounds.season(club, season)
        excluded = await self._results.excluded(
            s for ending in endings for run in ending.runs for s in run.exclusions
        )
        return [replace(ending, runs=tuple(counting(ending.runs, excluded))) for ending in endings]

    async def table(self, club: Club, season: str, roll: Roll) -> Table:
        """Whoever left before the season was over is not in it."""
        table = await self._table(club.id, season)
        gone = {player for player, left in roll.former.items() if club.season_at(left.since) <= season}
        return replace(table, lines={id: line for id, line in table.lines.items() if id not in gone})

    async def _table(self, club: str, season: str) -> Table:
        before = f"{date.fromisoformat(f'{season}-01') - timedelta(days=1):%Y-%m}"
        # Every strike starts a new edition. It is read first, so a table is never older than its stamp.
        generation = int(await self._redis.hget(STATE, "edition") or 0)
        stamp = b"%d %d %d" % (
            generation,
            *[await self._rounds.length(club, each) for each in (before, season)],
        )
        key = f"{DISPOSABLE}table:{club}:{season}"
        stamped, _, kept = (await self._redis.get(key) or b"").partition(b"\n")
        if stamped == stamp:
            return _decode(kept)
        table = table_of(await self.endings(club, season), await self.endings(club, before))
        if table.rounds:
            await self._redis.set(key, b"%b\n%b" % (stamp, msgspec.msgpack.encode(table)), ex=_KEPT_S)
        return table
