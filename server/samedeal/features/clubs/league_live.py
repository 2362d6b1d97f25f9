"""Each club's table of the races in its room: a projection of the results."""

from collections.abc import Iterator
from typing import NamedTuple

import msgspec

from samedeal.protocol.occasions import ClubRoom
from samedeal.race.results import Outcome
from samedeal.race.scoring import outcome_id
from samedeal.runtime.projections import Batch, Copy, Write
from samedeal.runtime.results import RESULTS_PREFIX
from samedeal.storage.database import Database


class Score(NamedTuple):
    points: int = 0
    played: int = 0
    wins: int = 0


_decode = msgspec.msgpack.Decoder(dict[str, Score]).decode


class LiveTables:
    name = "club-rooms"

    def __init__(self, database: Database) -> None:
        self._database = database

    def keys(self, copy: Copy) -> list[str]:
        """A hash from a club to its players' scores."""
        return [f"{RESULTS_PREFIX}{copy}:club-rooms"]

    async def of(self, club: str, copy: Copy = "live") -> dict[str, Score]:
        held = await self._database.redis.hget(self.keys(copy)[0], club)
        return {} if held is None else _decode(held)

    async def fold(self, batch: Batch) -> tuple[list[Write], str]:
        tables: dict[str, dict[str, Score]] = {}
        for club, outcomes in _races(batch):
            if club not in tables:
                tables[club] = {} if batch.afresh else await self.of(club, batch.copy)
            for player, own in outcomes.items():
                beaten = sum(rival.place > own.place for rival in outcomes.values())
                is_first = all(rival.place >= own.place for rival in outcomes.values())
                points, played, wins = tables[club].get(player, Score())
                tables[club][player] = Score(
                    points + own.won + beaten, played + 1, wins + (own.won and is_first)
                )
        key = self.keys(batch.copy)[0]
        return [
            Write("HSET", key, [club, msgspec.msgpack.encode(table)]) for club, table in tables.items()
        ], ""


def _races(batch: Batch) -> Iterator[tuple[str, dict[str, Outcome]]]:
    """Nobody earns points alone, or against the host's bots."""
    for result in batch.results:
        if isinstance(result.occasion, ClubRoom):
            outcomes = {
                player: outcome
                for player, outcome in result.played.items()
                if not outcome.excused
                and not batch.excluded & {player, outcome_id(result.race, outcome.seat)}
            }
            if len(outcomes) > 1:
                yield result.occasion.club, outcomes
