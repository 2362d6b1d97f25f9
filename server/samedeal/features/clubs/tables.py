"""Works out a season's table from the endings of its rounds."""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from statistics import median
from typing import Final

from msgspec import Struct
from msgspec.structs import replace

from samedeal.features.clubs.model import Attempt, Ending, placed

_HANDICAP_ROUNDS: Final = 5
_LATEST_ROUNDS: Final = 31


class SeasonScore(Struct):
    """One player's totals for a season."""

    points: int = 0
    handicap_points: int = 0
    played: int = 0
    unfinished: int = 0


class RoundSummary(Struct):
    round: str
    closed: int
    played: int
    winners: list[str]


class SeasonTable(Struct):
    rounds: int
    scores: dict[str, SeasonScore]
    handicaps: dict[str, float]
    """The handicaps for the next round. A player who is not listed has 1."""
    latest: list[RoundSummary]
    """Newest first."""


class _Handicaps:
    """A player's handicap is how many times as long as the fastest player they typically take.

    It is the median over the last few rounds that they and at least one other player solved.
    """

    def __init__(self) -> None:
        self.of: dict[str, float] = {}
        self._ratios: defaultdict[str, list[float]] = defaultdict(list)

    def applied(self, attempts: Iterable[Attempt]) -> list[Attempt]:
        return [
            replace(each, ms=round(each.ms / self.of.get(each.player, 1))) if _is_timed_win(each) else each
            for each in attempts
        ]

    def update(self, attempts: Iterable[Attempt]) -> None:
        times = {each.player: max(each.ms, 1) for each in attempts if _is_timed_win(each)}
        if len(times) < 2:
            return
        fastest = min(times.values())
        for player, ms in times.items():
            ratios = self._ratios[player] = [*self._ratios[player][1 - _HANDICAP_ROUNDS :], ms / fastest]
            self.of[player] = round(median(ratios), 2)


def table_of(season: Sequence[Ending], previous: Sequence[Ending]) -> SeasonTable:
    """Both seasons must hold only the attempts that count. The previous one gives the first handicaps."""
    handicaps = _Handicaps()
    for ending in previous:
        handicaps.update(ending.attempts)
    scores: defaultdict[str, SeasonScore] = defaultdict(SeasonScore)
    plain_points: defaultdict[str, list[int]] = defaultdict(list)
    handicap_points: defaultdict[str, list[int]] = defaultdict(list)
    for ending in season:
        for attempt, _, points in placed(ending.attempts):
            plain_points[attempt.player].append(points)
            scores[attempt.player].played += 1
            scores[attempt.player].unfinished += not attempt.won
        for attempt, _, points in placed(handicaps.applied(ending.attempts)):
            handicap_points[attempt.player].append(points)
        handicaps.update(ending.attempts)
    for player, score in scores.items():
        score.points = _total(plain_points[player], len(season))
        score.handicap_points = _total(handicap_points[player], len(season))
    latest = [_summary(ending) for ending in season[::-1][:_LATEST_ROUNDS]]
    return SeasonTable(len(season), dict(scores), handicaps.of, latest)


def rounds_counted(rounds: int) -> int:
    """Each player's best three quarters of a season's rounds count."""
    return math.ceil(rounds * 3 / 4)


def running_totals(season: Sequence[Ending], players: Iterable[str], most: int) -> dict[str, list[int]]:
    """Each player's points as the table stood after each round, or after `most` evenly spaced ones."""
    rounds = [{each.player: points for each, _, points in placed(ending.attempts)} for ending in season]
    steps = min(len(rounds), most)
    stops = [math.ceil(len(rounds) * step / steps) for step in range(1, steps + 1)]
    return {
        player: [_total((points.get(player, 0) for points in rounds[:stop]), stop) for stop in stops]
        for player in players
    }


def _total(points: Iterable[int], rounds: int) -> int:
    return sum(sorted(points, reverse=True)[: rounds_counted(rounds)])


def _is_timed_win(attempt: Attempt) -> bool:
    return attempt.won and not attempt.mistimed


def _summary(ending: Ending) -> RoundSummary:
    winners = [attempt.player for attempt, place, _ in placed(ending.attempts) if place == 1]
    return RoundSummary(ending.round, ending.at, len(ending.attempts), winners)
