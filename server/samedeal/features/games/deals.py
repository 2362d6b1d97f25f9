"""Picks sealed deals, keeps some ready, and remembers those that several rooms share."""

import asyncio
import secrets
from collections.abc import Sequence
from contextlib import suppress
from typing import Final, NamedTuple

import structlog

from samedeal.protocol.settings import Settings
from samedeal.race.occasions import Policy
from samedeal.rules.deals import LAST_DEAL, seed_number
from samedeal.rules.games import GAMES, Game
from samedeal.rules.moves import Move
from samedeal.runtime.workers import Priority, Workers
from samedeal.solver import dealing
from samedeal.solver.difficulty import DIFFICULTIES, Difficulty
from samedeal.storage.database import DISPOSABLE, PREFIX, UNAVAILABLE, Store, confirmed

_REVEALED: Final = PREFIX + "revealed"
"""A set of the names of shared deals that were revealed before their time, as when a round closes early."""

_KINDS: Final = [(game, difficulty) for game in GAMES.values() for difficulty in DIFFICULTIES]
_IN_USE: Final = 20
"""How many deals to keep ready of each game and difficulty in use, so that a crowd can start at once."""
_RESERVE: Final = 2
"""How many to keep ready of each other kind, so that its first races do not wait either."""
_CANDIDATES: Final = 8
"""Deals looked at in one job: few, because a player's job cannot start until it ends."""
_RECOUNT_SECONDS: Final = 30.0
_RETRY_SECONDS: Final = 1.0

_log: Final = structlog.get_logger()


class Sealed(NamedTuple):
    number: int
    salt: str


class SharedDeals(Store):
    """Stores the sealed deals that several rooms race, each under its name in `Policy.shared_deal`."""

    async def get(self, name: str) -> Sealed | None:
        """None until somebody has asked to play."""
        stored = await self._redis.get(_shared_key(name))
        return None if stored is None else _parse(stored)

    async def propose(self, name: str, deal: Sealed) -> Sealed:
        """Stores the deal unless the name has one already, and returns the one that is stored."""
        text = f"{deal.number}:{deal.salt}"
        earlier = await confirmed(self._database, "SET", _shared_key(name), text, "NX", "GET")
        return deal if earlier is None else _parse(earlier)

    async def reveal(self, name: str) -> None:
        """Ends a deal's secrecy for good, whatever its policy's `secret_until`."""
        await confirmed(self._database, "SADD", _REVEALED, name)

    async def erase(self, name: str) -> None:
        await confirmed(self._database, "DEL", _shared_key(name))
        await confirmed(self._database, "SREM", _REVEALED, name)

    async def are_secret(self, policies: Sequence[Policy]) -> list[bool]:
        """For each, whether its deal's number, and the moves made on it, must still be kept from everyone."""
        now = await self._database.now() if any(policy.shared_deal for policy in policies) else 0
        names = list({each.shared_deal for each in policies if each.shared_deal and now < each.secret_until})
        revealed = await self._redis.smismember(_REVEALED, names) if names else []
        secret = {name for name, is_revealed in zip(names, revealed, strict=True) if not is_revealed}
        return [policy.shared_deal in secret for policy in policies]


class DealPool(Store):
    """Stores sealed deals that are ready for a race, by game and difficulty.

    The keys are disposable, because a restored backup must not bring back a deal that has been raced since.
    """

    async def count(self, game: Game, difficulty: Difficulty) -> int:
        return int(await self._redis.scard(_pool_key(game, difficulty)))

    async def add(self, game: Game, difficulty: Difficulty, number: int) -> None:
        await self._redis.sadd(_pool_key(game, difficulty), str(number))

    async def take(self, game: Game, difficulty: Difficulty) -> int | None:
        """A deal that nobody else gets, or None if there is none left."""
        # A resend only wastes a deal. The replicas must confirm, or a failover could put a raced deal back.
        number = await confirmed(self._database, "SPOP", _pool_key(game, difficulty))
        return None if number is None else int(number)


