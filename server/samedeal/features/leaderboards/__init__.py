"""The server's boards, ratings and careers: one projection of the results."""

from samedeal.features.leaderboards.handlers import LeaderboardHandlers
from samedeal.features.leaderboards.player_page import PlayerPages
from samedeal.features.leaderboards.projection import LeaderboardProjection
from samedeal.transport.context import Context


def install(context: Context) -> None:
    handlers = LeaderboardHandlers(context.database)
    context.node.projections.add(LeaderboardProjection(context.database))
    context.node.projections.on_change.append(handlers.announce)
    context.serve(handlers)
    context.serve(PlayerPages(context.database))
    context.pages.paths += ["/leaderboards", "/p/{player}"]
