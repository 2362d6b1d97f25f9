"""The requests and routes for leaderboards, pars, and a player's page and times."""

from samedeal.errors import Refused, Unreadable
from samedeal.features.accounts import PlayerStore
from samedeal.features.games import deal_number
from samedeal.features.rankings.model import Leaderboard, first_day
from samedeal.features.rankings.service import (
    DealId,
    LeaderboardService,
    ParService,
    PlayerPageService,
    head_to_head,
)
from samedeal.features.rankings.store import CalendarStore
from samedeal.protocol import leaderboards as api
from samedeal.rules.games import GAMES, game_named
from samedeal.runtime.projections import ProjectionsChanged
from samedeal.transport.context import Service
from samedeal.transport.followers import Followers
from samedeal.transport.session import Session
from samedeal.transport.viewer import Viewer


class RankingHandlers(Service):
    """Answers reads of the rankings, and tells the sessions that follow them when they change."""

    _players: PlayerStore
    _leaderboards: LeaderboardService
    _calendar: CalendarStore
    _pars: ParService
    _pages: PlayerPageService

    def __post_init__(self) -> None:
        self._followers = Followers[str]()

    async def leaderboard(self, viewer: Viewer, route: api.ReadLeaderboard) -> api.LeaderboardPage:
        return await self._leaderboards.page(
            await _leaderboard_of(route, self._calendar), route, route.player
        )

    async def club_leaderboard(self, viewer: Viewer, route: api.ReadClubLeaderboard) -> api.ClubLeaderboard:
        return await self._pages.club_leaderboard(route, await viewer.player())

    async def par(self, viewer: Viewer, route: api.ReadPar) -> api.Par:
        deal = DealId(game_named(route.game).id, str(deal_number(route.number)))
        return api.Par(
            await self._pars.find(deal, lambda: self._context.rate_limiters.solver.spend(viewer.address))
            or None
        )

    async def player(self, viewer: Viewer, route: api.ReadPlayer) -> api.PlayerPage:
        player = await self._players.with_a_page(route.player)
        careers = await self._pages.careers(player, await viewer.player())
        return api.PlayerPage(player.id, player.name, player.bot, careers, head_to_head(careers.values()))

    async def times(self, viewer: Viewer, route: api.ReadTimes) -> api.PlayerTimes:
        player = await self._players.with_a_page(route.player)
        game, me = game_in_path(route.game), await viewer.player()
        return api.PlayerTimes(await self._pages.times(player.id, game, me, ranked_only=route.of == "ranked"))

    async def follow(self, session: Session, request: api.FollowResults) -> None:
        self._followers.add(session, "results")

    def notify_followers(self, _: ProjectionsChanged) -> None:
        self._followers.send("results", api.ResultsChanged())


async def _leaderboard_of(route: api.ReadLeaderboard, calendar: CalendarStore) -> Leaderboard:
    game, without_undo = game_in_path(route.game), route.undo is not None
    if route.deal is not None:
        deal = Leaderboard(game, "deal", which=str(deal_number(route.deal)), without_undo=without_undo)
        return deal._replace(measure="moves") if route.board == "moves" else deal
    if route.board == "moves":
        raise Refused(api.WhichDeal())
    if route.board == "par":
        return Leaderboard(game, "par", without_undo=without_undo)
    if route.board == "rating":
        return Leaderboard(game, "rating")
    which = "" if route.period == "all" else first_day(route.period, await calendar.today())
    if route.board == "wins":
        return Leaderboard(game, "wins", route.period, which)
    return Leaderboard(game, "fastest", route.period, which, route.difficulty, without_undo)


def game_in_path(name: str) -> str:
    """The id of the game that a route's path names."""
    try:
        return game_named(name).id
    except Unreadable:
        raise Refused(api.NoSuchLeaderboard(repr(name[:40]), ", ".join(GAMES))) from None
