"""Tournaments: heats on one sealed deal, stage after stage, down to a final."""

from samedeal.features.accounts import AccountsFeature, PlayerChanged
from samedeal.features.clubs import ClubDeleted
from samedeal.features.games import GamesFeature
from samedeal.features.notifications import NotificationsFeature
from samedeal.features.rankings import RankingsFeature
from samedeal.features.rooms import RoomsFeature
from samedeal.features.tournaments.handlers import TournamentHandlers
from samedeal.features.tournaments.news import NewsService
from samedeal.features.tournaments.service import HeatRooms, TournamentService
from samedeal.features.tournaments.store import TournamentStore
from samedeal.runtime.rooms import RoomRevised
from samedeal.transport.context import Context


class TournamentsFeature:
    """Builds the tournaments' services, and plugs them into the node."""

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
        heats = HeatRooms(context, accounts.players, games, rooms)
        self.service = service = TournamentService(
            context, store, heats, rankings.leaderboards, notifications.notifier
        )
        handlers = TournamentHandlers(
            context, store, service, NewsService(context, store, heats), accounts, rooms
        )

        node.jobs.define(service.JOB, service.run_job)
        node.bus.subscribe(RoomRevised, service.room_revised)
        node.bus.subscribe(PlayerChanged, service.player_changed)
        node.bus.subscribe(ClubDeleted, service.club_deleted)
        notifications.notifier.sources.append(handlers.waiting_for)
        context.serve(handlers)
        context.pages.paths += ["/tournaments", "/t/{tournament}", "/t/{tournament}/tv"]
        context.pages.previews["/t/{tournament}"] = handlers.preview
