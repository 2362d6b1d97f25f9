"""The server's leaderboards, ratings, winning times and player pages. All are projections of the results."""

from samedeal.features.accounts import AccountsFeature
from samedeal.features.games import GamesFeature
from samedeal.features.rankings.calendar import adopt_zone, read_calendar
from samedeal.features.rankings.entries import game_in_path, read_page
from samedeal.features.rankings.handlers import LeaderboardHandlers
from samedeal.features.rankings.model import Leaderboard
from samedeal.features.rankings.moves import MovesProjection
from samedeal.features.rankings.pars import Pars
from samedeal.features.rankings.player_page import PlayerPages
from samedeal.features.rankings.projection import LeaderboardProjection
from samedeal.features.rankings.store import LeaderboardStore
from samedeal.features.rankings.times_handlers import TimesHandlers
from samedeal.features.rankings.times_projection import TimesProjection
from samedeal.runtime.projections import ProjectionsChanged
from samedeal.transport.context import Context

__all__ = [
    "Leaderboard",
    "LeaderboardStore",
    "RankingsFeature",
    "adopt_zone",
    "game_in_path",
    "read_calendar",
    "read_page",
]


class RankingsFeature:
    def __init__(self, context: Context, accounts: AccountsFeature, games: GamesFeature) -> None:
        node, database = context.node, context.database
        self.leaderboards = LeaderboardStore(database)
        pars = Pars(node)
        moves, times = MovesProjection(node, pars), TimesProjection(database)
        handlers = LeaderboardHandlers(context, pars)

        for projection in (LeaderboardProjection(database), moves, times):
            node.projections.add(projection)
        node.jobs.define(moves.JOB, moves.find_pars)
        node.every(2, moves.call_for_pars)
        node.bus.subscribe(ProjectionsChanged, lambda _: handlers.announce())
        context.serve(handlers)
        context.serve(PlayerPages(database))
        context.serve(TimesHandlers(database, times))
        context.pages.paths += ["/leaderboards", "/p/{player}", "/race/{race}/time"]
