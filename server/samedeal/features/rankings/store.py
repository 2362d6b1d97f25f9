"""Where the leaderboards, the players' figures and the server's calendar are kept in Redis.

All the leaderboards of a partition share one sorted set, which is ordered by the text of its rows:

    trigon/fastest///0 00083120 1798176000000 ["k3x…",83120,…]

A row's head names the leaderboard. Its tail has a score with the best lowest, a time to break ties, and the
entry. So a page or a rank takes a few logarithmic steps, and a rebuild swaps the same few keys however many
leaderboards there are.
"""

from collections.abc import Collection, Mapping
from typing import Final, NamedTuple

import msgspec

from samedeal.features.rankings.model import (
    Career,
    CareerId,
    Entry,
    EntryId,
    Leaderboard,
    Partition,
)
from samedeal.features.rankings.stats import Attempts, Rivals, Stats, StatsId
from samedeal.race.days import Calendar, Era
from samedeal.race.scoring import places
from samedeal.runtime.documents import Documents
from samedeal.runtime.projections import Batch, Copy, ProjectedHash, Write
from samedeal.runtime.results import RESULTS_PREFIX
from samedeal.storage.database import PREFIX, Database, Script

_TOP_SCORE: Final = 10**7
_ZONE_NOTICE_MS: Final = 60_000
"""A new time zone starts no sooner than this, because another node may just have read the old calendar."""

# Returns a leaderboard's size, a page of its rows, the rank of the first of them, and one player's rank,
# position and row.
_READ_PAGE: Final = Script("""
local rows, tails = unpack(KEYS)
local board, player, skip, count = ARGV[1], ARGV[2], tonumber(ARGV[3]), tonumber(ARGV[4])
local function rank(row)
  return 1 + redis.call('ZLEXCOUNT', rows, '[' .. board, '(' .. string.match(row, '^%S+ %d+'))
end
local first = redis.call('ZLEXCOUNT', rows, '-', '(' .. board)
local total = redis.call('ZLEXCOUNT', rows, '[' .. board, '(' .. board .. '~')
local page, own = {}, {}
count = math.min(count, total - skip)
if count > 0 then
  page = redis.call('ZRANGE', rows, first + skip, first + skip + count - 1)
end
local tail = redis.call('HGET', tails, board .. player)
if tail then
  own = {rank(board .. tail), redis.call('ZRANK', rows, board .. tail) - first, board .. tail}
end
return {total, page, page[1] and rank(page[1]) or 0, own}
""")

_decode_entry = msgspec.json.Decoder(Entry).decode


class StatsStore:
    """Holds the totals of each player's timed games. Only the projection's steps write them."""

    def __init__(self, database: Database) -> None:
        self.stats = ProjectedHash[StatsId, Stats](database, "stats", Stats)
        self.rivals = ProjectedHash[StatsId, Rivals](database, "rivals", Rivals)
        self.attempts = ProjectedHash[tuple[str], Attempts](database, "latest-attempts", Attempts)


def rows_key(copy: Copy, partition: Partition) -> str:
    return f"{RESULTS_PREFIX}{copy}:rows:{partition}"


def tails_key(copy: Copy, partition: Partition) -> str:
    """A hash from a row's head and a player to the tail of that player's row."""
    return f"{RESULTS_PREFIX}{copy}:marks:{partition}"


class RankedEntry(NamedTuple):
    rank: int
    """Equal scores share a rank."""
    position: int
    """How many rows come before this one."""
    entry: Entry


class Page(NamedTuple):
    total: int
    entries: list[RankedEntry]
    own: RankedEntry | None


