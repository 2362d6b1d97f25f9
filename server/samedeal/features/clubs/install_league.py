"""A club's page and its tables: seasons, handicaps, champions, head-to-head records and live races."""

from samedeal.features.clubs.league_handlers import LeagueHandlers
from samedeal.features.clubs.league_history import ClubHistory
from samedeal.features.clubs.league_live import LiveTables
from samedeal.features.clubs.league_seasons import Seasons
from samedeal.features.clubs.rounds_pages import RoundPages
from samedeal.features.clubs.store import ClubStore
from samedeal.transport.context import Context


def install(context: Context, clubs: ClubStore, rounds: RoundPages) -> None:
    seasons, live = Seasons(context.database), LiveTables(context.database)
    context.node.projections.add(live)
    context.serve(LeagueHandlers(context, clubs, rounds, seasons, live))
    context.serve(ClubHistory(context.database, clubs, seasons))
    context.pages.paths += ["/c/{club}", "/c/{club}/seasons"]
