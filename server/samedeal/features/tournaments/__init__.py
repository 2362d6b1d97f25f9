"""Tournaments: heats on one sealed deal, stage after stage, down to a final."""

from samedeal.features.accounts import AccountsFeature, PlayerChanged
from samedeal.features.clubs import ClubDeleted
from samedeal.features.games import GamesFeature
from samedeal.features.notifications import NotificationsFeature
from samedeal.features.rankings import RankingsFeature
from samedeal.features.rooms import RoomsFeature
from samedeal.features.tournaments.director import TournamentService
from samedeal.features.tournaments.following import Following
from samedeal.features.tournaments.handlers import TournamentHandlers
from samedeal.features.tournaments.heats import Heats
from samedeal.features.tournaments.store import TournamentStore
from samedeal.runtime.rooms import RoomRevised
from samedeal.transport.context import Context


class TournamentsFeature:
    def __init__(
        self,
        context: Context,
        accounts: AccountsFeature,
        games: GamesFeature,
        rooms: RoomsFeature,
        rankings: RankingsFeature,
        notifications: NotificationsFeature,
    ) -> None:
        node, store = context.node, TournamentStore(context.database)
        heats = Heats(node, games.dealer, rooms.lifecycle)
        service = TournamentService(node, store, heats, notifications.notifier)
        handlers = TournamentHandlers(context, rooms.service, store, service, Following(node, store, heats))

        node.jobs.define(service.JOB, service.run_job)
        node.bus.subscribe(RoomRevised, lambda event: service.revised(event.live))
        node.bus.subscribe(PlayerChanged, handlers.player_changed)
        node.bus.subscribe(ClubDeleted, lambda event: store.erase_of_club(event.club))
        notifications.notifier.sources.append(handlers.heats_to_race)
        context.serve(handlers)
        context.pages.paths += ["/tournaments", "/t/{tournament}", "/t/{tournament}/tv"]
        context.pages.previews["/t/{tournament}"] = handlers.preview
