"""Clubs, their rounds and their seasons. A round can also be played between two friends."""

from samedeal.features.accounts import AccountsFeature, PlayerChanged
from samedeal.features.clubs.calendar import CalendarFeed
from samedeal.features.clubs.handlers import ClubHandlers
from samedeal.features.clubs.league_handlers import LeagueHandlers
from samedeal.features.clubs.league_history import ClubHistory
from samedeal.features.clubs.league_live import LiveTables
from samedeal.features.clubs.league_seasons import Seasons
from samedeal.features.clubs.room import ClubRooms
from samedeal.features.clubs.rounds_erasing import RoundEraser
from samedeal.features.clubs.rounds_handlers import RoundHandlers
from samedeal.features.clubs.rounds_model import Ending, Round, Run
from samedeal.features.clubs.rounds_pages import RoundPages
from samedeal.features.clubs.rounds_rhythm import Rhythms
from samedeal.features.clubs.rounds_steward import RoundService
from samedeal.features.clubs.rounds_store import RoundStore
from samedeal.features.clubs.store import ClubChanged, ClubDeleted, ClubStore
from samedeal.features.games import GamesFeature, RaceErased, RaceRecorded
from samedeal.features.notifications import NotificationsFeature
from samedeal.features.rooms import RoomsFeature
from samedeal.transport.context import Context
from samedeal.transport.previews import Preview, always

__all__ = ["ClubDeleted", "ClubsFeature", "Ending", "Round", "RoundStore", "Run"]


class ClubsFeature:
    def __init__(
        self,
        context: Context,
        accounts: AccountsFeature,
        games: GamesFeature,
        rooms: RoomsFeature,
        notifications: NotificationsFeature,
    ) -> None:
        node, database, notifier = context.node, context.database, notifications.notifier
        self.clubs = clubs = ClubStore(database, node.jobs, node.bus)
        self.round_service = rounds = RoundService(context, clubs, rooms.service, games.dealer, notifier)
        handlers, club_rooms = ClubHandlers(context, clubs, notifier), ClubRooms(context, clubs, notifier)
        pages, rhythms = RoundPages(database, clubs), Rhythms(context, clubs, rounds)
        eraser, seasons, live = RoundEraser(database, notifier), Seasons(database), LiveTables(database)

        node.projections.add(live)
        node.jobs.define(clubs.JOB, clubs.tell)
        node.jobs.define(rounds.JOB, rounds.run_job)
        node.jobs.define(rhythms.JOB, rhythms.run_job)
        node.bus.subscribe(PlayerChanged, handlers.player_changed)
        node.bus.subscribe(PlayerChanged, eraser.player_changed)
        node.bus.subscribe(RaceRecorded, lambda event: rounds.recorded(event.result))
        node.bus.subscribe(RaceErased, lambda event: eraser.attempt_erased(event.result))
        node.bus.subscribe(ClubChanged, lambda event: rounds.club_changed(event.club))
        node.bus.subscribe(ClubChanged, lambda event: rhythms.club_changed(event.club))
        node.bus.subscribe(ClubDeleted, lambda event: eraser.club_deleted(event.club))
        notifier.sources += club_rooms.friends_racing, pages.to_play
        for served in (
            handlers,
            club_rooms,
            CalendarFeed(context, clubs),
            RoundHandlers(context, clubs, rooms.service, rounds),
            pages,
            LeagueHandlers(context, clubs, pages, seasons, live),
            ClubHistory(database, clubs, seasons),
        ):
            context.serve(served)
        context.pages.paths += ["/clubs", "/join/{invite}", "/round/{round}"]
        context.pages.paths += ["/c/{club}", "/c/{club}/room", "/c/{club}/members", "/c/{club}/seasons"]
        invitation = Preview("Join my solitaire club", "We all play the same deals, each in our own time.")
        turn = Preview("Your turn", "One deal of solitaire, and one attempt each. Play it when you like.")
        context.pages.previews |= {"/join/{invite}": always(invitation), "/round/{round}": always(turn)}
