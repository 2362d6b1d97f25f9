"""The daily deal: one for each game and day, and one attempt at it for each player."""

from samedeal.features.daily.page import DailyPages
from samedeal.features.daily.playing import Playing
from samedeal.features.daily.records import DailyRecords
from samedeal.features.notifications.notifier import Notifier
from samedeal.features.rooms.entering import RoomService
from samedeal.transport.context import Context
from samedeal.transport.previews import Preview, always


def install(context: Context, room_service: RoomService, notifier: Notifier) -> None:
    playing = Playing(context, room_service)
    context.serve(playing)
    context.serve(DailyPages(context.database))
    context.node.projections.add(DailyRecords(context.database))
    notifier.sources.append(playing.to_play)
    context.pages.paths.append("/daily")
    context.pages.previews["/daily"] = always(
        Preview("Play the daily deal", "The same winnable deal for everyone, and one attempt each.")
    )
