"""The daily deal: one for each game and day, and one attempt at it for each player."""

from samedeal.features.daily.handlers import DailyHandlers
from samedeal.features.rooms.entering import Entrance
from samedeal.transport.context import Context


def install(context: Context, entrance: Entrance) -> None:
    context.serve(DailyHandlers(context, entrance))
    context.pages.paths.append("/daily")
