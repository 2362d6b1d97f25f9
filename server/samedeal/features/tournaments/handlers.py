"""The requests and routes for organising a tournament, taking part, and reading its bracket."""

from collections.abc import Mapping
from typing import Final

from msgspec.structs import replace

from samedeal.errors import Refused
from samedeal.features.accounts import AccountsFeature, random_letters
from samedeal.features.rooms import AttemptRoom, RoomsFeature
from samedeal.features.tournaments import model
from samedeal.features.tournaments.bracket import BracketBuilder, rows, version
from samedeal.features.tournaments.model import Tournament
from samedeal.features.tournaments.news import NewsService
from samedeal.features.tournaments.service import TournamentService
from samedeal.features.tournaments.store import TournamentStore
from samedeal.protocol import tournaments as api
from samedeal.protocol.base import Document
from samedeal.protocol.notices import HeatReady
from samedeal.protocol.occasions import RacingAlong
from samedeal.protocol.rooms import RoomCode
from samedeal.protocol.settings import Settings
from samedeal.race.names import ID_LENGTH
from samedeal.race.occasions import club_scope, stage_deal
from samedeal.runtime.cache import Cache
from samedeal.storage.once import Once
from samedeal.transport.context import Service
from samedeal.transport.pages import Preview
from samedeal.transport.session import Session
from samedeal.transport.spreadsheets import spreadsheet, workbook
from samedeal.transport.viewer import Viewer

_MOST_LISTED: Final = 20
_RACING_ALONG_KEPT_S: Final = 3 * 86_400
"""How long the claims of those who race along are kept, which is far longer than a stage lasts."""


