"""The solver's help: hints and word of a dead end in a race, and a review after it."""

from samedeal.features.analysis.dead_ends import DeadEnds
from samedeal.features.analysis.hints import Hints
from samedeal.features.analysis.reviewer import Reviewer
from samedeal.features.games.ledger import RaceArchive
from samedeal.features.rooms.subscription import Subscriptions
from samedeal.transport.context import Context


def install(context: Context, subscriptions: Subscriptions, race_archive: RaceArchive) -> None:
    hints, dead_ends = Hints(context), DeadEnds(context)
    subscriptions.on_rest.append(dead_ends.moved)
    subscriptions.on_end += hints.forget, dead_ends.forget
    context.serve(hints)
    context.serve(Reviewer(context, race_archive))
