"""The boards that count moves: the fewest on each deal, and the fewest against par in each game.

No result waits for the solver. A win whose deal has no par yet is set aside in the copy, and a later step
counts it. Only a player's best matters, so the boards come out the same in whatever order that happens.
"""

from collections.abc import Iterator
from typing import Final, NamedTuple

import msgspec
from msgspec.structs import replace

from samedeal.features.rankings import keys
from samedeal.features.rankings.model import (
    Leaderboard,
    Mark,
    MarkId,
    counting,
    is_open_win,
    time_mark,
    undo_filters,
)
from samedeal.features.rankings.pars import Dealt, Pars
from samedeal.features.rankings.store import mark_in
from samedeal.features.rankings.writing import held_tails, mark_writes
from samedeal.runtime.node import Node
from samedeal.runtime.projections import BATCH, Batch, Copy, Write


class _Win(NamedTuple):
    dealt: Dealt
    without_undo: bool
    mark: Mark
    """Its score is its moves."""
    ranked: bool


_encode = msgspec.json.encode
_decode = msgspec.json.Decoder(_Win).decode


class MovesProjection:
    """Its memo is how many wins set aside have since been counted, so that counting one moves the cursor."""

    name = "moves"
    JOB: Final = "par"

    def __init__(self, node: Node, pars: Pars) -> None:
        self._node = node
        self._pars = pars

    def keys(self, copy: Copy) -> list[str]:
        return [keys.rows(copy, "moves"), keys.marks(copy, "moves"), keys.awaiting_par(copy)]

    async def fold(self, batch: Batch) -> tuple[list[Write], str]:
        wins = list(_wins(batch))
        ranked = [win for win in wins if win.ranked]
        aside = {} if batch.afresh else await self._set_aside(batch.copy, BATCH)
        pars = await self._pars.known({win.dealt for win in (*ranked, *aside.values())})

        marks = [_fewest(win) for win in wins]
        marks += (_against(win, par) for win in (*ranked, *aside.values()) if (par := pars.get(win.dealt)))
        held = await held_tails(self._node.database, batch, {line for line, _ in marks})
        best = {line: mark_in(tail) for line, tail in held.items()}
        changed: dict[MarkId, Mark] = {}
        for line, mark in marks:
            if line not in best or _merit(mark) < _merit(best[line]):
                best[line] = changed[line] = mark

        counted = Write("ZREM", keys.awaiting_par(batch.copy), [])
        counted.arguments.extend(stored for stored, win in aside.items() if win.dealt in pars)
        waiting = Write("ZADD", counted.key, [])
        for win in ranked:
            if win.dealt not in pars:
                waiting.arguments.extend((win.mark.at, _encode(win)))
        writes = mark_writes(batch.copy, "moves", held, changed)
        writes += (write for write in (counted, waiting) if write.arguments)
        return writes, str(int(batch.memo or 0) + len(counted.arguments))

    async def call_for_pars(self) -> None:
        if await self._set_aside("live", 1):
            await self._node.jobs.schedule(self.JOB, "", self._node.clock.now(), unless_scheduled=True)

    async def find_pars(self, subject: str = "") -> None:
        """The newest first, so that a long history from before par holds up none of today's wins."""
        projections = self._node.projections
        while aside := await self._set_aside("live", 1):
            [win] = aside.values()
            await self._pars.find(win.dealt)
            await projections.step(self, await projections.state(), "live")

    async def _set_aside(self, copy: Copy, count: int) -> dict[bytes, _Win]:
        newest = await self._node.database.redis.zrevrange(keys.awaiting_par(copy), 0, count - 1)
        return {stored: _decode(stored) for stored in newest}


def _wins(batch: Batch) -> Iterator[_Win]:
    for result in batch.results:
        dealt = Dealt(result.settings.game, result.deal)
        for player, outcome in counting(result, batch.excluded).items():
            if is_open_win(result, outcome):
                mark = replace(time_mark(player, result, outcome), score=outcome.moves, ms=outcome.ms)
                yield from (_Win(dealt, off, mark, result.ranked) for off in undo_filters(result))


def _fewest(win: _Win) -> tuple[MarkId, Mark]:
    leaderboard = Leaderboard(win.dealt.game, "moves", which=win.dealt.deal, without_undo=win.without_undo)
    return (leaderboard, win.mark.player), win.mark


def _against(win: _Win, par: int) -> tuple[MarkId, Mark]:
    leaderboard = Leaderboard(win.dealt.game, "par", without_undo=win.without_undo)
    return (leaderboard, win.mark.player), replace(win.mark, score=win.mark.score - par)


def _merit(mark: Mark) -> tuple[int, int, str]:
    return mark.score, mark.at, mark.race or ""
