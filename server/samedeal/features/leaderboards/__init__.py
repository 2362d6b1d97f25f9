"""The server's boards, ratings and careers: projections of the results."""

from samedeal.features.leaderboards.handlers import LeaderboardHandlers
from samedeal.features.leaderboards.moves import MovesProjection
from samedeal.features.leaderboards.pars import Pars
from samedeal.features.leaderboards.player_page import PlayerPages
from samedeal.features.leaderboards.projection import LeaderboardProjection
from samedeal.transport.context import Context


def install(context: Context) -> None:
    pars = Pars(context.node)
    handlers, moves = LeaderboardHandlers(context, pars), MovesProjection(context.node, pars)
    context.node.projections.add(LeaderboardProjection(context.database))
    context.node.projections.add(moves)
    context.node.jobs.define(moves.JOB, moves.find_pars)
    context.node.every(2, moves.call_for_pars)
    context.node.projections.on_change.append(handlers.announce)
    context.serve(handlers)
    context.serve(PlayerPages(context.database))
    context.pages.paths += ["/leaderboards", "/p/{player}"]
