"""Names, tokens and recovery codes."""

from samedeal.features.players.handlers import PlayerHandlers
from samedeal.features.players.store import Players
from samedeal.transport.context import Context


def install(context: Context) -> None:
    players = Players(context.database)
    context.identify = players.behind
    context.serve(PlayerHandlers(context, players))
    context.pages.paths.append("/me")
