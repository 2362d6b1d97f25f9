"""Founding, joining and organising a club, and opening its room."""

import asyncio
from collections.abc import Callable, Container
from dataclasses import dataclass
from typing import Final

from msgspec import UNSET
from msgspec.structs import replace

from samedeal import timers
from samedeal.errors import Refused
from samedeal.features.accounts import PlayerChanged, PlayerStore, random_letters
from samedeal.features.clubs.erasing import RoundEraser
from samedeal.features.clubs.model import Club, Member, club_name, club_zone
from samedeal.features.clubs.rounds import RoundService
from samedeal.features.clubs.store import ClubStore, new_secret
from samedeal.features.games import ERASE_JOB
from samedeal.features.notifications import Notifier
from samedeal.protocol import clubs as api
from samedeal.protocol.notices import Notice, RacingNow
from samedeal.protocol.occasions import ClubRoom
from samedeal.protocol.rooms import RoomCode
from samedeal.protocol.settings import Settings
from samedeal.race.names import ID_LENGTH
from samedeal.race.room import Room
from samedeal.rules.games import game_named
from samedeal.runtime.bus import AsyncEvent
from samedeal.transport.context import Service
from samedeal.transport.session import Session

_ROOM_IDLE_MS: Final = 10 * 60_000
"""A room that has been empty this long is replaced, so that absent players do not hold up the next race."""
_SHORTEST_FIRST_ROUND_MS: Final = 12 * 3_600_000
_ROOM_NOTICE_MS: Final = 3_600_000
"""Members are notified that the room has opened at most once in this long."""


@dataclass(frozen=True)
class ClubDeleted(AsyncEvent):
    """A club is gone, so its data can be erased. It is published at least once."""

    club: str


