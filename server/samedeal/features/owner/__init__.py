"""The owner's page."""

from samedeal.features.backups.nightly import Nightly
from samedeal.features.moderation.owners import Owners
from samedeal.features.owner.attendance import Attendance
from samedeal.features.owner.files import Files
from samedeal.features.owner.lists import Lists
from samedeal.features.owner.requests import OwnerRequests
from samedeal.transport.context import Context


def install(context: Context, nightly: Nightly | None) -> None:
    attendance = Attendance(context)
    context.is_owner = Owners(context.database).has
    context.node.every(3, attendance.report)
    for handlers in (attendance, Lists(context), Files(context, nightly), OwnerRequests(context, nightly)):
        context.serve(handlers)
    context.pages.paths.append("/admin")
