"""Announces a rename, a ban or a deletion to the other features."""

import contextlib
from collections.abc import AsyncIterator
from typing import Final

from samedeal import timers
from samedeal.features.accounts.model import PlayerChanged
from samedeal.features.accounts.store import PlayerStore
from samedeal.transport.context import Service

_COMPACT_MS: Final = 10_000


class PlayerService(Service):
    """Makes sure that `PlayerChanged` follows every change to a player, even if the process dies."""

    JOB = "player"
    COMPACTION_JOB = "compact"

    _players: PlayerStore

    @contextlib.asynccontextmanager
    async def changing(self, player: str, *, wait: bool = True) -> AsyncIterator[None]:
        """Wraps a change to a player. A job is scheduled first, to publish the event if this is cut off.

        With `wait=False` that job publishes it anyway, in the background.
        """
        await self._jobs.schedule(self.JOB, player, await self._database.now() + timers.JOB_LEASE_MS)
        yield
        if wait:
            await self._publish(player)
            await self._jobs.cancel(self.JOB, player)
        else:
            await self._jobs.schedule(self.JOB, player, 0)
            self._node.background.start(self._jobs.fire())

    async def announce_later(self, player: str) -> None:
        """For a change that is made before the node runs. The first node to run publishes it."""
        await self._jobs.schedule(self.JOB, player, 0)

    async def run_job(self, player: str) -> None:
        await self._publish(player)
        if (await self._players.profile(player)).deleted:
            # The name is still in the store's files. Rounding the time lets many deletions share one rewrite.
            due = (await self._database.now() // _COMPACT_MS + 1) * _COMPACT_MS
            await self._jobs.schedule(self.COMPACTION_JOB, str(due), due)

    async def compact(self, _: str) -> None:
        await self._database.compact()

    async def _publish(self, id: str) -> None:
        """Repeats until the profile stops changing, so that the last event has the newest name."""
        published = None
        while (profile := await self._players.profile(id)) != published:
            published = profile
            change = PlayerChanged(id, profile.player.name, profile.banned, profile.deleted)
            await self._node.bus.publish(change)
