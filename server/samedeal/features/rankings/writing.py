"""How a projection reads the marks that a copy holds, and replaces them."""

from collections.abc import Collection, Mapping

from samedeal.features.rankings import keys
from samedeal.features.rankings.model import Mark, MarkId, Shelf
from samedeal.features.rankings.store import row_head, row_tail
from samedeal.runtime.projections import Batch, Copy, Write
from samedeal.storage.database import Database


async def held_tails(database: Database, batch: Batch, lines: Collection[MarkId]) -> dict[MarkId, bytes]:
    """Rows' tails as they were stored, since an earlier release wrote a mark with fewer fields."""
    held: dict[MarkId, bytes] = {}
    for shelf in () if batch.afresh else {leaderboard.shelf for leaderboard, _ in lines}:
        wanted = [line for line in lines if line[0].shelf == shelf]
        tails = await database.redis.hmget(keys.marks(batch.copy, shelf), list(map(_field, wanted)))
        held |= {line: tail for line, tail in zip(wanted, tails, strict=True) if tail}
    return held


def mark_writes(
    copy: Copy, shelf: Shelf, held: Mapping[MarkId, bytes], changed: Mapping[MarkId, Mark]
) -> list[Write]:
    remove = Write("ZREM", keys.rows(copy, shelf), [])
    add = Write("ZADD", keys.rows(copy, shelf), [])
    index = Write("HSET", keys.marks(copy, shelf), [])
    for line, mark in changed.items():
        leaderboard = line[0]
        if leaderboard.shelf == shelf:
            head, tail = row_head(leaderboard), row_tail(leaderboard, mark)
            if line in held:
                remove.arguments.append(head + held[line])
            add.arguments.extend((0, head + tail))
            index.arguments.extend((_field(line), tail))
    return [write for write in (remove, add, index) if write.arguments]


def _field(line: MarkId) -> bytes:
    leaderboard, player = line
    return row_head(leaderboard) + player.encode()
