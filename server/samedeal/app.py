"""The only wiring: a node, and every feature plugged into it."""

from samedeal.features import (
    clubs,
    daily,
    rooms,
    tournaments,
)
from samedeal.features.accounts import install_door as door
from samedeal.features.accounts import install_players as players
from samedeal.features.admin import install_backups as backups
from samedeal.features.admin import install_moderation as moderation
from samedeal.features.admin import install_owner as owner
from samedeal.features.analysis import install_coaching as coaching
from samedeal.features.analysis import install_commentary as commentary
from samedeal.features.clubs import install_league as league
from samedeal.features.clubs import install_rounds as rounds
from samedeal.features.games import install_deals as deals
from samedeal.features.games import install_relaxed as relaxed
from samedeal.features.games import install_results as results
from samedeal.features.notifications import install_notices as notices
from samedeal.features.rankings import install_leaderboards as leaderboards
from samedeal.features.rankings import install_times as times
from samedeal.features.rooms import install_tv as tv
from samedeal.runtime.node import Node
from samedeal.runtime.workers import Workers
from samedeal.storage.database import Database
from samedeal.transport.context import Context
from samedeal.transport.options import Options
from samedeal.transport.status import Status


def assemble(database: Database, options: Options) -> Context:
    """Nothing runs until the node does, so a command can use the same parts without serving."""
    context = Context(Node(database, Workers(options.solvers), options.limits.moves_per_game), options)
    context.serve(Status(context))
    players.install(context)
    dealer = deals.install(context)
    race_archive = results.install(context)
    leaderboards.install(context)
    notifier = notices.install(context, race_archive)
    times.install(context)
    room_service = rooms.install(context, dealer, race_archive)
    daily.install(context, room_service, notifier)
    club_store = clubs.install(context, notifier)
    round_pages = rounds.install(context, club_store, room_service, dealer, race_archive, notifier)
    league.install(context, club_store, round_pages)
    coaching.install(context, room_service.subscriptions, race_archive)
    commentary.install(context, room_service.subscriptions, race_archive)
    tv.install(context)
    relaxed.install(context, dealer)
    door.install(context)
    moderation.install(context)
    owner.install(context, backups.install(context))
    tournament_store = tournaments.install(context, room_service, dealer, notifier)
    club_store.on_deleted.append(tournament_store.erase_of_club)
    return context
