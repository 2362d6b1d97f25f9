"""What all of a player's timed games add up to: how many they solved, their streak, times and head to head.

The totals are kept apart by who may know of the games. A page adds up the parts that its viewer may see.
"""

from bisect import bisect
from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise
from statistics import median
from typing import Final, Literal, NamedTuple, TypeAlias

from msgspec import Struct

from samedeal.protocol.occasions import DailyAttempt, RoundAttempt
from samedeal.race.occasions import Policy
from samedeal.race.results import Outcome, Result
from samedeal.race.scoring import HeadToHead, Score, places, sort_keys
from samedeal.solver.difficulty import DIFFICULTIES, Difficulty

RIVALS_KEPT: Final = 50
RECENT_TIMES: Final = 50
_MEDIAN_OF: Final = 10
"""A player's recent time is the median of this many of their latest times."""

Kind: TypeAlias = Literal["ranked", "daily", "friend", "other"]
"""Ranked games count on the server's leaderboards, or within a club on that club's.

Daily deals are kept apart so that their crowd cannot push a player's friends out of the list of rivals.
`friend` is a round between two friends.
"""
KINDS: Final[tuple[Kind, ...]] = ("ranked", "daily", "friend", "other")


class StatsId(NamedTuple):
    game: str
    player: str
    scope: str
    """Empty for games that anyone may know of."""
    kind: Kind

    @classmethod
    def of(cls, result: Result, player: str) -> "StatsId":
        return cls(result.settings.game, player, result.policy.scope or "", _kind_of(result))


def _kind_of(result: Result) -> Kind:
    policy = result.policy
    if policy.day is not None:
        return "daily"
    if policy.head_to_head:
        return "friend"
    if policy.scope is None:
        return "ranked" if result.ranked else "other"
    is_contest = policy.ranks or isinstance(result.occasion, RoundAttempt)
    return "ranked" if is_contest and result.settings.can_rank(result.origin) else "other"


class Solve(Struct, frozen=True, array_like=True):
    """One solved game."""

    number: int
    """Its result's place in the stream of results. That gives the true order even if a clock was wrong."""
    ms: int
    at: int
    race: str
    seat: int
    shared_deal: str | None
    secret_until: int

    @property
    def policy(self) -> Policy:
        """As much of the race's policy as says whether its deal is still secret."""
        return Policy(shared_deal=self.shared_deal, secret_until=self.secret_until)


class SolveTimes(Struct, array_like=True):
    count: int
    best: Solve
    recent: list[Solve]
    """Oldest first."""

    @classmethod
    def total(cls, parts: Sequence["SolveTimes"]) -> "SolveTimes":
        best = min((part.best for part in parts), key=lambda solve: (solve.ms, solve.number))
        recent = sorted((solve for part in parts for solve in part.recent), key=lambda solve: solve.number)
        return cls(sum(part.count for part in parts), best, recent[-RECENT_TIMES:])

    @property
    def recent_ms(self) -> int:
        return round(median(solve.ms for solve in self.recent[-_MEDIAN_OF:]))


class Stats(Struct, array_like=True):
    """Some of one player's timed games of one game."""

    solved: list[int] = []
    """The numbers of those results, in order. A streak runs across the parts, so a count would not do."""
    unsolved: list[int] = []
    times: dict[Difficulty, SolveTimes] = {}

    @classmethod
    def total(cls, parts: Sequence["Stats"]) -> "Stats":
        return cls(
            sorted(number for part in parts for number in part.solved),
            sorted(number for part in parts for number in part.unsolved),
            {
                difficulty: SolveTimes.total(times)
                for difficulty in DIFFICULTIES
                if (times := [part.times[difficulty] for part in parts if difficulty in part.times])
            },
        )

    def add(self, number: int, result: Result, outcome: Outcome) -> None:
        (self.solved if outcome.won else self.unsolved).append(number)
        if outcome.won and not result.mistimed:
            secrecy = result.policy.shared_deal, result.policy.secret_until
            solve = Solve(number, outcome.ms, result.at, result.race, outcome.seat, *secrecy)
            times = self.times.setdefault(result.settings.difficulty, SolveTimes(0, solve, []))
            times.count += 1
            times.best = solve if solve.ms < times.best.ms else times.best
            times.recent = [*times.recent[1 - RECENT_TIMES :], solve]

    @property
    def played(self) -> int:
        return len(self.solved) + len(self.unsolved)

    @property
    def streak(self) -> int:
        return len(self.solved) - (bisect(self.solved, self.unsolved[-1]) if self.unsolved else 0)

    @property
    def longest_streak(self) -> int:
        breaks = [0, *(bisect(self.solved, number) for number in self.unsolved), len(self.solved)]
        return max(end - start for start, end in pairwise(breaks))

    @property
    def all_times(self) -> SolveTimes | None:
        """Over every difficulty."""
        return SolveTimes.total(list(self.times.values())) if self.times else None


Rivals: TypeAlias = dict[str, HeadToHead]
"""By player. The one who was met most recently comes last."""


def add_meeting(rivals: Rivals, rival: str, own_place: int, their_place: int) -> None:
    rivals[rival] = rivals.pop(rival, HeadToHead()).after(own_place, their_place)
    if len(rivals) > RIVALS_KEPT:
        del rivals[next(iter(rivals))]


class Meeting(NamedTuple):
    """One player's side of a game against one rival."""

    player: str
    rival: str
    own_place: int
    their_place: int


Attempts: TypeAlias = dict[str, Score]
"""The latest attempts at one round or daily deal, by player."""


def deal_played_apart(result: Result) -> str | None:
    """The name of the deal, if its players meet by each making an attempt of their own."""
    return result.policy.shared_deal if isinstance(result.occasion, DailyAttempt | RoundAttempt) else None


def meetings_in_room(outcomes: Mapping[str, Outcome]) -> list[Meeting]:
    return [
        Meeting(player, rival, own.place, theirs.place)
        for player, own in outcomes.items()
        for rival, theirs in outcomes.items()
        if rival != player
    ]


def add_attempt(attempts: Attempts, result: Result, player: str) -> list[Meeting]:
    """Adds an attempt to a deal's, and returns its meetings with those before it, from both sides.

    Only the latest attempts are kept, so that a daily deal's cost does not grow with the square of its crowd.
    """
    if player in attempts:
        return []
    outcome = result.played[player]
    meetings: list[Meeting] = []
    score = result.score(outcome)
    for rival, their_score in attempts.items():
        own, theirs = places(sort_keys([score, their_score]))
        meetings += Meeting(player, rival, own, theirs), Meeting(rival, player, theirs, own)
    attempts[player] = score
    if len(attempts) > RIVALS_KEPT:
        del attempts[next(iter(attempts))]
    return meetings


def total_rivals(records: Iterable[tuple[str, HeadToHead]]) -> Rivals:
    """Adds up each rival's records, and keeps the most frequent rivals, most meetings first."""
    total: Rivals = {}
    for rival, record in records:
        total[rival] = HeadToHead(*map(sum, zip(total.get(rival, HeadToHead()), record, strict=True)))
    return dict(sorted(total.items(), key=lambda rival: -sum(rival[1]))[:RIVALS_KEPT])
