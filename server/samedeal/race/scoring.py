"""The one answer to who came where, what that scores, and whether it counts.

Rooms, rounds, heats and leaderboards all rank by these rules, so their pages cannot disagree.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple, Protocol, TypeAlias, TypeVar

_T = TypeVar("_T")

SortKey: TypeAlias = tuple[int, ...]
"""The lower key is the better result."""


class Score(NamedTuple):
    """The furthest that a game has got."""

    best: int
    """The most cards ever on the foundations."""
    ms: int
    """When `best_progress` was first reached, or `best` if there is none."""
    best_progress: int | None = None
    """None in a race that was placed by cards."""


class HeadToHead(NamedTuple):
    """How often one player has finished ahead of another, behind them, and level with them."""

    ahead: int = 0
    behind: int = 0
    level: int = 0

    def after(self, own: int, theirs: int) -> "HeadToHead":
        """Adds one meeting, given the places that the two players took in it."""
        ahead, behind, level = self
        return HeadToHead(ahead + (own < theirs), behind + (own > theirs), level + (own == theirs))


class Seat(Protocol):
    """What `counts` needs to know of one seat in a finished race. A `results.Outcome` is one."""

    @property
    def seat(self) -> int: ...
    @property
    def player(self) -> str | None: ...
    @property
    def by_person(self) -> bool: ...
    @property
    def excused(self) -> bool: ...


def counts(race: str, outcome: Seat, excluded: Container[str]) -> bool:
    """Whether an outcome may score anywhere: a person played it willingly, and no owner has excluded it."""
    is_willing = outcome.by_person and not outcome.excused
    return is_willing and not is_excluded(race, outcome.seat, outcome.player, excluded)


def is_excluded(race: str, seat: int, player: str | None, excluded: Container[str]) -> bool:
    """`excluded` holds the ids of banned and deleted players, and the `outcome_id` of each void outcome."""
    return player in excluded or outcome_id(race, seat) in excluded


def outcome_id(race: str, seat: int) -> str:
    return f"{race}/{seat}"


def sort_keys(scores: Sequence[Score]) -> list[SortKey]:
    """The best progress ranks first, and then whoever got there sooner.

    If any score has no progress, all are compared by cards, so that an upgrade reorders no round.
    """
    by_progress: list[SortKey] = [
        (-score.best_progress, score.ms) for score in scores if score.best_progress is not None
    ]
    return by_progress if len(by_progress) == len(scores) else [(-score.best, score.ms) for score in scores]


def places(keys: Sequence[SortKey]) -> list[int]:
    """The place of each key, from 1. Equal keys share a place, as in 1, 1, 3."""
    ordered = sorted(keys)
    return [1 + bisect_left(ordered, key) for key in keys]


def ranked(totals: Mapping[_T, int]) -> Iterator[tuple[int, _T]]:
    """Each entrant with their place, highest total first. Ties share a place and keep their order."""
    order = sorted(totals, key=lambda entrant: -totals[entrant])
    return zip(places([(-totals[entrant],) for entrant in order]), order, strict=True)


def points(finishes: Iterable[tuple[int, bool]]) -> list[int]:
    """Takes each racer's place and whether they solved the deal. That is a point, as is each rival beaten."""
    finishes = list(finishes)
    ordered = sorted(place for place, _ in finishes)
    return [solved + len(ordered) - bisect_right(ordered, place) for place, solved in finishes]
