"""What kind of race this is. An occasion is stored with its room, its races and their results."""

from typing import Literal, TypeAlias

from msgspec import Struct, field

Origin: TypeAlias = Literal["sealed", "numbered", "ghost", "daily"]


class _Occasion(Struct, frozen=True, tag_field="kind"):
    pass


class OpenRoom(_Occasion, frozen=True, tag="open", omit_defaults=True):
    """A room that anyone with its code may enter."""

    scope: str | None = field(default=None, name="circle")
    """Limits it to one club or private tournament, as when a ghost from there is challenged."""


class DailyAttempt(_Occasion, frozen=True, tag="daily"):
    """One player's attempt at a daily deal."""

    day: str
    ends: int
    """When that day ends."""


class ClubRoom(_Occasion, frozen=True, tag="club"):
    """A club's room."""

    club: str


class RoundAttempt(_Occasion, frozen=True, tag="round"):
    """One player's attempt at a round."""

    round: str
    club: str | None
    """Null between two friends."""
    rival: str | None = None
    """The friend who sent the round, and has played it."""


class WholeRound(_Occasion, frozen=True, tag="whole_round"):
    """Every attempt at a round that has closed, put together as one race to watch. It has no result."""

    round: str
    club: str | None


class TournamentHeat(_Occasion, frozen=True, tag="heat"):
    """One room of a tournament's stage."""

    tournament: str
    stage: int
    heat: int | None
    """Null for the final."""
    scope: str | None = field(name="circle")
    open: bool
    """Whether every spectator may see the cards."""


class RacingAlong(_Occasion, frozen=True, tag="along"):
    """A stage's deal, raced alone and unranked by someone who is out of the tournament."""

    tournament: str
    stage: int
    scope: str | None = field(name="circle")


Occasion: TypeAlias = (
    OpenRoom | DailyAttempt | ClubRoom | RoundAttempt | WholeRound | TournamentHeat | RacingAlong
)
