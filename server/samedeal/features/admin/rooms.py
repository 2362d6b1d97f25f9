"""Applies a rename, a ban or a deletion to the rooms that name the player."""

import contextlib
from functools import partial

from samedeal.errors import Refused
from samedeal.features.accounts import PlayerChanged, PlayerStore
from samedeal.features.rooms import RoomDirectory
from samedeal.race import events as ev
from samedeal.race import membership, views
from samedeal.race.names import renamed
from samedeal.race.room import Room
from samedeal.runtime.batch import Decide
from samedeal.runtime.rewriting import Rewriter
from samedeal.transport.context import Service


class RoomModeration(Service):
    """Changes rooms on behalf of an owner or a command, whether or not a node holds them."""

    _directory: RoomDirectory
    _players: PlayerStore

    def __post_init__(self) -> None:
        self._rewriter = Rewriter(self._database)

    async def command(self, code: str, decide: Decide) -> None:
        """Also updates the list of public rooms, since no node may be holding the room to do that."""
        async with self._node.rooms.hold(code) as live:
            await live.command(decide)
            if live.room.policy.scope is None:
                listing = views.listing(live.room, live.now())
                await self._directory.update_listings({code: listing}, live.now())

    async def player_changed(self, change: PlayerChanged) -> None:
        index = self._node.rooms.mentions
        for code in await index.rooms_of(change.id):
            with contextlib.suppress(ValueError):  # A damaged log must not hold up the other rooms.
                await self._update_room(code, change)
        if change.deleted:
            await index.forget(change.id)

    async def _update_room(self, code: str, change: PlayerChanged) -> None:
        mentions = await self._rewriter.mentions(code, change.id)
        has_joined = any(isinstance(it, ev.Joined) and it.entrant.id == change.id for _, it in mentions)
        if has_joined and change.banned:
            await self._command_if_exists(code, partial(_expel, change.id))
        while mentions:
            # The name is read after the log, so it is the newer of the two.
            name = (await self._players.profile(change.id)).player.name
            stale = {stored: new for stored, it in mentions if (new := renamed(it, {change.id: name})) != it}
            if not stale:
                return
            if has_joined:  # The list of public rooms may have them as the host.
                await self._command_if_exists(code, partial(_rename, change.id, name))
            else:  # A ghost can be in hundreds of rooms, which would take seconds to load.
                await self._rewriter.append(code, ev.Renamed(change.id, name))
            await self._rewriter.rewrite(code, stale)
            mentions = await self._rewriter.mentions(code, change.id)

    async def _command_if_exists(self, code: str, decide: Decide) -> None:
        with contextlib.suppress(Refused):  # The room has expired meanwhile.
            await self.command(code, decide)


def _expel(player: str, room: Room, now: int) -> list[ev.Event]:
    return membership.expel(room, player)


def _rename(player: str, name: str, room: Room, now: int) -> list[ev.Event]:
    return [ev.Renamed(player, name)]
