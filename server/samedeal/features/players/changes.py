"""Tells every feature of a rename, a ban or a deletion."""

import contextlib
from collections.abc import AsyncIterator
from typing import Final

from samedeal.features.players.store import Players
from samedeal.runtime.jobs import LEASE_MS
from samedeal.transport.context import Context, PlayerChange


class Changes:
    JOB: Final = "player"

    def __init__(self, context: Context) -> None:
        self._context = context
        self._jobs = context.node.jobs
        self._players = Players(context.database)

    @contextlib.asynccontextmanager
    async def to(self, player: str) -> AsyncIterator[None]:
        """Goes around a change to a player. If we are cut off, a due job tells the features."""
        await self._jobs.schedule(self.JOB, player, await self._context.database.now() + LEASE_MS)
        yield
        await self.tell(player)
        await self._jobs.cancel(self.JOB, player)

    async def tell(self, id: str) -> None:
        player, banned, deleted = (await self._players.profiles([id]))[id]
        for hook in self._context.on_player_changed:
            await hook(PlayerChange(id, player.name, banned, deleted))
