"""Deals by number."""

from msgspec import Struct

from samedeal.errors import Reason
from samedeal.protocol.base import Route, Word


class DealtCards(Struct):
    deal: str
    cards: list[int]
    """All 52 by slot."""


class ReadDeal(Route[DealtCards]):
    """The cards of a deal, for viewing a pasted record."""

    path = "/api/deals/{number}"
    number: str
    game: Word = "trigon"


class NotADealNumber(Reason, frozen=True):
    code = "malformed"
    text = "A deal is given by its number, such as 12345."
