"""Tournaments: heats on one sealed deal, stage after stage, down to a final."""

from samedeal.features.games.dealer import Dealer
from samedeal.features.notifications.notifier import Notifier
from samedeal.features.rooms.entering import RoomService
from samedeal.features.tournaments.director import TournamentService
from samedeal.features.tournaments.following import Following
from samedeal.features.tournaments.handlers import TournamentHandlers
from samedeal.features.tournaments.heats import Heats
from samedeal.features.tournaments.store import TournamentStore
from samedeal.transport.context import Context


def install(
    context: Context, room_service: RoomService, dealer: Dealer, notifier: Notifier
) -> TournamentStore:
    node, store = context.node, TournamentStore(context.database)
    heats = Heats(node, dealer, room_service.lifecycle)
    director = TournamentService(node, store, heats, notifier)
    handlers = TournamentHandlers(context, room_service, store, director, Following(node, store, heats))
    node.jobs.define(director.JOB, director.run_job)
    node.rooms.on_revised.append(director.revised)
    notifier.sources.append(handlers.heats_to_race)
    context.on_player_changed.append(handlers.player_changed)
    context.serve(handlers)
    context.pages.paths += ["/tournaments", "/t/{tournament}", "/t/{tournament}/tv"]
    context.pages.previews["/t/{tournament}"] = handlers.preview
    return store
