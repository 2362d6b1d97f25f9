"""Each player's winning times, for the chart on their page and for a race against their own best."""

from samedeal.features.rankings.times_handlers import TimesHandlers
from samedeal.features.rankings.times_projection import TimesProjection
from samedeal.transport.context import Context


def install(context: Context) -> None:
    projection = TimesProjection(context.database)
    context.node.projections.add(projection)
    context.serve(TimesHandlers(context.database, projection))
    context.pages.paths.append("/race/{race}/time")
