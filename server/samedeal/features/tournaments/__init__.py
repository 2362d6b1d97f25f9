"""Tournaments: heats on one sealed deal, stage after stage, down to a final."""

from samedeal.features.games.dealer import Dealer
from samedeal.features.notifications.notifier import Notifier
from samedeal.features.rooms.entering import Entrance
from samedeal.features.tournaments.director import Director
from samedeal.features.tournaments.following import Following
from samedeal.features.tournaments.handlers import TournamentHandlers
from samedeal.features.tournaments.heats import Heats
from samedeal.features.tournaments.store import Tournaments
from samedeal.transport.context import Context


def install(context: Context, entrance: Entrance, dealer: Dealer, notifier: Notifier) -> Tournaments:
    node, store = context.node, Tournaments(context.database)
    heats = Heats(node, dealer, entrance.chores)
    director = Director(node, store, heats, notifier)
    handlers = TournamentHandlers(context, entrance, store, director, Following(node, store, heats))
    node.jobs.define(director.JOB, director.see_to)
    node.rooms.on_revised.append(director.revised)
    notifier.sources.append(handlers.heats_to_race)
    context.on_player_changed.append(handlers.player_changed)
    context.serve(handlers)
    context.pages.paths += ["/tournaments", "/t/{tournament}", "/t/{tournament}/tv"]
    context.pages.previews["/t/{tournament}"] = handlers.preview
    return store
