"""Has the solver review a game once, however many people ask."""

import asyncio
from contextlib import suppress
from weakref import WeakValueDictionary

import msgspec

from samedeal.features.analysis.store import Reviews
from samedeal.features.games import RaceArchive, game_at
from samedeal.protocol.coaching import ReadReview, Review
from samedeal.rules.notation import write_move
from samedeal.rules.record import Record, write_record
from samedeal.solver import review as solver
from samedeal.storage.database import UNAVAILABLE
from samedeal.transport.context import Context
from samedeal.transport.viewer import Viewer


class Reviewer:
    def __init__(self, context: Context, race_archive: RaceArchive) -> None:
        self._context = context
        self._race_archive = race_archive
        self._reviews = Reviews(context.database)
        self._turns: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    async def review(self, viewer: Viewer, route: ReadReview) -> Review:
        standing, record = game_at(
            await self._race_archive.race(route.race, await viewer.player()), route.seat
        )
        if standing.status == "won":
            return Review("won")
        async with self._context.solver_lock(viewer.address):
            return await self._review(record, viewer.address)

    async def _review(self, record: Record, address: str) -> Review:
        game = write_record(record)
        # A whole room opens the same review at the same moment.
        async with self._turns.setdefault(game, asyncio.Lock()):
            if (kept := await self._reviews.get(game)) is not None:
                return msgspec.json.decode(kept, type=Review)
            self._context.rate_limiters.solver.spend(address)
            found = await self._context.node.workers.run(
                solver.review, record.game, record.game.deal(record.deal), record.moves
            )
            findings = _findings(found, record)
            with suppress(*UNAVAILABLE):
                await self._reviews.put(game, msgspec.json.encode(findings))
            return findings


def _findings(found: solver.Review, record: Record) -> Review:
    line = list(map(write_move, found.line))
    if found.outcome != "lost":
        return Review(found.outcome, line=line or None)
    assert found.losing_move is not None
    return Review(
        "mistake", found.losing_move + 1, write_move(record.moves[found.losing_move]), line[0], line
    )
