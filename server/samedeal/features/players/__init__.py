"""Names, tokens and recovery codes."""

from samedeal.features.players.changes import Changes
from samedeal.features.players.handlers import PlayerHandlers
from samedeal.features.players.store import Players
from samedeal.transport.context import Context


def install(context: Context) -> None:
    players = Players(context.database)
    context.identify = players.behind
    context.node.jobs.define(Changes.JOB, Changes(context).tell)
    context.serve(PlayerHandlers(context, players))
    context.pages.paths.append("/me")
