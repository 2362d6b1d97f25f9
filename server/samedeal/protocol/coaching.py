"""The solver's help: hints, word of a dead end, and reviews."""

from typing import Literal

from msgspec import Struct

from samedeal.errors import Reason
from samedeal.protocol.base import Count, Push, Request, Route, Word
from samedeal.solver.search import Verdict


class Advice(Struct):
    verdict: Verdict
    move: str | None
    """Null unless `winnable`."""
    moves: int
    """It is for the board after this many moves."""
    deal_unwinnable: bool = False
    """Whether the deal could never be won, so that neither undo nor restart will help."""


class Hint(Request[Advice], tag="hint"):
    """The next move of a win, in a race with hints on."""

    order = "aside"
    race: Word


class Stuck(Push, tag="stuck"):
    """Your board is proved out of moves, and stays so while only draws follow.

    It is sent with undo on. With undo off, your status becomes `lost`.
    """

    race: str
    moves: int
    """It is about the board after this many moves."""
    undos: int | None
    """How many undos lead from that board to where play can get further. Null if none do."""


class Review(Struct, frozen=True):
    """Fields that do not apply are null."""

    verdict: Literal["won", "mistake", "winnable", "unwinnable", "unknown"]
    """`winnable` is about where the game stopped, and `unwinnable` about the deal."""
    number: int | None = None
    """The mistake is `steps[number - 1]`."""
    played: str | None = None
    """The move that turned a winnable game into a lost one."""
    better: str | None = None
    """The first move of `line`."""
    line: list[str] | None = None
    """A win from before the mistake, or from where the game stopped."""


class ReadReview(Route[Review]):
    """Judges the moves that stood: a mistake that was undone lost nothing.

    The first request can take some seconds, and counts against the limit on solver work.
    """

    path = "/api/races/{race}/{seat}/review"
    limit = "replays"
    race: str
    seat: Count


class HintsAreOff(Reason, frozen=True):
    code = "forbidden"
    text = "Hints are off in this race."
