"""Turns each batch of results into the writes that keep the leaderboards in step."""

from collections.abc import Iterator, Mapping
from typing import Final

import msgspec

from samedeal.features.rankings import keys
from samedeal.features.rankings.calendar import read_calendar
from samedeal.features.rankings.careers import Career
from samedeal.features.rankings.model import PERIODS, MarkId, first_day
from samedeal.features.rankings.store import decode_career, mark_in
from samedeal.features.rankings.tally import CareerId, Tallied, Tally
from samedeal.features.rankings.writing import held_tails, mark_writes
from samedeal.runtime.projections import Batch, Copy, Write
from samedeal.storage.database import Database, Value

_MARGIN_MS: Final = 60_000
"""A race that everyone leaves in its countdown ends at its start, which is still to come."""


class LeaderboardProjection:
    """Its memo is the latest day that has a result."""

    name = "leaderboards"

    def __init__(self, database: Database) -> None:
        self._database = database

    def keys(self, copy: Copy) -> list[str]:
        return keys.every(copy)

    async def fold(self, batch: Batch) -> tuple[list[Write], str]:
        calendar = await read_calendar(self._database)
        today = calendar.day_of(await self._database.now() + _MARGIN_MS)
        tally = Tally(batch.results, batch.excluded, calendar)
        held = await held_tails(self._database, batch, tally.lines)
        careers = {} if batch.afresh else await self._careers(batch.copy, tally.careers)
        marks = {line: mark_in(tail) for line, tail in held.items()}
        tallied = tally.onto(batch.memo, marks, careers, today)
        return list(_writes(batch.copy, batch.memo, held, tallied)), tallied.day

    async def _careers(self, copy: Copy, ids: list[CareerId]) -> dict[CareerId, Career]:
        held = await self._database.redis.hmget(keys.careers(copy), list(map(":".join, ids))) if ids else []
        return {id: decode_career(career) for id, career in zip(ids, held, strict=True) if career}


def _writes(copy: Copy, day: str, held: Mapping[MarkId, bytes], tallied: Tallied) -> Iterator[Write]:
    for period in PERIODS:
        if first_day(period, day) != first_day(period, tallied.day):
            yield Write("UNLINK", keys.rows(copy, period), [])
            yield Write("UNLINK", keys.marks(copy, period), [])
        yield from mark_writes(copy, period, held, tallied.marks)
    careers: list[Value] = []
    for id, career in tallied.careers.items():
        careers += [":".join(id), msgspec.msgpack.encode(career)]
    if careers:
        yield Write("HSET", keys.careers(copy), careers)
