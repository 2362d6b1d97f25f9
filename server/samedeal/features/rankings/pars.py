"""Each deal's par: worked out once, off the game loop, and kept for good so that no board shifts."""

from collections.abc import Awaitable, Callable, Collection
from typing import Final, NamedTuple

from samedeal.rules.games import GAMES
from samedeal.runtime.cache import Cache
from samedeal.runtime.node import Node
from samedeal.runtime.workers import Priority
from samedeal.solver.shortest import par_line
from samedeal.storage.database import PREFIX

_PARS: Final = PREFIX + "pars"
"""A hash from `GAME:DEAL` to par, or to 0 where the solver found no win."""
_SHARED: Final = 64


class Dealt(NamedTuple):
    game: str
    deal: str


class Pars:
    def __init__(self, node: Node) -> None:
        self._node = node
        self._solving = Cache[Dealt, int](_SHARED)

    async def known(self, deals: Collection[Dealt]) -> dict[Dealt, int]:
        held = await self._node.database.redis.hmget(_PARS, list(map(":".join, deals))) if deals else []
        return {dealt: int(par) for dealt, par in zip(deals, held, strict=True) if par is not None}

    async def find(self, dealt: Dealt, charge: Callable[[], None] = lambda: None) -> int:
        """`charge` is called, and may refuse, if this is what sets the solver to work."""

        def begin() -> Awaitable[int]:
            charge()
            return self._solve(dealt)

        if known := await self.known([dealt]):
            return known[dealt]
        par = await self._solving.get(dealt, begin)
        await self._node.database.redis.hsetnx(_PARS, ":".join(dealt), par)
        return par

    async def _solve(self, dealt: Dealt) -> int:
        game = GAMES[dealt.game]
        deal = game.deal(int(dealt.deal))
        return len((await self._node.workers.run(par_line, game, deal, priority=Priority.BACKGROUND)).moves)