class ClubService(Service):
    """Handles the requests that change a club, and follows each change through to the club's rounds."""

    JOB = "club"

    _clubs: ClubStore
    _rounds: RoundService
    _eraser: RoundEraser
    _players: PlayerStore
    _notifier: Notifier

    async def create(self, session: Session, request: api.CreateClub) -> api.ClubInvite:
        me, id = await self._sender(session), random_letters(ID_LENGTH)
        name, zone, game = club_name(request.name), await _zone(request.timezone), game_named(request.game)
        founder = Member(await self._database.now(), True, new_secret())
        club = Club(id, name, zone, game.id, id + new_secret(), f"{me}/{request.id}", members={me: founder})
        if request.rhythm is not None:
            _, since = club.last_and_next(request.rhythm, founder.since + _SHORTEST_FIRST_ROUND_MS)
            club = replace(club, rhythm=request.rhythm, rhythm_since=since)
        for made in await self._clubs.of_player(me):
            if (made.made_by, made.name) == (club.made_by, club.name) and await self._clubs.get(made.id):
                await self._rounds.open_first(made)
                return api.ClubInvite(made.id, made.invite)
        await self._clubs.admit(id, me, self._limits.clubs_per_player, lambda _: club)
        await self._rounds.open_first(club)
        return api.ClubInvite(club.id, club.invite)

    async def join(self, session: Session, request: api.JoinClub) -> api.ClubId:
        me, invited = await self._sender(session), await self._clubs.invited_by(request.invite)
        member, limits = Member(await self._database.now(), False, new_secret()), self._limits

        def add(club: Club | None) -> Club:
            if club is None:
                raise Refused(api.DeadInvite())
            return club.with_member(me, member, invited.invite, limits.members_per_club)

        await self._clubs.admit(invited.id, me, limits.clubs_per_player, add)
        return api.ClubId(invited.id)

    async def configure(self, session: Session, request: api.ConfigureClub) -> None:
        id, now = (await self._organised(session, request.club)).id, await self._database.now()
        zone = None if request.timezone is UNSET else await _zone(request.timezone)

        def rule(old: Club, _: object) -> Club:
            club = replace(
                old,
                name=old.name if request.name is UNSET else club_name(request.name),
                timezone=zone or old.timezone,
                game=old.game if request.game is UNSET else game_named(request.game).id,
                difficulty=old.difficulty if request.difficulty is UNSET else request.difficulty,
                night=old.night if request.night is UNSET else request.night,
                rhythm=old.rhythm if request.rhythm is UNSET else request.rhythm,
            )
            if (club.rhythm, club.timezone) != (old.rhythm, old.timezone):
                club = replace(club, rhythm_since=now)
            if (club.night, club.timezone, club.name) != (old.night, old.timezone, old.name):
                club = replace(club, night_changes=old.night_changes + 1)
            return club

        if await self.change(id, rule) is None:
            raise Refused(api.NoSuchClub())

    async def set_role(self, session: Session, request: api.SetRole) -> None:
        id, organiser = (await self._organised(session, request.club)).id, request.role == "organiser"
        await self.change(
            id, lambda club, banned: club.with_role(request.player, banned, organiser=organiser)
        )

    async def remove(self, session: Session, request: api.RemoveMember) -> None:
        me, now = await self._sender(session), await self._database.now()
        found, barred = await self._clubs.of_member(request.club, me), request.player != me
        if barred:
            found.check_organiser(me)
        await self.change(found.id, lambda club, _: club.without_member(request.player, now, barred=barred))
        await self._notifier.retract(found.scope, [request.player])

    async def replace_invite(self, session: Session, request: api.ReplaceInvite) -> api.ClubInvite:
        id = (await self._organised(session, request.club)).id
        invite = id + new_secret()
        if await self.change(id, lambda club, _: replace(club, invite=invite)) is None:
            raise Refused(api.NoSuchClub())
        return api.ClubInvite(id, invite)

    async def delete(self, session: Session, request: api.DeleteClub) -> None:
        found = await self._organised(session, request.club)
        await self._notifier.retract(found.scope, found.members)
        await self.change(found.id, lambda club, _: replace(club, members={}))

    async def player_changed(self, change: PlayerChanged) -> None:
        """A deleted player leaves their clubs. After a ban, a club may need a new organiser."""
        now = await self._database.now()

        def rule(club: Club, _: object) -> Club:
            return club.without_member(change.id, now, barred=False) if change.deleted else club

        for club in await self._clubs.of_player(change.id):
            await self.change(club.id, rule)

    async def run_job(self, id: str) -> None:
        """Runs at least once after each change to a club."""
        # The empty update appoints an organiser if the last one was banned while the change was being made.
        if await self._clubs.update(id, lambda club, _: club) is not None:
            await self._rounds.club_changed(id)
        else:
            await self._eraser.club_deleted(id)
            await self._node.bus.publish(ClubDeleted(id))
            await self._jobs.schedule(ERASE_JOB, "", await self._database.now())

    async def change(self, id: str, rule: Callable[[Club, Container[str]], Club]) -> Club | None:
        # The job is scheduled first, so that it still runs if this node dies just after the change.
        await self._jobs.schedule(self.JOB, id, await self._database.now() + timers.JOB_LEASE_MS)
        club = await self._clubs.update(id, rule)
        await self._jobs.schedule(self.JOB, id, await self._database.now())
        return club

    async def _organised(self, session: Session, club: str) -> Club:
        return await self._clubs.of_organiser(club, await self._sender(session))

    async def _sender(self, session: Session) -> str:
        return (await self._players.get(session.named())).id

    async def open_room(self, session: Session, request: api.OpenClubRoom) -> RoomCode:
        """The room's link is permanent, but a new room is opened behind it for each meeting."""
        me = await self._players.get(session.named())
        found, now = await self._clubs.of_member(request.club, me.id), await self._database.now()
        room = await self._room_of(found)
        # The room's host cannot keep an organiser out, who gets a new room behind the club's link instead.
        is_locked_out = room is not None and me.id in room.kicked and found.members[me.id].organiser
        if room is not None and self._is_in_use(room, now) and not is_locked_out:
            return RoomCode(room.code)
        self._context.rate_limiters.rooms.spend(session.address)
        difficulty = game_named(found.game).default_difficulty
        settings = Settings(game=found.game, difficulty=difficulty, grace=None, public=False)
        code = await self._node.rooms.open([me.entrant], settings, None, ClubRoom(found.id))
        # If two members open a room at once, both get the one that was stored first.
        club = await self._clubs.update(
            found.id, lambda club, _: replace(club, room=code) if club.room == found.room else club
        )
        if club is None or club.room is None:
            raise Refused(api.NoSuchClub())
        key = f"{club.scope}:room:{now // _ROOM_NOTICE_MS}"
        await self._notifier.tell(key, club.members.keys() - {me.id}, _racing_now(club, me.id))
        return RoomCode(club.room)

    async def in_room(self, club: Club) -> list[str]:
        room = await self._room_of(club)
        return _connected(room) if room else []

    async def room_notices(self, player: str) -> list[Notice]:
        """A notice for each of a player's clubs in whose room others are waiting."""
        return [
            _racing_now(club, present[0])
            for club in await self._clubs.of_player(player)
            if (present := await self.in_room(club)) and player not in present
        ]

    async def _room_of(self, club: Club) -> Room | None:
        if club.room is None:
            return None
        async with self._node.rooms.hold_if_exists(club.room) as live:
            # The code of an expired room can be given to another room.
            is_ours = live and live.room.occasion == ClubRoom(club.id)
            return live.room if live and is_ours and not live.room.closed else None

    def _is_in_use(self, room: Room, now: int) -> bool:
        if room.running:
            return True
        is_log_full = room.length >= self._limits.events_per_room
        return not is_log_full and (bool(_connected(room)) or now - room.revised_at < _ROOM_IDLE_MS)


async def _zone(typed: str) -> str:
    """Listing the zones walks the disk, which must not hold up the event loop."""
    return await asyncio.to_thread(club_zone, typed)


def _connected(room: Room) -> list[str]:
    return [id for id, member in room.members.items() if member.claim]


def _racing_now(club: Club, player: str) -> RacingNow:
    return RacingNow(path=f"c/{club.id}/room", club=club.name, player=player)
