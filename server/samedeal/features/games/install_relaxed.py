"""Play without a clock: deals and hints for games that the browser keeps."""

from samedeal.features.games.dealer import Dealer
from samedeal.features.games.relaxed_handlers import RelaxedHandlers
from samedeal.transport.context import Context


def install(context: Context, dealer: Dealer) -> None:
    context.serve(RelaxedHandlers(context, dealer))
    context.pages.paths += [
        "/learn",
        "/relaxed/{game}",
        "/relaxed/{game}/{deal}",
        "/race/{race}/{seat}/{move}",
    ]
