"""The owner's page."""

from samedeal.features.admin.attendance import Attendance
from samedeal.features.admin.files import Files
from samedeal.features.admin.lists import Lists
from samedeal.features.admin.nightly import Nightly
from samedeal.features.admin.owners import OwnerStore
from samedeal.features.admin.requests import OwnerRequests
from samedeal.transport.context import Context


def install(context: Context, nightly: Nightly | None) -> None:
    attendance = Attendance(context)
    context.is_owner = OwnerStore(context.database).has
    context.node.every(3, attendance.report)
    for handlers in (attendance, Lists(context), Files(context, nightly), OwnerRequests(context, nightly)):
        context.serve(handlers)
    context.pages.paths.append("/admin")
