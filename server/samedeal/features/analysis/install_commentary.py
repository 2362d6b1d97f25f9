"""The story of a race, live and in its replay: who can still win, who leads, and what went wrong."""

from samedeal.features.analysis.analyst import Analyst
from samedeal.features.analysis.live import Commentators
from samedeal.features.analysis.replays import ReplayCommentary
from samedeal.features.games.ledger import RaceArchive
from samedeal.features.rooms.subscription import Subscriptions
from samedeal.transport.context import Context


def install(context: Context, subscriptions: Subscriptions, race_archive: RaceArchive) -> None:
    analyst = Analyst(context.node)
    commentators = Commentators(context.node, analyst)
    subscriptions.on_end.append(commentators.forget)
    context.serve(commentators)
    context.serve(ReplayCommentary(context, analyst, race_archive))
