"""Opening a round, and attempting it."""

import secrets
from typing import Final

from samedeal.errors import Refused
from samedeal.features.accounts import PlayerStore
from samedeal.features.clubs.rounds_attempts import ghost_of
from samedeal.features.clubs.rounds_field import round_for
from samedeal.features.clubs.rounds_model import Round, Run, placed, round_id, round_settings
from samedeal.features.clubs.rounds_steward import RoundService
from samedeal.features.clubs.rounds_store import Held, RoundStore
from samedeal.features.clubs.store import ClubStore
from samedeal.features.games import ArchiveStore
from samedeal.features.rooms import RoomService
from samedeal.protocol import rounds as api
from samedeal.protocol.occasions import RoundAttempt
from samedeal.protocol.rooms import RoomCode
from samedeal.protocol.settings import Settings
from samedeal.race.daily import DAY_MS
from samedeal.race.events import Entrant
from samedeal.transport.context import Context
from samedeal.transport.session import Session

_LONGEST_DAYS: Final = 62
_TURN_DAYS: Final = 7


class RoundHandlers:
    def __init__(
        self, context: Context, clubs: ClubStore, room_service: RoomService, round_service: RoundService
    ) -> None:
        self._context = context
        self._database = context.database
        self._clubs = clubs
        self._room_service = room_service
        self._round_service = round_service
        self._rounds = RoundStore(context.database)
        self._players = PlayerStore(context.database)

    async def open(self, session: Session, request: api.OpenRound) -> api.RoundId:
        me, now = await self._room_service.entrant(session), await self._database.now()
        club = await self._clubs.of_organiser(request.club, me.id)
        id = round_id(club.id, me.id, request.id, request.closes)
        if await self._rounds.get(id) is not None:
            return api.RoundId(id)
        if not request.closes > now:
            raise Refused(api.PastDeadline())
        if request.closes > now + _LONGEST_DAYS * DAY_MS:
            raise Refused(api.DistantDeadline(_LONGEST_DAYS))
        most = self._context.limits.rounds_per_season
        if await self._rounds.length(club.id, club.season_at(now)) >= most:
            raise Refused(api.SeasonFull(most))
        settings = round_settings(club.game, request.settings)
        await self._round_service.open(Round(id, settings, now, int(request.closes), club.id))
        return api.RoundId(id)

    async def send(self, session: Session, request: api.SendRound) -> api.RoundId:
        me, now = await self._room_service.entrant(session), await self._database.now()
        if request.friend == me.id:
            raise Refused(api.SendingToYourself())
        friend = None if request.friend is None else (await self._players.with_a_page(request.friend)).id
        settings = round_settings(Settings().game, request.settings)
        # One that has not been begun is as good as a new one, and a double tap makes no second.
        for round, begun, *_ in await self._rounds.open_of(me.id):
            if (
                not begun
                and (round.friend, round.settings) == (friend, settings)
                and now < round.opened + DAY_MS
            ):
                return api.RoundId(round.id)
        round = Round(secrets.token_hex(8), settings, now, now + _TURN_DAYS * DAY_MS, None, me.id, friend)
        await self._round_service.open(round)
        await self._rounds.note_turn(round, me.id)
        return api.RoundId(round.id)

    async def attempt(self, session: Session, request: api.Attempt) -> RoomCode:
        me = await self._room_service.entrant(session)
        held = await round_for(self._database, request.round, me.id)
        code = held.rooms.get(me.id) or await self._claim(session, held, me)
        if held.round.club is None:
            await self._rounds.note_turn(held.round, me.id)
        await self._room_service.begin(code, me.id)
        return RoomCode(code)

    async def _claim(self, session: Session, held: Held, me: Entrant) -> str:
        round, runs = held.round, await self._rounds.runs(held)
        if held.ending is not None or await self._database.now() >= round.closes:
            raise Refused(api.RoundClosed())
        rival = None if round.sender == me.id else round.sender
        if rival is not None and not runs:
            raise Refused(api.NotYourTurn())
        self._context.rate_limiters.rooms.spend(session.address)
        # The room comes first, so that a claim always has one. Unclaimed, it idles out.
        entrants, occasion = [me, *await self._ghosts(runs)], RoundAttempt(round.id, round.club, rival)
        code = await self._context.node.rooms.open(entrants, round.settings, None, occasion)
        return await self._rounds.claim(round, me.id, code)

    async def _ghosts(self, runs: list[Run]) -> list[Entrant]:
        """The best, if a room cannot hold them all."""
        best = placed(await self._rounds.counting(runs))[: self._context.limits.racers_per_room - 1]
        profiles = await self._players.profiles(run.player for run, *_ in best)
        return [
            ghost_of(attempt, profiles[run.player].player.name)
            for run, *_ in best
            if (attempt := await ArchiveStore(self._database).entries(run.race))
        ]
