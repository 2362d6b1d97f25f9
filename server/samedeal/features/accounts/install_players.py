"""Names, tokens and recovery codes."""

from samedeal.features.accounts.changes import PlayerService
from samedeal.features.accounts.handlers import PlayerHandlers
from samedeal.features.accounts.store import PlayerStore
from samedeal.transport.context import Context


def install(context: Context) -> None:
    players = PlayerStore(context.database)
    context.identify = players.behind
    changes = PlayerService(context)
    context.node.jobs.define(changes.JOB, changes.run_job)
    context.node.jobs.define(changes.COMPACTION, changes.compact)
    context.serve(PlayerHandlers(context, players))
    context.pages.paths.append("/me")
