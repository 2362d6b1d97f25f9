"""Looking after a server: moderation, the owner's page, and nightly backups."""

from samedeal.features.accounts import AccountsFeature, PlayerChanged
from samedeal.features.admin.acts import Listed, Moderation
from samedeal.features.admin.attendance import Attendance
from samedeal.features.admin.files import Files
from samedeal.features.admin.lists import Lists
from samedeal.features.admin.nightly import Nightly
from samedeal.features.admin.owners import CLAIM_MINUTES, OwnerStore
from samedeal.features.admin.requests import OwnerRequests
from samedeal.features.admin.rooms import PlayersInRooms
from samedeal.features.admin.strikes import ExclusionStore
from samedeal.features.games import GamesFeature
from samedeal.features.rooms import RoomsFeature
from samedeal.transport.context import Context, ServerStarting

__all__ = ["CLAIM_MINUTES", "AdminFeature", "ExclusionStore", "Listed", "Moderation", "OwnerStore"]


class AdminFeature:
    def __init__(
        self, context: Context, accounts: AccountsFeature, games: GamesFeature, rooms: RoomsFeature
    ) -> None:
        node = context.node
        self.owners = OwnerStore(context.database)
        attendance, nightly = Attendance(context), None
        if context.options.backup_dir is not None:
            nightly = backups = Nightly(context, context.options.backup_dir)
            node.jobs.define(backups.JOB, backups.run_job)
            node.bus.subscribe(ServerStarting, lambda _: backups.schedule())

        context.is_owner = self.owners.has
        node.every(3, attendance.report)
        node.bus.subscribe(PlayerChanged, PlayersInRooms(context).follow)
        for handlers in (
            attendance,
            Lists(context),
            Files(context, nightly),
            OwnerRequests(context, nightly),
        ):
            context.serve(handlers)
        context.pages.paths.append("/admin")