class Dealer:
    """Supplies fair deals: from the pool if it has one, and otherwise straight from the solver."""

    def __init__(self, pool: DealPool, shared_deals: SharedDeals, workers: Workers) -> None:
        self._pool = pool
        self._shared_deals = shared_deals
        self._workers = workers
        game, difficulty = GAMES[Settings().game], Settings().difficulty
        self._in_use = {(game, game.default_difficulty), (game, difficulty)}
        """The browser's default, the protocol's, and whatever this node has dealt since it started."""
        self._wake = asyncio.Event()

    async def fill_pool(self) -> None:
        """Runs until cancelled. Nodes do not coordinate: at worst each adds one deal too many."""
        while True:
            self._wake.clear()
            try:
                if await self._add_one():
                    continue
            except UNAVAILABLE:
                await asyncio.sleep(_RETRY_SECONDS)
                continue
            except Exception:
                _log.exception("cannot add a deal to the pool")
            # A node replaces what it takes. The recount covers a node that died before it could.
            with suppress(TimeoutError):
                async with asyncio.timeout(_RECOUNT_SECONDS):
                    await self._wake.wait()

    async def pool_sizes(self) -> dict[tuple[Game, Difficulty], int]:
        """How many deals are ready, of each game and difficulty."""
        return {kind: await self._pool.count(*kind) for kind in _KINDS}

    async def sealed(self, game: Game, difficulty: Difficulty) -> int:
        """A secret deal number that nobody else is given."""
        number = await self._pool.take(game, difficulty)
        self._in_use.add((game, difficulty))
        self._wake.set()
        return number or await self._find(game, difficulty, Priority.START)

    async def seal(self, game: Game, difficulty: Difficulty, shared_as: str | None) -> Sealed:
        """A sealed deal and its salt. For one that is shared, whichever node is asked first picks for all."""
        stored = None if shared_as is None else await self._shared_deals.get(shared_as)
        deal = stored or Sealed(await self.sealed(game, difficulty), secrets.token_hex(16))
        # A stored deal is proposed again, since a failover could still undo the write that we read.
        return deal if shared_as is None else await self._shared_deals.propose(shared_as, deal)

    async def appraise(self, game: Game, seed: str) -> dealing.Appraisal:
        """The deal that a typed seed means, and whether it can be won. Raises Unreadable."""
        seed_number(seed)  # Refuses a mistyped seed without waiting for a worker.
        return await self._workers.run(dealing.appraise, game, seed)

    async def bot_line(self, game: Game, number: int) -> tuple[Move, ...]:
        return await self._workers.run(dealing.bot_line, game, number, priority=Priority.START)

    async def _add_one(self) -> bool:
        """Adds a deal of the kind that has fewest, those in use first. False if there are enough of all."""
        short = {
            kind: (size, kind not in self._in_use)
            for kind, size in (await self.pool_sizes()).items()
            if size < (_IN_USE if kind in self._in_use else _RESERVE)
        }
        if short:
            kind = min(short, key=short.__getitem__)
            await self._pool.add(*kind, await self._find(*kind, Priority.BACKGROUND))
        return bool(short)

    async def _find(self, game: Game, difficulty: Difficulty, priority: Priority) -> int:
        while True:
            numbers = [secrets.randbelow(LAST_DEAL) + 1 for _ in range(_CANDIDATES)]
            found = await self._workers.run(
                dealing.first_graded, game, difficulty, numbers, priority=priority
            )
            if found is not None:
                return found


def _pool_key(game: Game, difficulty: Difficulty) -> str:
    return f"{DISPOSABLE}{game.id}:{difficulty}"


def _shared_key(name: str) -> str:
    return f"{PREFIX}{name}:deal"


def _parse(stored: bytes) -> Sealed:
    number, _, salt = stored.decode().partition(":")
    return Sealed(int(number), salt)
