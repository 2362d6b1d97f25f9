"""Turns each batch of results into the writes that keep the leaderboards in step."""

from collections.abc import Iterator, Mapping

import msgspec

from samedeal.features.leaderboards import keys
from samedeal.features.leaderboards.calendar import read_calendar
from samedeal.features.leaderboards.careers import Career
from samedeal.features.leaderboards.model import PERIODS, Mark, first_day
from samedeal.features.leaderboards.store import decode_career, mark_in, row_head, row_tail
from samedeal.features.leaderboards.tally import CareerId, MarkId, Tallied, Tally
from samedeal.protocol.leaderboards import Period
from samedeal.runtime.projections import Batch, Copy, Write
from samedeal.storage.database import Database, Value


class LeaderboardProjection:
    """Its memo is the latest day that has a result."""

    name = "leaderboards"

    def __init__(self, database: Database) -> None:
        self._database = database

    def keys(self, copy: Copy) -> list[str]:
        return keys.every(copy)

    async def fold(self, batch: Batch) -> tuple[list[Write], str]:
        tally = Tally(batch.results, batch.struck, await read_calendar(self._database))
        held = {} if batch.afresh else await self._marks(batch.copy, tally.lines)
        careers = {} if batch.afresh else await self._careers(batch.copy, tally.careers)
        tallied = tally.onto(batch.memo, held, careers)
        return list(_writes(batch.copy, batch.memo, held, tallied)), tallied.day

    async def _marks(self, copy: Copy, lines: list[MarkId]) -> dict[MarkId, Mark]:
        held: dict[MarkId, Mark] = {}
        for period in PERIODS:
            if wanted := [line for line in lines if line[0].period == period]:
                tails = await self._database.redis.hmget(keys.marks(copy, period), list(map(_field, wanted)))
                held |= {line: mark_in(tail) for line, tail in zip(wanted, tails, strict=True) if tail}
        return held

    async def _careers(self, copy: Copy, ids: list[CareerId]) -> dict[CareerId, Career]:
        held = await self._database.redis.hmget(keys.careers(copy), list(map(":".join, ids))) if ids else []
        return {id: decode_career(career) for id, career in zip(ids, held, strict=True) if career}


def _writes(copy: Copy, day: str, held: Mapping[MarkId, Mark], tallied: Tallied) -> Iterator[Write]:
    for period in PERIODS:
        if first_day(period, day) != first_day(period, tallied.day):
            yield Write("UNLINK", keys.rows(copy, period), [])
            yield Write("UNLINK", keys.marks(copy, period), [])
        yield from (write for write in _mark_writes(copy, period, held, tallied.marks) if write.arguments)
    careers: list[Value] = []
    for id, career in tallied.careers.items():
        careers += [":".join(id), msgspec.msgpack.encode(career)]
    if careers:
        yield Write("HSET", keys.careers(copy), careers)


def _mark_writes(
    copy: Copy, period: Period, held: Mapping[MarkId, Mark], changed: Mapping[MarkId, Mark]
) -> list[Write]:
    remove = Write("ZREM", keys.rows(copy, period), [])
    add = Write("ZADD", keys.rows(copy, period), [])
    index = Write("HSET", keys.marks(copy, period), [])
    for line, mark in changed.items():
        leaderboard = line[0]
        if leaderboard.period == period:
            head, tail = row_head(leaderboard), row_tail(leaderboard, mark)
            if line in held:
                remove.arguments.append(head + row_tail(leaderboard, held[line]))
            add.arguments.extend((0, head + tail))
            index.arguments.extend((_field(line), tail))
    return [remove, add, index]


def _field(line: MarkId) -> bytes:
    leaderboard, player = line
    return row_head(leaderboard) + player.encode()
