"""The story of a race, for those who watch it."""

from typing import Literal, TypeAlias

from msgspec import Struct

from samedeal.protocol.base import Push, Request, Route
from samedeal.solver.blame import Cause
from samedeal.solver.search import Verdict

MomentKind: TypeAlias = Literal["lead", "slip", "recovery", "restart", "won", "resigned", "lost"]


class Blame(Struct, frozen=True):
    """Whether the move that lost a game was a mistake or bad luck. A `Review` gives the same answer."""

    verdict: Cause
    chance: int
    """As in a `Review`."""
    better: str | None
    """For a mistake, a better move of a card that the racer had seen, or else a draw."""


class Outlook(Struct, frozen=True):
    """What the solver made of one board. It may be `unknown`, but is never false."""

    seat: int
    moves: int
    """It is about the board after this many moves."""
    ms: int
    """When that move was made."""
    verdict: Verdict
    left: int | None
    """If `winnable`, the length of a short win from there."""
    blame: Blame | None = None
    """If the move that led to this board lost the game."""


class Moment(Struct, frozen=True):
    """A line of the ticker."""

    ms: int
    seat: int
    kind: MomentKind
    """After a `slip` the game cannot be won, until a `recovery` or a `restart`. `lost` is out of moves."""
    number: int | None = None
    """For a slip: the number of the move that lost the game, if the solver could tell."""
    move: str | None = None
    blame: Blame | None = None
    """For a slip that has a `number`. Only the first few of each racer are judged."""


class Sample(Struct, frozen=True):
    ms: int
    progress: list[int]
    """By seat."""


class Story(Struct):
    outlooks: list[Outlook]
    """For a board, take the last of its seat's that is not about a later move."""
    moments: list[Moment]
    chart: list[Sample]


class Commentary(Push, tag="commentary"):
    """Sent after `follow_commentary`, about once a second, and never to someone who is still racing."""

    race: str
    whole: bool
    """If true it replaces what you have of the story. Otherwise it adds to it."""
    late: int
    """How many milliseconds the outlooks are behind the race."""
    story: Story


class FollowCommentary(Request[None], tag="follow_commentary"):
    """Asks for `commentary` on this room's races. It lasts until the next `join` or `watch`."""


class ReadCommentary(Route[Story]):
    """The whole story of a finished race.

    The first request can take some seconds, and counts against the limit on solver work.
    """

    path = "/api/races/{race}/commentary"
    limit = "replays"
    race: str