class TournamentHandlers(Service):
    """Answers the tournaments' requests. To anyone outside a club, the club's tournaments do not exist."""

    _store: TournamentStore
    _service: TournamentService
    _news: NewsService
    _accounts: AccountsFeature
    _rooms: RoomsFeature

    def __post_init__(self) -> None:
        # Every entrant reads the bracket at the same moment, while others are still racing.
        self._brackets = Cache[tuple[str, str], api.Bracket](size=32)

    async def create(self, session: Session, request: api.CreateTournament) -> api.TournamentId:
        me = await self._sender(session)
        self._context.rate_limiters.rooms.spend(session.address)
        id = await Once(self._database, me, repr(request)).settle(random_letters(ID_LENGTH))
        tournament = model.create(id, me, request, self._node.clock.now(), self._limits.racers_per_room)
        if not await self._accounts.scopes.admits(tournament.scope, me):
            raise Refused(api.NotInThatClub())
        await self._store.add(tournament)
        await self._store.mark_attended(id)
        for owner in filter(None, (me, tournament.scope)):
            await self._store.add_to_list(owner, tournament)
        if tournament.starts is not None:
            await self._jobs.schedule(TournamentService.JOB, id, tournament.starts)
        return api.TournamentId(id)

    async def enter(self, session: Session, request: api.EnterTournament) -> None:
        me, tournament = await self._sender_and_tournament(session, request.tournament)
        await self._store.update(tournament.id, lambda stored: model.enter(stored, me))
        await self._store.add_to_list(me, tournament)

    async def withdraw(self, session: Session, request: api.Withdraw) -> None:
        me, tournament = await self._sender_and_tournament(session, request.tournament)
        await self._store.update(
            tournament.id, lambda stored: model.withdraw(stored, me, request.player or me)
        )

    async def start_stage(self, session: Session, request: api.StartStage) -> None:
        me, tournament = await self._sender_and_tournament(session, request.tournament)

        async def should_start(stored: Tournament) -> bool:
            if any(stage.request == request.id for stage in stored.stages):
                return False
            if not (me in stored.entrants and await self._store.is_unattended(stored)):
                model.check_organiser(stored, me)
            return True

        self._context.rate_limiters.starts.spend(me)
        if await should_start(tournament):
            # The sender may have seen the last heat end before its results were recorded.
            await self._service.poll(tournament.id)
        await self._service.start_stage(tournament.id, should_start, request.id)

    async def put_off(self, session: Session, request: api.PutOffStage) -> None:
        me, tournament = await self._sender_and_tournament(session, request.tournament)
        await self._store.update(
            tournament.id, lambda stored: model.put_off(stored, me, self._node.clock.now())
        )

    async def stop_heats(self, session: Session, request: api.StopHeats) -> None:
        me, tournament = await self._sender_and_tournament(session, request.tournament)
        model.check_organiser(tournament, me)
        self._context.rate_limiters.starts.spend(me)
        await self._service.stop_stalled(tournament, me)

    async def heat(self, session: Session, request: api.FindHeat) -> RoomCode:
        me, tournament = await self._sender_and_tournament(session, request.tournament)
        model.check_under_way(tournament)
        if (heat := model.heat_of(tournament, me)) is None:
            raise Refused(api.NotInStage())
        return RoomCode(heat.code)

    async def race_along(self, session: Session, request: api.RaceAlong) -> RoomCode:
        me, tournament = await self._sender_and_tournament(session, request.tournament)
        model.check_under_way(tournament)
        stage, settings = len(tournament.stages), tournament.settings

        async def prepare() -> AttemptRoom:
            if me not in model.onlookers(tournament):
                raise Refused(api.OnlyThoseOut())
            solo = replace(settings, countdown=min(settings.countdown, Settings().countdown))
            return AttemptRoom(solo, RacingAlong(tournament.id, stage, tournament.scope))

        deal = stage_deal(tournament.id, stage)
        return RoomCode(await self._rooms.attempts.play(session, deal, prepare, kept_s=_RACING_ALONG_KEPT_S))

    async def follow(self, session: Session, request: api.FollowTournament) -> None:
        tournament = await self._find(request.tournament, session.player)
        await self._news.follow(session, tournament, keep=request.keep)

    async def bracket(self, viewer: Viewer, route: api.ReadBracket) -> api.Bracket:
        tournament = await self._find(route.tournament, await viewer.player())

        async def build() -> api.Bracket:
            profiles = await self._accounts.players.profiles([tournament.organiser, *tournament.entrants])
            return BracketBuilder(tournament, profiles, await self._service.excluded(tournament)).build()

        key = tournament.id, version(tournament, await self._node.projections.state())
        return await self._brackets.get(key, build)

    async def csv(self, viewer: Viewer, route: api.ReadBracketCsv) -> Document:
        bracket = await self.bracket(viewer, api.ReadBracket(route.tournament))
        return spreadsheet(f"tournament-{bracket.id}.csv", rows(bracket))

    async def workbook(self, viewer: Viewer, route: api.ReadBracketWorkbook) -> Document:
        bracket = await self.bracket(viewer, api.ReadBracket(route.tournament))
        return await workbook(f"tournament-{bracket.id}.xlsx", rows(bracket))

    async def listing(self, viewer: Viewer, route: api.ListTournaments) -> api.TournamentList:
        me = await viewer.named()
        if route.club is None:
            listed = [t for t in await self._listed(me, me) if me in (t.organiser, *t.entrants)]
        elif await self._accounts.scopes.admits(club_scope(route.club), me):
            listed = await self._listed(club_scope(route.club), me)
        else:
            raise Refused(api.NoSuchTournament())
        return api.TournamentList(
            [api.TournamentLine(t.id, t.name, t.phase, t.created, len(t.entrants)) for t in listed]
        )

    async def preview(self, path: Mapping[str, str]) -> Preview:
        tournament = await self._find(path["tournament"], None)
        return Preview(tournament.name, "A solitaire tournament. Every heat gets the same cards.")

    async def waiting_for(self, player: str) -> list[HeatReady]:
        """The heats that the player should be racing in now, for their home page."""
        return [
            HeatReady(path=tournament.page, tournament=tournament.name)
            for tournament in await self._listed(player, player)
            if (heat := model.heat_of(tournament, player)) and heat.results is None
        ]

    async def _listed(self, owner: str, viewer: str) -> list[Tournament]:
        listed = await self._store.listed(owner, _MOST_LISTED)
        return [each for each in listed if await self._accounts.scopes.admits(each.scope, viewer)]

    async def _sender(self, session: Session) -> str:
        return (await self._rooms.service.entrant(session)).id

    async def _sender_and_tournament(self, session: Session, id: str) -> tuple[str, Tournament]:
        me = await self._sender(session)
        return me, await self._find(id, me)

    async def _find(self, id: str, player: str | None) -> Tournament:
        tournament = await self._store.get(id.strip().lower())
        if not await self._accounts.scopes.admits(tournament.scope, player):
            raise Refused(api.NoSuchTournament())
        return tournament
