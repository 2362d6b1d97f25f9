"""What the solver says about a race: hints, dead ends, reviews and commentary."""

from samedeal.features.analysis.analyst import Analyst
from samedeal.features.analysis.dead_ends import DeadEnds
from samedeal.features.analysis.hints import Hints
from samedeal.features.analysis.live import Commentators
from samedeal.features.analysis.replays import ReplayCommentary
from samedeal.features.analysis.reviewer import Reviewer
from samedeal.features.games import GamesFeature
from samedeal.features.rooms import RoomsFeature
from samedeal.features.rooms.subscription import RacerIdle, SubscriptionEnded
from samedeal.transport.context import Context

__all__ = ["AnalysisFeature"]


class AnalysisFeature:
    def __init__(self, context: Context, games: GamesFeature, rooms: RoomsFeature) -> None:
        node = context.node
        hints, dead_ends, analyst = Hints(context), DeadEnds(context), Analyst(node)
        commentators = Commentators(node, analyst)

        node.bus.subscribe(
            RacerIdle, lambda event: dead_ends.moved(event.subscription, event.race, event.seat)
        )
        node.bus.subscribe(SubscriptionEnded, lambda event: hints.forget(event.subscription))
        node.bus.subscribe(SubscriptionEnded, lambda event: dead_ends.forget(event.subscription))
        node.bus.subscribe(SubscriptionEnded, lambda event: commentators.forget(event.subscription))
        context.serve(hints)
        context.serve(Reviewer(context, games.race_archive))
        context.serve(commentators)
        context.serve(ReplayCommentary(context, analyst, games.race_archive))
