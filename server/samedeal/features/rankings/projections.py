"""Turns each batch of results into the writes that keep the leaderboards and player pages up to date."""

from collections.abc import Iterator
from typing import Final, NamedTuple

import msgspec
from msgspec.structs import replace

from samedeal.features.rankings.model import (
    PERIODS,
    Entry,
    EntryId,
    Leaderboard,
    Tally,
    counts_on_its_deal,
    entry_for_win,
    first_day,
    undo_filters,
)
from samedeal.features.rankings.service import DealId, ParService
from samedeal.features.rankings.stats import (
    Meeting,
    Stats,
    StatsId,
    add_attempt,
    add_meeting,
    deal_played_apart,
    meetings_in_room,
)
from samedeal.features.rankings.store import (
    CalendarStore,
    LeaderboardStore,
    StatsStore,
    entry_writes,
    rows_key,
    tails_key,
)
from samedeal.runtime.projections import BATCH, Batch, Copy, Write
from samedeal.runtime.results import RESULTS_PREFIX
from samedeal.storage.database import Database
from samedeal.transport.context import Service

_FUTURE_MS: Final = 60_000
"""How far ahead a result can be dated: a race that everyone leaves in its countdown ends at its start."""


class LeaderboardProjection:
    """Keeps the careers, and the boards of times, wins and ratings. Its memo is the last day with results."""

    name = "leaderboards"

    def __init__(self, database: Database, store: LeaderboardStore, calendar: CalendarStore) -> None:
        self._database = database
        self._store = store
        self._calendar = calendar

    def keys(self, copy: Copy) -> list[str]:
        boards = (key(copy, period) for period in PERIODS for key in (rows_key, tails_key))
        return [self._store.careers.key(copy), *boards]

    async def fold(self, batch: Batch) -> tuple[list[Write], str]:
        copy, calendar = batch.copy, await self._calendar.get()
        today = calendar.day_of(await self._database.now() + _FUTURE_MS)
        tally = Tally(batch.results, batch.excluded, calendar)
        entries = await self._store.entries(batch, tally.entry_ids)
        careers = await self._store.careers.in_batch(batch, tally.career_ids)
        changes = tally.add_to(batch.memo, entries, careers, today)

        writes: list[Write] = []
        for period in PERIODS:
            if first_day(period, batch.memo) != first_day(period, changes.day):
                writes += (Write("UNLINK", key(copy, period), []) for key in (rows_key, tails_key))
            writes += entry_writes(copy, period, entries, changes.entries)
        return writes + self._store.careers.writes(copy, changes.careers), changes.day


class _Win(NamedTuple):
    deal: DealId
    without_undo: bool
    entry: Entry
    """Its score is the number of moves."""
    ranked: bool


_decode_win = msgspec.json.Decoder(_Win).decode


class MovesProjection(Service):
    """Keeps the boards of the fewest moves on each deal, and of the fewest against par in each game.

    No result waits for the solver. A win whose deal has no par yet is queued, and a later step counts it.
    Only a player's best win matters, so the order in which they are counted does not. The memo is how many
    queued wins have been counted, so that a step which counts one also moves the cursor.
    """

    name = "moves"
    JOB = "par"

    _store: LeaderboardStore
    _pars: ParService

    def keys(self, copy: Copy) -> list[str]:
        return [rows_key(copy, "moves"), tails_key(copy, "moves"), _queue_key(copy)]

    async def fold(self, batch: Batch) -> tuple[list[Write], str]:
        wins = list(_wins(batch))
        ranked = [win for win in wins if win.ranked]
        queued = {} if batch.afresh else await self._queued(batch.copy, BATCH)
        needing_par = [*ranked, *queued.values()]
        pars = await self._pars.known({win.deal for win in needing_par})

        candidates = [_fewest_moves(win) for win in wins]
        candidates += (_against_par(win, par) for win in needing_par if (par := pars.get(win.deal)))
        before = await self._store.entries(batch, {id for id, _ in candidates})
        changed: dict[EntryId, Entry] = {}
        for id, entry in candidates:
            best = changed.get(id) or before.get(id)
            if best is None or _moves_order(entry) < _moves_order(best):
                changed[id] = entry

        dequeue = Write("ZREM", _queue_key(batch.copy), [])
        dequeue.arguments.extend(stored for stored, win in queued.items() if win.deal in pars)
        enqueue = Write("ZADD", _queue_key(batch.copy), [])
        for win in ranked:
            if win.deal not in pars:
                enqueue.arguments.extend((win.entry.at, msgspec.json.encode(win)))
        writes = entry_writes(batch.copy, "moves", before, changed)
        writes += (write for write in (dequeue, enqueue) if write.arguments)
        return writes, str(int(batch.memo or 0) + len(dequeue.arguments))

    async def schedule_job(self) -> None:
        if await self._queued("live", 1):
            await self._jobs.schedule(self.JOB, "", self._node.clock.now(), unless_scheduled=True)

    async def run_job(self, subject: str = "") -> None:
        """Finds the pars of the queued wins, newest first, so that a long queue delays no recent win."""
        projections = self._node.projections
        while queued := await self._queued("live", 1):
            [win] = queued.values()
            await self._pars.find(win.deal)
            await projections.step(self, await projections.state(), "live")

    async def _queued(self, copy: Copy, count: int) -> dict[bytes, _Win]:
        newest = await self._database.redis.zrevrange(_queue_key(copy), 0, count - 1)
        return {stored: _decode_win(stored) for stored in newest}


