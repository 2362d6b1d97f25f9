"""Play without a clock. The game is the browser's: the server only deals it and advises on it."""

from typing import Annotated

from msgspec import Meta, Struct

from samedeal.protocol.base import Request, Route, Word
from samedeal.protocol.deals import DealtCards
from samedeal.solver.search import Verdict


class DealRelaxed(Request[DealtCards], tag="deal_relaxed"):
    """An easy deal that is proved winnable, and that no race will be given. It needs no name."""

    order = "aside"
    game: Word


class WayOn(Struct):
    verdict: Verdict
    line: list[str]
    """A short win from there. Empty unless `winnable`."""
    deal_unwinnable: bool = False
    """Whether the deal could never be won, so that neither undo nor restart will help."""


class ReadWayOn(Route[WayOn], kw_only=True):
    """What the solver makes of a deal after some moves. It counts against the limit on solver work.

    It takes the deal's number and never its cards, so it is of no use on a deal that is still secret.
    """

    path = "/api/deals/{number}/hint"
    number: str
    game: Word
    moves: Annotated[str, Meta(max_length=6000)] = ""
    """With spaces between them."""
