"""Applies a rename, a ban or a deletion to every room that the player has been in.

Every room's log is searched, inside Redis. An index would cost one more write for each join and line of chat.
"""

import asyncio
import contextlib
from collections.abc import Iterable, Mapping
from functools import partial

from samedeal.errors import Refused
from samedeal.features.accounts import PlayerChanged, PlayerStore
from samedeal.features.rooms import RoomDirectory
from samedeal.race import events as ev
from samedeal.race import membership, views
from samedeal.race.names import renamed
from samedeal.race.room import Room
from samedeal.runtime.batch import Decide
from samedeal.runtime.rewriting import Mention, Rewriter
from samedeal.transport.context import Service


class RoomModeration(Service):
    """Changes rooms on behalf of an owner or a command, whether or not a node holds them."""

    _directory: RoomDirectory
    _players: PlayerStore

    def __post_init__(self) -> None:
        self._rewriter = Rewriter(self._database)
        self._pending: dict[str, PlayerChanged] = {}
        self._search_lock = asyncio.Lock()

    async def command(self, code: str, decide: Decide) -> None:
        """Also updates the list of public rooms, since no node may be holding the room to do that."""
        async with self._node.rooms.hold(code) as live:
            await live.command(decide)
            if live.room.policy.scope is None:
                listing = views.listing(live.room, live.now())
                await self._directory.update_listings({code: listing}, live.now())

    async def player_changed(self, change: PlayerChanged) -> None:
        """Changes that arrive during one search of the logs are handled together in the next search."""
        self._pending[change.id] = change
        async with self._search_lock:
            if change.id not in self._pending:
                return
            changes = dict(self._pending)
            for code in list(self._node.rooms.loaded):
                await self._update_room(code, changes)
            async for code in self._rewriter.codes():
                await self._update_room(code, changes)
            self._pending = {id: each for id, each in self._pending.items() if each is not changes.get(id)}

    async def _update_room(self, code: str, changes: Mapping[str, PlayerChanged]) -> None:
        try:
            mentions = await self._rewriter.mentions(code, changes)
        except ValueError:
            return  # This room's log is damaged, which must not hold up the other rooms.
        for change in changes.values():
            if mentions and change.banned:
                await self._command_if_exists(code, partial(_expel, change.id))
        while mentions and await self._rename_in(code, changes, mentions):
            mentions = await self._rewriter.mentions(code, changes)

    async def _rename_in(self, code: str, players: Iterable[str], mentions: list[Mention]) -> bool:
        """Returns whether any name was out of date. Names are read after the log, so they are newer."""
        names = {id: profile.player.name for id, profile in (await self._players.profiles(players)).items()}
        stale = {stored: new for stored, event in mentions if (new := renamed(event, names)) != event}
        renames = [
            ev.Renamed(id, name)
            for id, name in names.items()
            if any(renamed(event, {id: name}) != event for _, event in mentions)
        ]
        if stale:
            await self._command_if_exists(code, lambda room, now: renames)
            await self._rewriter.rewrite(code, stale)
        return bool(stale)

    async def _command_if_exists(self, code: str, decide: Decide) -> None:
        with contextlib.suppress(Refused):  # The room has expired meanwhile.
            await self.command(code, decide)


def _expel(player: str, room: Room, now: int) -> list[ev.Event]:
    return membership.expel(room, player)
