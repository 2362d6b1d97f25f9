"""Looking after a server: moderation, the owner's page, and nightly backups."""

from samedeal.features.accounts import AccountsFeature, PlayerChanged
from samedeal.features.admin.backups import BackupService
from samedeal.features.admin.handlers import DownloadHandlers, OwnerHandlers
from samedeal.features.admin.rooms import RoomModeration
from samedeal.features.admin.service import Attendance, Listed, Moderation
from samedeal.features.admin.store import (
    CLAIM_MINUTES,
    TO_REDO,
    ActLog,
    ExclusionStore,
    OwnerStore,
    exclusions_in,
    without_former_owners,
)
from samedeal.features.games import GamesFeature
from samedeal.features.rankings import CalendarStore
from samedeal.features.rooms import RoomsFeature
from samedeal.transport.context import Context, ServerStarting

__all__ = [
    "CLAIM_MINUTES",
    "TO_REDO",
    "AdminFeature",
    "ExclusionStore",
    "Listed",
    "Moderation",
    "exclusions_in",
    "without_former_owners",
]


class AdminFeature:
    """Builds the stores and services of the owner's page and `samedeal admin`."""

    def __init__(
        self,
        context: Context,
        accounts: AccountsFeature,
        games: GamesFeature,
        rooms: RoomsFeature,
        calendar: CalendarStore,
    ) -> None:
        node, database, players = context.node, context.database, accounts.players
        self.owners = OwnerStore(database, players)
        self.backups = BackupService(context, calendar)
        log = ActLog(database)
        room_moderation = RoomModeration(context, rooms.directory, players)
        self.moderation = Moderation(
            context, players, accounts.service, self.owners, ExclusionStore(database), room_moderation, log
        )
        attendance = Attendance(context, players)

        context.is_owner = self.owners.has
        node.jobs.define(self.backups.JOB, self.backups.run_job)
        node.every(3, attendance.report)
        node.bus.subscribe(ServerStarting, lambda _: self.backups.schedule())
        node.bus.subscribe(ServerStarting, lambda _: self.moderation.redo_after_restore())
        node.bus.subscribe(PlayerChanged, room_moderation.player_changed)
        node.bus.subscribe(PlayerChanged, self.backups.player_changed)
        context.serve(
            OwnerHandlers(context, accounts, self.owners, self.moderation, attendance, self.backups)
        )
        context.serve(DownloadHandlers(context, players, games.shared_deals, self.backups, log))
        context.pages.paths.append("/admin")
