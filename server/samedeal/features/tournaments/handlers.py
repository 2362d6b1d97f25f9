"""Organising a tournament, taking part, and reading its bracket."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Final

from msgspec.structs import replace

from samedeal.errors import Refused
from samedeal.features.accounts import PlayerChanged, PlayerStore, ScopeStore, random_letters
from samedeal.features.rooms import RoomService
from samedeal.features.tournaments import places, steps
from samedeal.features.tournaments.bracket import Reading, rows, version
from samedeal.features.tournaments.director import TournamentService
from samedeal.features.tournaments.following import Following
from samedeal.features.tournaments.model import Heat, Tournament
from samedeal.features.tournaments.store import TournamentStore
from samedeal.protocol import tournaments as api
from samedeal.protocol.base import Document
from samedeal.protocol.notices import HeatReady
from samedeal.protocol.occasions import RacingAlong
from samedeal.protocol.rooms import RoomCode
from samedeal.protocol.settings import Settings
from samedeal.race.names import ID_LENGTH
from samedeal.race.occasions import club_scope
from samedeal.runtime.cache import Cache
from samedeal.runtime.results import ResultStore
from samedeal.storage.once import Once
from samedeal.transport.context import Context
from samedeal.transport.previews import Preview
from samedeal.transport.session import Session
from samedeal.transport.spreadsheets import spreadsheet
from samedeal.transport.viewer import Viewer

_BRACKETS_KEPT: Final = 32


class TournamentHandlers:
    def __init__(
        self,
        context: Context,
        room_service: RoomService,
        store: TournamentStore,
        director: TournamentService,
        following: Following,
    ) -> None:
        self._context = context
        self._node = context.node
        self._room_service = room_service
        self._store = store
        self._director = director
        self._following = following
        self._scopes = ScopeStore(context.database)
        self._players = PlayerStore(context.database)
        self._results = ResultStore(context.database)
        # A whole field reads the same bracket, while others are racing.
        self._brackets = Cache[tuple[str, str], api.Bracket](_BRACKETS_KEPT)

    async def create(self, session: Session, request: api.CreateTournament) -> api.TournamentId:
        me, fresh = await self._sender(session), random_letters(ID_LENGTH)
        self._context.rate_limiters.rooms.spend(session.address)
        id = await Once(self._node.database, me, repr(request)).settle(fresh)
        tournament = steps.create(
            id, me, request, self._node.clock.now(), self._context.limits.racers_per_room
        )
        if not await self._scopes.admits(tournament.scope, me):
            raise Refused(api.NotInThatClub())
        await self._store.add(tournament)
        await self._store.note_organiser(id)
        for owner in filter(None, (me, tournament.scope)):
            await self._store.list_under(owner, tournament)
        if tournament.starts is not None:
            await self._node.jobs.schedule(TournamentService.JOB, id, tournament.starts)
        return api.TournamentId(id)

    async def enter(self, session: Session, request: api.EnterTournament) -> None:
        me = await self._sender(session)
        found = await self._find(request.tournament, me)
        await self._store.list_under(me, await self._store.change(found.id, lambda now: steps.enter(now, me)))

    async def withdraw(self, session: Session, request: api.Withdraw) -> None:
        me = await self._sender(session)
        found = await self._find(request.tournament, me)
        await self._store.change(found.id, lambda now: steps.withdraw(now, me, request.player or me))

    async def start_stage(self, session: Session, request: api.StartStage) -> None:
        me = await self._sender(session)
        found = await self._find(request.tournament, me)

        async def wanted(tournament: Tournament) -> bool:
            if any(stage.asked == request.id for stage in tournament.stages):
                return False
            if not (me in tournament.entrants and await self._store.is_unattended(tournament)):
                steps.check_organiser(tournament, me)
            return True

        self._context.rate_limiters.starts.spend(me)
        if await wanted(found):
            await self._director.poll(found.id)  # The sender may have heard that the last heat is over.
        await self._director.start_stage(found.id, wanted, request.id)

    async def put_off(self, session: Session, request: api.PutOffStage) -> None:
        me = await self._sender(session)
        found = await self._find(request.tournament, me)
        await self._store.change(found.id, lambda now: steps.put_off(now, me, self._node.clock.now()))

    async def heat(self, session: Session, request: api.FindHeat) -> RoomCode:
        me = await self._sender(session)
        tournament = await self._find(request.tournament, me)
        steps.check_under_way(tournament)
        if (heat := _heat_of(tournament, me)) is None:
            raise Refused(api.NotInStage())
        return RoomCode(heat.code)

    async def race_along(self, session: Session, request: api.RaceAlong) -> RoomCode:
        me = await self._room_service.entrant(session)
        tournament = await self._find(request.tournament, me.id)
        steps.check_under_way(tournament)
        if me.id not in places.onlookers(tournament):
            raise Refused(api.OnlyThoseOut())
        self._context.rate_limiters.rooms.spend(session.address)
        occasion = RacingAlong(tournament.id, len(tournament.stages), tournament.scope)
        settings = replace(
            tournament.settings, countdown=min(tournament.settings.countdown, Settings().countdown)
        )
        opened = await self._node.rooms.open([me], settings, None, occasion)
        code = await Once(self._node.database, me.id, repr(occasion)).settle(opened)
        await self._room_service.begin(code, me.id)
        return RoomCode(code)

    async def follow(self, session: Session, request: api.FollowTournament) -> None:
        tournament = await self._find(request.tournament, session.player)
        if session.player == tournament.organiser and not tournament.stages:
            await self._store.note_organiser(tournament.id)
        self._following.add(session, tournament.id)

    async def bracket(self, viewer: Viewer, route: api.ReadBracket) -> api.Bracket:
        tournament = await self._find(route.tournament, await viewer.player())
        key = tournament.id, version(tournament, await self._node.projections.state())
        return await self._brackets.get(key, lambda: self._read_bracket(tournament))

    async def csv(self, viewer: Viewer, route: api.ReadBracketCsv) -> Document:
        bracket = await self.bracket(viewer, api.ReadBracket(route.tournament))
        return spreadsheet(f"tournament-{bracket.id}.csv", rows(bracket))

    async def listing(self, viewer: Viewer, route: api.ListTournaments) -> api.TournamentList:
        me = await viewer.named()
        if route.club is None:
            listed = [t for t in await self._listed(me, me) if me in (t.organiser, *t.entrants)]
        elif await self._scopes.admits(club_scope(route.club), me):
            listed = await self._listed(club_scope(route.club), me)
        else:
            raise Refused(api.NoSuchTournament())
        return api.TournamentList(
            [api.TournamentLine(t.id, t.name, t.phase, t.created, len(t.entrants)) for t in listed]
        )

    async def preview(self, path: Mapping[str, str]) -> Preview | None:
        with suppress(Refused):
            tournament = await self._find(path["tournament"], None)
            return Preview(tournament.name, "A solitaire tournament. Every heat gets the same cards.")
        return None

    async def heats_to_race(self, player: str) -> list[HeatReady]:
        return [
            HeatReady(path=tournament.page, tournament=tournament.name)
            for tournament in await self._listed(player, player)
            if (heat := _heat_of(tournament, player)) and heat.runs is None
        ]

    async def player_changed(self, change: PlayerChanged) -> None:
        if change.deleted:
            await self._store.unlist(change.id)

    async def _read_bracket(self, tournament: Tournament) -> api.Bracket:
        profiles = await self._players.profiles([tournament.organiser, *tournament.entrants])
        return Reading(
            tournament, profiles, await self._results.excluded(places.exclusions(tournament))
        ).bracket()

    async def _listed(self, owner: str, player: str) -> list[Tournament]:
        return [
            t for t in await self._store.listed_under(owner) if await self._scopes.admits(t.scope, player)
        ]

    async def _sender(self, session: Session) -> str:
        return (await self._room_service.entrant(session)).id

    async def _find(self, id: str, player: str | None) -> Tournament:
        tournament = await self._store.get(id.strip().lower())
        if not await self._scopes.admits(tournament.scope, player):
            raise Refused(api.NoSuchTournament())
        return tournament


def _heat_of(tournament: Tournament, player: str) -> Heat | None:
    stage = tournament.under_way
    return next((heat for heat in stage.heats if player in heat.players), None) if stage else None
