"""A club's room. Its link is permanent, and the room behind the link is opened anew for each meeting."""

from typing import Final

from samedeal.errors import Refused
from samedeal.features.accounts import PlayerStore, ScopeStore
from samedeal.features.clubs.model import Club
from samedeal.features.clubs.store import ClubStore
from samedeal.features.notifications import Notifier
from samedeal.protocol.clubs import OpenClubRoom
from samedeal.protocol.notices import Notice, RacingNow
from samedeal.protocol.occasions import ClubRoom
from samedeal.protocol.rooms import RoomCode
from samedeal.protocol.settings import Settings
from samedeal.race.room import Room
from samedeal.runtime.rooms import Rooms
from samedeal.transport.context import Context
from samedeal.transport.session import Session

_MEETING_OVER_MS: Final = 10 * 60_000
"""After this long with nobody there, last time's absent players must not hold up the next race."""
_CALL_MS: Final = 3_600_000
"""Members are called to the room once in this long at most."""


class ClubRooms:
    def __init__(self, context: Context, clubs: ClubStore, notifier: Notifier) -> None:
        self._context = context
        self._rooms = context.node.rooms
        self._clubs = clubs
        self._notifier = notifier

    async def open(self, session: Session, request: OpenClubRoom) -> RoomCode:
        database = self._context.database
        me = await PlayerStore(database).get(session.named())
        club, now = await self._clubs.of_member(request.club, me.id), await database.now()
        room = await room_of(self._rooms, club)
        if room is not None and self._is_in_use(room, now):
            return RoomCode(room.code)
        self._context.rate_limiters.rooms.spend(session.address)
        settings = Settings(game=club.game, grace=None, public=False)
        code = await self._clubs.move_room(
            club, await self._rooms.open([me.entrant], settings, None, ClubRoom(club.id))
        )
        others = await ScopeStore(database).members(club.scope) - {me.id}
        await self._notifier.tell(f"{club.scope}:room:{now // _CALL_MS}", others, _call(club, me.id))
        return RoomCode(code)

    async def friends_racing(self, player: str) -> list[Notice]:
        calls: list[Notice] = []
        for club in await self._clubs.of_player(player):
            if (there := present(await room_of(self._rooms, club))) and player not in there:
                calls.append(_call(club, there[0]))
        return calls

    def _is_in_use(self, room: Room, now: int) -> bool:
        if room.running:
            return True
        is_worn_out = room.length >= self._context.limits.events_per_room
        return not is_worn_out and (bool(present(room)) or now - room.revised_at < _MEETING_OVER_MS)


async def room_of(rooms: Rooms, club: Club) -> Room | None:
    if club.room is None:
        return None
    try:
        async with rooms.hold(club.room) as live:
            # The code of a room that has idled out can be given to another.
            return live.room if live.room.occasion == ClubRoom(club.id) else None
    except Refused as refused:
        if refused.code != "no_room":
            raise
        return None


def present(room: Room | None) -> list[str]:
    return [id for id, member in room.members.items() if member.link] if room else []


def _call(club: Club, player: str) -> RacingNow:
    return RacingNow(path=f"c/{club.id}/room", club=club.name, player=player)
