"""Names, tokens and recovery codes."""

from samedeal.features.accounts.changes import Changes
from samedeal.features.accounts.handlers import PlayerHandlers
from samedeal.features.accounts.store import Players
from samedeal.transport.context import Context


def install(context: Context) -> None:
    players = Players(context.database)
    context.identify = players.behind
    changes = Changes(context)
    context.node.jobs.define(changes.JOB, changes.see_to)
    context.node.jobs.define(changes.COMPACTION, changes.compact)
    context.serve(PlayerHandlers(context, players))
    context.pages.paths.append("/me")
