"""Reading the leaderboards, and hearing when they change."""

from samedeal.errors import Refused
from samedeal.features.games import deal_number
from samedeal.features.rankings.calendar import read_calendar
from samedeal.features.rankings.entries import game_in_path, read_page
from samedeal.features.rankings.model import Leaderboard, first_day
from samedeal.features.rankings.pars import Dealt, Pars
from samedeal.protocol.leaderboards import (
    FollowResults,
    LeaderboardPage,
    Par,
    ReadLeaderboard,
    ReadPar,
    ResultsChanged,
    WhichDeal,
)
from samedeal.transport.context import Context
from samedeal.transport.session import Session
from samedeal.transport.sockets import frame
from samedeal.transport.viewer import Viewer


class _Following:
    def __init__(self, session: Session, followers: set[Session]) -> None:
        self._session = session
        self._followers = followers
        followers.add(session)

    def renew(self) -> None:
        """Everyone is told the same."""

    def end(self) -> None:
        self._followers.discard(self._session)


class LeaderboardHandlers:
    def __init__(self, context: Context, pars: Pars) -> None:
        self._database = context.database
        self._solving = context.rate_limiters.solver
        self._pars = pars
        self._followers: set[Session] = set()

    async def leaderboard(self, viewer: Viewer, route: ReadLeaderboard) -> LeaderboardPage:
        return await read_page(self._database, await self._asked_for(route), route, route.player)

    async def par(self, viewer: Viewer, route: ReadPar) -> Par:
        dealt = Dealt(route.game, str(deal_number(route.number)))
        return Par(await self._pars.find(dealt, lambda: self._solving.spend(viewer.address)) or None)

    async def follow(self, session: Session, request: FollowResults) -> None:
        session.subscriptions[_Following] = _Following(session, self._followers)

    def announce(self) -> None:
        message = frame(ResultsChanged())
        for session in self._followers:
            session.socket.write(message)

    async def _asked_for(self, asked: ReadLeaderboard) -> Leaderboard:
        game, without_undo = game_in_path(asked.game), asked.undo is not None
        if asked.deal is not None:
            deal = Leaderboard(game, "deal", which=str(deal_number(asked.deal)), without_undo=without_undo)
            return deal._replace(measure="moves") if asked.board == "moves" else deal
        if asked.board == "moves":
            raise Refused(WhichDeal())
        if asked.board == "par":
            return Leaderboard(game, "par", without_undo=without_undo)
        if asked.board == "rating":
            return Leaderboard(game, "rating")
        which = "" if asked.period == "all" else first_day(asked.period, await self._today())
        if asked.board == "wins":
            return Leaderboard(game, "wins", asked.period, which)
        return Leaderboard(game, "fastest", asked.period, which, asked.difficulty, without_undo)

    async def _today(self) -> str:
        return (await read_calendar(self._database)).day_of(await self._database.now())
