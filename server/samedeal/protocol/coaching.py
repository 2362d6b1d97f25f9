"""The solver's help: hints, dead ends, and reviews."""

from typing import Literal

from msgspec import Struct

from samedeal.errors import Forbidden
from samedeal.protocol.base import Count, Push, Request, Route, Word
from samedeal.solver.hints import ReasonKind
from samedeal.solver.search import Verdict


class MoveReason(Struct, frozen=True):
    """Why a move is advised."""

    kind: ReasonKind
    """A draw is to `look` at the stock or to `reach` a card. See [the reasons](solver.md#hints)."""
    card: str | None
    """For `reach`, `free` and `base`, the card that the move is for. The player has seen it."""
    unseen: bool
    """Whether the choice of move relies on a card that the player has not seen."""


class Advice(Struct):
    verdict: Verdict
    move: str | None
    """Null unless `winnable`."""
    moves: int
    """It is for the board after this many moves."""
    deal_unwinnable: bool = False
    """Whether the deal could never be won, so that neither undo nor restart will help."""
    reason: MoveReason | None = None
    """Null unless `winnable`."""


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
    """How many undos lead from that board to the last position that can be won. Null if the deal cannot."""


class Review(Struct, frozen=True):
    """Fields that do not apply are null."""

    verdict: Literal["won", "mistake", "unlucky", "winnable", "unwinnable", "unknown"]
    """A move that lost the game is a `mistake` if another was clearly better on what the player had seen.

    Otherwise it was `unlucky`, or `unknown` with a `number` if the solver could not judge it. `winnable` is
    about where the game stopped, and `unwinnable` about the deal.
    """
    number: int | None = None
    """The losing move is `steps[number - 1]`."""
    played: str | None = None
    """The move that turned a winnable game into a lost one."""
    better: str | None = None
    """For a mistake, the first move of `line`."""
    line: list[str] | None = None
    """A win from before the losing move, or from where the game stopped."""
    chance: int | None = None
    """From 0 to 100: how often the losing move keeps the win.

    It is a share of the arrangements of the unseen cards in which the game could still be won.
    """
    reason: MoveReason | None = None
    """Why `better` is better."""


class ReadReview(Route[Review]):
    """Judges the moves that stood: a mistake that was undone lost nothing.

    The first request can take some seconds, and counts against the limit on solver work.
    """

    path = "/api/races/{race}/{seat}/review"
    limit = "replays"
    race: str
    seat: Count


class HintsAreOff(Forbidden, frozen=True):
    text = "Hints are off in this race."
