"""Has the solver review a game once, however many people ask."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from typing import Literal
from weakref import WeakValueDictionary

import msgspec

from samedeal.features.coaching.store import Reviews
from samedeal.rules.deals import deal_numbered
from samedeal.rules.notation import write_move
from samedeal.rules.record import Record, write_record
from samedeal.runtime.workers import Workers
from samedeal.solver.review import Review, review
from samedeal.storage.database import UNAVAILABLE, Database


class Findings(msgspec.Struct, frozen=True):
    """A review in the notation, as docs/http.md describes it."""

    verdict: Literal["won", "mistake", "winnable", "unwinnable", "unknown"]
    number: int | None = None
    played: str | None = None
    better: str | None = None
    line: list[str] | None = None


class Reviewer:
    def __init__(self, database: Database, workers: Workers) -> None:
        self._reviews = Reviews(database)
        self._workers = workers
        self._turns: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    async def review(self, record: Record, spend_solver: Callable[[], None]) -> Findings:
        """`spend_solver` is called before any new work, and may refuse it by raising."""
        game = write_record(record)
        # A whole room opens the same review at the same moment.
        async with self._turns.setdefault(game, asyncio.Lock()):
            if (kept := await self._reviews.get(game)) is not None:
                return msgspec.json.decode(kept, type=Findings)
            spend_solver()
            found = await self._workers.run(review, record.game, deal_numbered(record.deal), record.moves)
            findings = _findings(found, record)
            with suppress(*UNAVAILABLE):
                await self._reviews.put(game, msgspec.json.encode(findings))
            return findings


def _findings(found: Review, record: Record) -> Findings:
    line = list(map(write_move, found.line))
    if found.outcome != "lost":
        return Findings(found.outcome, line=line or None)
    assert found.losing_move is not None
    return Findings(
        "mistake", found.losing_move + 1, write_move(record.moves[found.losing_move]), line[0], line
    )
