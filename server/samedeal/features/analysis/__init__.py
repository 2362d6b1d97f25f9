"""What the solver says about a race: hints, dead ends, reviews and commentary."""

from samedeal.features.analysis.commentary import Analyst, LiveCommentary, OutlookStore, ReplayCommentary
from samedeal.features.analysis.dead_ends import DeadEnds
from samedeal.features.analysis.hints import Hints
from samedeal.features.analysis.reviews import Reviews
from samedeal.features.games import GamesFeature
from samedeal.features.rooms import RacerIdle, SubscriptionEnded
from samedeal.transport.context import Context


class AnalysisFeature:
    """Builds the services that ask the solver about a race, and plugs them into the node."""

    def __init__(self, context: Context, games: GamesFeature) -> None:
        node = context.node
        hints, dead_ends, analyst = Hints(context), DeadEnds(context), Analyst(node)
        commentary = LiveCommentary(node, analyst, OutlookStore(context.database))

        node.bus.subscribe(RacerIdle, dead_ends.moved)
        node.bus.subscribe(SubscriptionEnded, lambda event: hints.forget(event.subscription))
        node.bus.subscribe(SubscriptionEnded, lambda event: dead_ends.forget(event.subscription))
        node.bus.subscribe(SubscriptionEnded, lambda event: commentary.forget(event.subscription))
        context.serve(hints)
        context.serve(Reviews(context, games.race_archive))
        context.serve(commentary)
        context.serve(ReplayCommentary(context, analyst, games.race_archive))
