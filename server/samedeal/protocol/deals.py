"""Deals by number, and relaxed play: the browser holds the game, and the server only deals and hints."""

from typing import Annotated

from msgspec import Meta, Struct

from samedeal.errors import Malformed
from samedeal.protocol.base import Request, Route, Word
from samedeal.protocol.coaching import MoveReason
from samedeal.solver.search import Verdict


class DealtCards(Struct):
    deal: str
    cards: list[int]
    """All 52 by slot."""


class ReadDeal(Route[DealtCards]):
    """The cards of a deal, for viewing a pasted record."""

    path = "/api/deals/{number}"
    number: str
    game: Word = "trigon"


class NotADealNumber(Malformed, frozen=True):
    text = "A deal is given by its number, such as 12345."


class DealRelaxed(Request[DealtCards], tag="deal_relaxed"):
    """An easy deal that is proved winnable, and that no race will be given. It needs no name."""

    order = "aside"
    game: Word


class WayOn(Struct):
    verdict: Verdict
    line: list[str]
    """A win from there. Empty unless `winnable`."""
    deal_unwinnable: bool = False
    """Whether the deal could never be won, so that neither undo nor restart will help."""
    reasons: list[MoveReason] = []
    """One for each move of `line`."""


class ReadWayOn(Route[WayOn], kw_only=True):
    """What the solver makes of a deal after some moves. It counts against the limit on solver work.

    It takes the deal's number and never its cards, so it is of no use on a deal that is still secret.
    """

    path = "/api/deals/{number}/hint"
    number: str
    game: Word
    moves: Annotated[str, Meta(max_length=6000)] = ""
    """With spaces between them."""
    seen: Annotated[str, Meta(max_length=160, pattern="^([2-9ATJQKatjqk][CDHScdhs] ?)*$")] = ""
    """Cards that the player has seen besides those that `moves` show, such as `AS TD`."""


class DeadEnd(Struct):
    out_of_moves: bool
    undos: int | None
    """If out of moves, how many undos lead to the last position that can be won. Null if the deal cannot."""


class ReadDeadEnd(Route[DeadEnd], kw_only=True):
    """Whether a deal is proved out of moves after some moves. It counts against the limit on solver work."""

    path = "/api/deals/{number}/dead-end"
    number: str
    game: Word
    moves: Annotated[str, Meta(max_length=6000)] = ""
    """With spaces between them."""
