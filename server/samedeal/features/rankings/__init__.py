"""The server's leaderboards, ratings, winning times and player pages. All are projections of the results."""

from samedeal.features.accounts import AccountsFeature
from samedeal.features.rankings.handlers import RankingHandlers, game_in_path
from samedeal.features.rankings.model import Leaderboard
from samedeal.features.rankings.projections import LeaderboardProjection, MovesProjection, TimesProjection
from samedeal.features.rankings.service import LeaderboardService, ParService
from samedeal.features.rankings.store import CalendarStore, LeaderboardStore
from samedeal.runtime.projections import ProjectionsChanged
from samedeal.transport.context import Context

__all__ = ["CalendarStore", "Leaderboard", "LeaderboardService", "RankingsFeature", "game_in_path"]


class RankingsFeature:
    def __init__(self, context: Context, accounts: AccountsFeature) -> None:
        node, database = context.node, context.database
        store, pars = LeaderboardStore(database), ParService(node)
        self.calendar = CalendarStore(database)
        self.leaderboards = LeaderboardService(store, accounts.players)
        self.moves = MovesProjection(node, store, pars)
        times = TimesProjection(database)
        handlers = RankingHandlers(context, accounts.players, self.leaderboards, self.calendar, pars, times)

        for projection in (LeaderboardProjection(database, store, self.calendar), self.moves, times):
            node.projections.add(projection)
        node.jobs.define(self.moves.JOB, self.moves.run_job)
        node.every(2, self.moves.schedule_job)
        node.bus.subscribe(ProjectionsChanged, handlers.notify_followers)
        context.serve(handlers)
        context.pages.paths += ["/leaderboards", "/p/{player}", "/race/{race}/time"]
