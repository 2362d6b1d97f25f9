"""Clubs, their rounds and their seasons. A round can also be played between two friends.

`model.py`, `round_model.py` and `tables.py` hold the rules, as pure functions, and `store.py` the Redis keys.
`service.py` manages a club and its room, `rounds.py` takes a round from its opening to its close, and
`seasons.py` turns closed rounds into tables and champions.
`transfer.py` gives a member's history to a new player, and `erasing.py` erases rounds.
`handlers.py` and `calendar.py` serve what members read.
`summaries.py` words a round or a season, which `sharing.py` serves and `webhook.py` posts to a group chat.
"""

from samedeal.features.accounts import AccountsFeature, PlayerChanged
from samedeal.features.clubs.calendar import CalendarFeed
from samedeal.features.clubs.erasing import RoundEraser
from samedeal.features.clubs.handlers import PageHandlers
from samedeal.features.clubs.rounds import RoundFinished, RoundOpened, RoundService
from samedeal.features.clubs.seasons import RoomTables, SeasonService, SeasonSettled
from samedeal.features.clubs.service import ClubDeleted, ClubService
from samedeal.features.clubs.sharing import SharingHandlers
from samedeal.features.clubs.store import ClubStore, RoundStore
from samedeal.features.clubs.transfer import TransferService
from samedeal.features.clubs.webhook import WebhookService
from samedeal.features.games import GamesFeature, RaceErased, RaceRecorded
from samedeal.features.notifications import NotificationsFeature
from samedeal.features.rankings import RankingsFeature
from samedeal.features.rooms import RoomsFeature
from samedeal.transport.context import Context
from samedeal.transport.pages import Preview

__all__ = ["ClubDeleted", "ClubsFeature", "RoundFinished", "RoundOpened", "SeasonSettled"]


class ClubsFeature:
    def __init__(
        self,
        context: Context,
        accounts: AccountsFeature,
        games: GamesFeature,
        rooms: RoomsFeature,
        rankings: RankingsFeature,
        notifications: NotificationsFeature,
    ) -> None:
        node, database = context.node, context.database
        players, notifier = accounts.players, notifications.notifier
        self.store = clubs = ClubStore(database, node.results)
        self.round_store = store = RoundStore(database)
        self.seasons = seasons = SeasonService(context, clubs, store, players, notifier)
        eraser = RoundEraser(context, store, games, rooms.attempts, notifier)
        self.round_service = rounds = RoundService(
            context, clubs, store, eraser, seasons, players, games, rooms, notifier
        )
        self.service = service = ClubService(context, clubs, rounds, eraser, players, notifier)
        room_tables = RoomTables(database)
        pages = PageHandlers(context, clubs, store, service, rounds, seasons, room_tables, players, games)
        sharing = SharingHandlers(context, clubs, store, rounds, seasons, pages, players)
        self.webhook = webhook = WebhookService(context, clubs, store, seasons, pages)

        node.projections.add(room_tables)
        node.jobs.define(service.JOB, service.run_job)
        node.jobs.define(seasons.JOB, seasons.run_job)
        node.jobs.define(rounds.JOB, rounds.run_job)
        node.jobs.define(rounds.SCHEDULE_JOB, rounds.open_scheduled)
        node.jobs.define(webhook.JOB, webhook.run_job)
        node.bus.subscribe(RoundOpened, webhook.round_opened)
        node.bus.subscribe(RoundFinished, webhook.round_finished)
        node.bus.subscribe(SeasonSettled, webhook.season_settled)
        node.bus.subscribe(ClubDeleted, webhook.club_deleted)
        node.bus.subscribe(PlayerChanged, service.player_changed)
        node.bus.subscribe(PlayerChanged, eraser.player_changed)
        node.bus.subscribe(RaceRecorded, lambda event: rounds.race_recorded(event.result))
        node.bus.subscribe(RaceErased, lambda event: eraser.race_erased(event.result))
        rankings.pages.clubs_of = clubs.holders_by_scope
        games.history.rounds_of = pages.past_rounds
        notifier.up_to_date = pages.with_outcome
        notifier.sources += service.room_notices, pages.round_notices
        calendar = CalendarFeed(context, clubs, players)
        for handlers in (service, rounds, seasons, pages, sharing, webhook, calendar):
            context.serve(handlers)
        context.serve(TransferService(context, clubs, service, players, notifier))
        context.pages.paths += ["/clubs", "/join/{invite}", "/round/{round}"]
        context.pages.paths += ["/c/{club}", "/c/{club}/room", "/c/{club}/members", "/c/{club}/seasons"]
        invitation = Preview("Join my solitaire club", "We all play the same deals, each in our own time.")
        turn = Preview("Your turn", "Everyone gets the same cards, and one try. Play when you like.")
        context.pages.previews |= {"/join/{invite}": invitation, "/round/{round}": turn}
