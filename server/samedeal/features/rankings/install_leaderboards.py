"""The server's boards, ratings and careers: projections of the results."""

from samedeal.features.rankings.handlers import LeaderboardHandlers
from samedeal.features.rankings.moves import MovesProjection
from samedeal.features.rankings.pars import Pars
from samedeal.features.rankings.player_page import PlayerPages
from samedeal.features.rankings.projection import LeaderboardProjection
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
