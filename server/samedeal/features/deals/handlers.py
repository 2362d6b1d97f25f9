"""Deals by number."""

from samedeal.errors import Refused
from samedeal.protocol.deals import DealtCards, NotADealNumber, ReadDeal
from samedeal.rules.deals import deal_numbered, typed_number
from samedeal.transport.viewer import Viewer


class DealHandlers:
    async def deal(self, viewer: Viewer, route: ReadDeal) -> DealtCards:
        number = deal_number(route.number)
        return DealtCards(str(number), list(deal_numbered(number)))


def deal_number(typed: str) -> int:
    # A room moves on from a phrase to a winnable deal, so a phrase does not name one.
    if (number := typed_number(typed)) is None:
        raise Refused(NotADealNumber())
    return number
