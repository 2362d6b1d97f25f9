"""The server's leaderboards, ratings, winning times and player pages. All are projections of the results."""

from samedeal.features.accounts import AccountsFeature
from samedeal.features.games import GamesFeature
from samedeal.features.rankings.handlers import RankingHandlers, game_in_path
from samedeal.features.rankings.model import Leaderboard
from samedeal.features.rankings.projections import LeaderboardProjection, MovesProjection, StatsProjection
from samedeal.features.rankings.service import LeaderboardService, ParService, PlayerPageService
from samedeal.features.rankings.store import CalendarStore, LeaderboardStore, StatsStore
from samedeal.runtime.projections import ProjectionsChanged
from samedeal.transport.context import Context, ServerStarting

__all__ = ["CalendarStore", "Leaderboard", "LeaderboardService", "RankingsFeature", "game_in_path"]


class RankingsFeature:
    """Builds the leaderboards' services, and plugs them into the node."""

    def __init__(self, context: Context, accounts: AccountsFeature, games: GamesFeature) -> None:
        node, database = context.node, context.database
        store, stats, pars = LeaderboardStore(database), StatsStore(database), ParService(context)
        self.calendar = CalendarStore(database)
        self.leaderboards = LeaderboardService(store, accounts.players)
        self.moves = MovesProjection(context, store, pars)
        self.pages = pages = PlayerPageService(store, stats, accounts, games.shared_deals)
        handlers = RankingHandlers(context, accounts.players, self.leaderboards, self.calendar, pars, pages)

        async def catch_up(_: ServerStarting) -> None:
            """After an upgrade a new projection starts empty, and no page may show half of it."""
            await node.projections.catch_up()

        for projection in (
            LeaderboardProjection(database, store, self.calendar),
            self.moves,
            StatsProjection(stats),
        ):
            node.projections.add(projection)
        node.jobs.define(self.moves.JOB, self.moves.run_job)
        node.every(2, self.moves.schedule_job)
        node.bus.subscribe(ProjectionsChanged, handlers.notify_followers)
        node.bus.subscribe(ServerStarting, catch_up)
        context.serve(handlers)
        context.pages.paths += ["/leaderboards", "/p/{player}", "/race/{race}/time"]