def _queue_key(copy: Copy) -> str:
    """A sorted set of the wins whose deal has no par yet, by when they ended."""
    return f"{RESULTS_PREFIX}{copy}:awaiting-par"


def _wins(batch: Batch) -> Iterator[_Win]:
    for result in batch.results:
        deal = DealId(result.settings.game, result.deal)
        for player, outcome in result.counted(batch.excluded).items():
            if counts_on_its_deal(result, outcome):
                entry = replace(entry_for_win(player, result, outcome), score=outcome.moves, ms=outcome.ms)
                for without_undo in undo_filters(result):
                    yield _Win(deal, without_undo, entry, result.ranked)


def _fewest_moves(win: _Win) -> tuple[EntryId, Entry]:
    leaderboard = Leaderboard(win.deal.game, "moves", which=win.deal.number, without_undo=win.without_undo)
    return (leaderboard, win.entry.player), win.entry


def _against_par(win: _Win, par: int) -> tuple[EntryId, Entry]:
    leaderboard = Leaderboard(win.deal.game, "par", without_undo=win.without_undo)
    return (leaderboard, win.entry.player), replace(win.entry, score=win.entry.score - par)


def _moves_order(entry: Entry) -> tuple[int, int, str]:
    return entry.score, entry.at, entry.race or ""


class StatsProjection:
    """Keeps each player's totals over all their timed games. Its memo is how many results it has counted."""

    name = "stats"

    def __init__(self, store: StatsStore) -> None:
        self._store = store

    def keys(self, copy: Copy) -> list[str]:
        return [table.key(copy) for table in (self._store.stats, self._store.rivals, self._store.attempts)]

    async def fold(self, batch: Batch) -> tuple[list[Write], str]:
        store, done = self._store, int(batch.memo or 0)
        counted = [(result, result.counted(batch.excluded)) for result in batch.results]
        ids = {StatsId.of(result, player) for result, outcomes in counted for player in outcomes}
        stats = await store.stats.in_batch(batch, ids)
        deals = {(deal,) for result in batch.results if (deal := deal_played_apart(result))}
        attempts = await store.attempts.in_batch(batch, deals)

        meetings: list[tuple[StatsId, Meeting]] = []
        for number, (result, outcomes) in enumerate(counted, done + 1):
            met = meetings_in_room(outcomes)
            for player, outcome in outcomes.items():
                stats.setdefault(StatsId.of(result, player), Stats()).add(number, result, outcome)
                if deal := deal_played_apart(result):
                    met += add_attempt(attempts.setdefault((deal,), {}), result, player)
            part = StatsId.of(result, "")
            meetings += ((part._replace(player=meeting.player), meeting) for meeting in met)

        rivals = await store.rivals.in_batch(batch, {id for id, _ in meetings})
        for id, (_, rival, own_place, their_place) in meetings:
            add_meeting(rivals.setdefault(id, {}), rival, own_place, their_place)
        writes = store.stats.writes(batch.copy, stats) + store.rivals.writes(batch.copy, rivals)
        return writes + store.attempts.writes(batch.copy, attempts), str(done + len(batch.results))
