"""Supplies rooms with deals that can be won."""

import asyncio
import secrets
from contextlib import suppress
from typing import Final

import structlog

from samedeal.features.games.shared import Sealed, SharedDeals
from samedeal.features.games.stock import Stock
from samedeal.rules.deals import LAST_DEAL, seed_number
from samedeal.rules.games import GAMES, Game
from samedeal.rules.moves import Move
from samedeal.runtime.workers import Priority, Workers
from samedeal.solver import dealing
from samedeal.solver.dealing import Appraisal
from samedeal.solver.difficulty import DEFAULT_DIFFICULTY, DIFFICULTIES, Difficulty
from samedeal.storage.database import UNAVAILABLE, Database

__all__ = ["Appraisal", "Dealer"]

_SHELVES: Final[dict[tuple[Game, Difficulty], int]] = {
    (game, difficulty): 3 if difficulty == DEFAULT_DIFFICULTY else 1
    for difficulty in DIFFICULTIES
    for game in GAMES.values()
}
"""How many deals of each kind to keep, the most asked for first."""

_CANDIDATES: Final = 8
"""Deals looked at in one job: few, because a player's job cannot start until it ends."""
_RECOUNT_SECONDS: Final = 30.0
_RETRY_SECONDS: Final = 1.0

_log: Final = structlog.get_logger()


class Dealer:
    def __init__(self, database: Database, workers: Workers) -> None:
        self._stock = Stock(database)
        self._shared = SharedDeals(database)
        self._workers = workers
        self._taken = asyncio.Event()

    async def keep_stocked(self) -> None:
        """Runs until cancelled. Nodes need not agree: at worst each adds one deal too many."""
        while True:
            self._taken.clear()
            try:
                if await self._add_one():
                    continue
            except UNAVAILABLE:
                await asyncio.sleep(_RETRY_SECONDS)
                continue
            except Exception:
                _log.exception("Could not stock a deal")
            # A node replaces what it takes. The recount is for one that died first.
            with suppress(TimeoutError):
                async with asyncio.timeout(_RECOUNT_SECONDS):
                    await self._taken.wait()

    async def stocked(self) -> dict[tuple[Game, Difficulty], int]:
        """How many deals of each kind are waiting."""
        return {kind: await self._stock.count(*kind) for kind in _SHELVES}

    async def sealed(self, game: Game, difficulty: Difficulty) -> int:
        """A secret deal number, proved winnable, that nobody else is given."""
        number = await self._stock.take(game, difficulty)
        self._taken.set()
        return number or await self._find(game, difficulty, Priority.START)

    async def seal(self, game: Game, difficulty: Difficulty, shared_as: str | None) -> Sealed:
        """A sealed deal and its salt. For one that is shared, whichever node is asked first picks for all."""
        held = None if shared_as is None else await self._shared.get(shared_as)
        deal = held or Sealed(await self.sealed(game, difficulty), secrets.token_hex(16))
        # One that was found is proposed too, since a failover could still undo the proposal that we saw.
        return deal if shared_as is None else await self._shared.propose(shared_as, deal)

    async def appraise(self, game: Game, seed: str) -> Appraisal:
        """The deal that a typed seed means, and whether it can be won. Raises Unreadable."""
        seed_number(seed)  # A slip of the keys need not wait for a worker.
        return await self._workers.run(dealing.appraise, game, seed)

    async def bot_line(self, game: Game, number: int) -> tuple[Move, ...]:
        return await self._workers.run(dealing.bot_line, game, number, priority=Priority.START)

    async def _add_one(self) -> bool:
        """Adds to the emptiest shelf that has room, if there is one."""
        short = {kind: count for kind, count in (await self.stocked()).items() if count < _SHELVES[kind]}
        if short:
            kind = min(short, key=short.__getitem__)
            await self._stock.add(*kind, await self._find(*kind, Priority.BACKGROUND))
        return bool(short)

    async def _find(self, game: Game, difficulty: Difficulty, priority: Priority) -> int:
        while True:
            numbers = [secrets.randbelow(LAST_DEAL) + 1 for _ in range(_CANDIDATES)]
            found = await self._workers.run(
                dealing.first_graded, game, difficulty, numbers, priority=priority
            )
            if found is not None:
                return found
