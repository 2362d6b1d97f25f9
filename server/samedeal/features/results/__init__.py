"""Finished races: the archive, replays, records and histories."""

from samedeal.features.results.handlers import ResultHandlers
from samedeal.features.results.ledger import Ledger
from samedeal.features.results.previews import RacePreviews
from samedeal.transport.context import Context


def install(context: Context) -> Ledger:
    ledger = Ledger(context.database, context.node.projections)
    context.serve(ResultHandlers(context.database, ledger))
    context.pages.paths.append("/race/{race}")
    previews = RacePreviews(context.database)
    context.pages.previews |= {"/race/{race}": previews.replay, "/ghost/{race}/{seat}": previews.challenge}
    return ledger