class LeaderboardStore:
    """Reads leaderboards and careers. Only a projection's step writes them, with `entry_writes`."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self.careers = ProjectedHash[CareerId, Career](database, "careers", Career)

    async def page(self, leaderboard: Leaderboard, skip: int, count: int, player: str | None) -> Page:
        """Part of a leaderboard, and `player`'s entry wherever that is."""
        total, rows, first_rank, own = await self._database.run(
            _READ_PAGE,
            [rows_key("live", leaderboard.partition), tails_key("live", leaderboard.partition)],
            [_head(leaderboard), player or "", skip, count],
        )
        entries = list(map(_entry_in, rows))
        on_page = places([(_order(leaderboard, entry),) for entry in entries])
        # Those who lead the page may be tied with rows on the page before.
        ranked = [
            RankedEntry(first_rank if place == 1 else skip + place, position, entry)
            for position, (place, entry) in enumerate(zip(on_page, entries, strict=True), skip)
        ]
        return Page(total, ranked, RankedEntry(own[0], own[1], _entry_in(own[2])) if own else None)

    async def entries(self, batch: Batch, ids: Collection[EntryId]) -> dict[EntryId, Entry]:
        """Those of the entries that are in the copy which `batch` is added to."""
        found: dict[EntryId, Entry] = {}
        for partition in () if batch.afresh else {leaderboard.partition for leaderboard, _ in ids}:
            wanted = [id for id in ids if id[0].partition == partition]
            key, fields = tails_key(batch.copy, partition), list(map(_field, wanted))
            tails = await self._database.redis.hmget(key, fields)
            found |= {id: _entry_in(tail) for id, tail in zip(wanted, tails, strict=True) if tail}
        return found


def entry_writes(
    copy: Copy, partition: Partition, before: Mapping[EntryId, Entry], changed: Mapping[EntryId, Entry]
) -> list[Write]:
    """The writes that put one partition's changed entries in the place of those from before."""
    remove = Write("ZREM", rows_key(copy, partition), [])
    add = Write("ZADD", rows_key(copy, partition), [])
    index = Write("HSET", tails_key(copy, partition), [])
    for id, entry in changed.items():
        leaderboard = id[0]
        if leaderboard.partition == partition:
            head, tail = _head(leaderboard), _tail(leaderboard, entry)
            if id in before:
                remove.arguments.append(head + _tail(leaderboard, before[id]))
            add.arguments.extend((0, head + tail))
            index.arguments.extend((_field(id), tail))
    return [write for write in (remove, add, index) if write.arguments]


def _head(leaderboard: Leaderboard) -> bytes:
    game, measure, _, which, difficulty, without_undo = leaderboard
    return f"{game}/{measure}/{which}/{difficulty or ''}/{without_undo:d} ".encode()


def _tail(leaderboard: Leaderboard, entry: Entry) -> bytes:
    return b"%08d %013d %b" % (_order(leaderboard, entry), entry.at, msgspec.json.encode(entry))


def _order(leaderboard: Leaderboard, entry: Entry) -> int:
    """The score as a number that is never negative, and is lowest for the best."""
    if leaderboard.measure in ("wins", "rating"):
        return _TOP_SCORE - entry.score
    return _TOP_SCORE + entry.score if leaderboard.measure == "par" else entry.score


def _field(id: EntryId) -> bytes:
    leaderboard, player = id
    return _head(leaderboard) + player.encode()


def _entry_in(row_or_tail: bytes) -> Entry:
    return _decode_entry(row_or_tail[row_or_tail.index(b"[") :])


class CalendarStore:
    """Keeps the server's time zones in Redis, so that every node and command agrees on when a day ends."""

    _ID: Final = "calendar"

    def __init__(self, database: Database) -> None:
        self._database = database
        self._documents = Documents(database, PREFIX, Calendar)

    async def get(self) -> Calendar:
        return await self._documents.get_unconfirmed(self._ID) or Calendar()

    async def zone(self) -> str:
        """The time zone that the server was last started with, or UTC."""
        return (await self.get()).eras[-1].zone

    async def today(self) -> str:
        return (await self.get()).day_of(await self._database.now())

    async def set_zone(self, zone: str, *, at_once: bool) -> Calendar:
        """`at_once` is for a server on which nobody has played, so that no past day needs the old zone."""

        async def change(stored: Calendar | None) -> Calendar:
            calendar = stored or Calendar()
            if calendar.eras[-1].zone == zone:
                return calendar
            if at_once:
                return Calendar((Era(zone),))
            return calendar.moved_to(zone, await self._database.now() + _ZONE_NOTICE_MS)

        calendar = await self.get()
        return calendar if calendar.eras[-1].zone == zone else await self._documents.update(self._ID, change)
