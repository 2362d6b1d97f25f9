"""Deals by number."""

from samedeal.errors import Refused
from samedeal.protocol.deals import DealtCards, NotADealNumber, ReadDeal
from samedeal.rules.deals import typed_number
from samedeal.rules.games import game_named
from samedeal.transport.viewer import Viewer


class DealHandlers:
    async def deal(self, viewer: Viewer, route: ReadDeal) -> DealtCards:
        number = deal_number(route.number)
        return DealtCards(str(number), list(game_named(route.game).deal(number)))


def deal_number(typed: str) -> int:
    # A room moves on from a phrase to a winnable deal, so a phrase does not name one.
    if (number := typed_number(typed)) is None:
        raise Refused(NotADealNumber())
    return number
