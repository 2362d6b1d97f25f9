"""Carries a rename, a ban or a deletion into every room that the player has been in.

Every log is searched, inside Redis. An index would be one more write for each join and line of chat.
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
from samedeal.race.renaming import renamed
from samedeal.race.room import Room
from samedeal.runtime.batch import Decide
from samedeal.runtime.rewriting import Mention, Rewriter
from samedeal.transport.context import Context


async def command_room(context: Context, code: str, decide: Decide) -> None:
    """The list of public rooms follows at once, since the room may be held by no node."""
    async with context.node.rooms.hold(code) as live:
        await live.command(decide)
        if live.room.policy.scope is None:
            listing = views.listing(live.room, live.now())
            await RoomDirectory(context.database).update_listings({code: listing}, live.now())


class PlayersInRooms:
    def __init__(self, context: Context) -> None:
        self._context = context
        self._rewriter = Rewriter(context.database)
        self._players = PlayerStore(context.database)
        self._waiting: dict[str, PlayerChanged] = {}
        self._turn = asyncio.Lock()

    async def follow(self, change: PlayerChanged) -> None:
        """Changes that come during one search of the logs share the next."""
        self._waiting[change.id] = change
        async with self._turn:
            if change.id not in self._waiting:
                return
            changes = dict(self._waiting)
            for code in list(self._context.node.rooms.held):
                await self._follow_in(code, changes)
            async for code in self._rewriter.codes():
                await self._follow_in(code, changes)
            self._waiting = {id: each for id, each in self._waiting.items() if each is not changes.get(id)}

    async def _follow_in(self, code: str, changes: Mapping[str, PlayerChanged]) -> None:
        try:
            mentions = await self._rewriter.mentions(code, changes)
        except ValueError:
            return  # Nobody can read this room, and it must not hold up the others.
        for change in changes.values():
            if mentions and change.banned:
                await self._command(code, partial(_expel, change.id))
        while mentions and await self._rename_in(code, changes, mentions):
            mentions = await self._rewriter.mentions(code, changes)

    async def _rename_in(self, code: str, players: Iterable[str], mentions: list[Mention]) -> bool:
        """Says whether any name was out of date. Names are read after the log, so none is older than it."""
        names = {id: profile.player.name for id, profile in (await self._players.profiles(players)).items()}
        stale = {stored: new for stored, event in mentions if (new := renamed(event, names)) != event}
        news = [
            ev.Renamed(id, name)
            for id, name in names.items()
            if any(renamed(event, {id: name}) != event for _, event in mentions)
        ]
        if stale:
            await self._command(code, lambda room, now: news)
            await self._rewriter.rewrite(code, stale)
        return bool(stale)

    async def _command(self, code: str, decide: Decide) -> None:
        """Through the log, so that every node which holds the room hears at once."""
        with contextlib.suppress(Refused):  # The room has expired meanwhile.
            await command_room(self._context, code, decide)


def _expel(player: str, room: Room, now: int) -> list[ev.Event]:
    return membership.expel(room, player)
