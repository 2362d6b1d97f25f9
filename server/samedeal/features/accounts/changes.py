"""Tells every feature of a rename, a ban or a deletion."""

import contextlib
from collections.abc import AsyncIterator
from dataclasses import dataclass
from typing import Final

from samedeal import timers
from samedeal.features.accounts.store import PlayerStore
from samedeal.runtime.bus import AsyncEvent
from samedeal.transport.context import Context

_COMPACT_MS: Final = 10_000


@dataclass(frozen=True)
class PlayerChanged(AsyncEvent):
    """How a player stands after a rename, a ban, its lifting or a deletion.

    It is published in one process, which may be a command's, and again if that process dies meanwhile.
    """

    id: str
    name: str
    banned: bool
    """A deleted player is banned too."""
    deleted: bool


class PlayerService:
    JOB: Final = "player"
    COMPACTION: Final = "compact"

    def __init__(self, context: Context) -> None:
        self._context = context
        self._jobs = context.node.jobs
        self._players = PlayerStore(context.database)

    @contextlib.asynccontextmanager
    async def to(self, player: str, *, wait: bool = True) -> AsyncIterator[None]:
        """Goes around a change to a player. If we are cut off, a due job tells the features."""
        await self._jobs.schedule(self.JOB, player, await self._context.database.now() + timers.JOB_LEASE_MS)
        yield
        if wait:
            await self._tell(player)
            await self._jobs.cancel(self.JOB, player)
        else:
            await self._jobs.schedule(self.JOB, player, 0)
            self._context.node.background.start(self._jobs.fire())

    async def run_job(self, player: str) -> None:
        await self._tell(player)
        # One rewrite of the files serves all the changes of a period.
        due = (await self._context.database.now() // _COMPACT_MS + 1) * _COMPACT_MS
        await self._jobs.schedule(self.COMPACTION, str(due), due)

    async def compact(self, _: str) -> None:
        await self._context.database.compact()

    async def _tell(self, id: str) -> None:
        """Until the player stands still, or an older name could be the last one told."""
        told = None
        while (profile := (await self._players.profiles([id]))[id]) != told:
            told = profile
            change = PlayerChanged(id, profile.player.name, profile.banned, profile.deleted)
            await self._context.node.bus.publish(change)
