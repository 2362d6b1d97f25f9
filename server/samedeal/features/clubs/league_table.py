"""From a season's rounds to its table."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from statistics import median
from typing import Final

from msgspec import Struct
from msgspec.structs import replace

from samedeal.features.clubs.rounds_model import Ending, Run, placed

HANDICAP_ROUNDS: Final = 5
_LATEST: Final = 31


class Line(Struct, array_like=True):
    """One player's season."""

    points: int = 0
    handicap_points: int = 0
    played: int = 0
    unfinished: int = 0


class Brief(Struct, array_like=True):
    round: str
    closed: int
    played: int
    winners: list[str]


class Table(Struct):
    rounds: int
    lines: dict[str, Line]
    handicaps: dict[str, float]
    """For the next round. Anyone else's is 1."""
    latest: list[Brief]


class Handicaps:
    """A player's handicap is how many times as long as the fastest they typically take.

    That is the median over the last few rounds that they and at least one other won.
    """

    def __init__(self) -> None:
        self.of: dict[str, float] = {}
        self._ratios: defaultdict[str, list[float]] = defaultdict(list)

    def applied(self, runs: Iterable[Run]) -> list[Run]:
        return [
            replace(run, ms=round(run.ms / self.of.get(run.player, 1)))
            if run.won and not run.mistimed
            else run
            for run in runs
        ]

    def learn(self, runs: Iterable[Run]) -> None:
        times = {run.player: max(run.ms, 1) for run in runs if run.won and not run.mistimed}
        if len(times) < 2:
            return
        fastest = min(times.values())
        for player, ms in times.items():
            ratios = self._ratios[player] = [*self._ratios[player][1 - HANDICAP_ROUNDS :], ms / fastest]
            self.of[player] = round(median(ratios), 2)


def table_of(season: Sequence[Ending], before: Sequence[Ending]) -> Table:
    """Both hold only the attempts that count. The season `before` gives the first handicaps."""
    handicaps = Handicaps()
    for ending in before:
        handicaps.learn(ending.runs)
    lines: defaultdict[str, Line] = defaultdict(Line)
    scores: defaultdict[str, list[int]] = defaultdict(list)
    handicap_scores: defaultdict[str, list[int]] = defaultdict(list)
    for ending in season:
        for run, _, points in placed(ending.runs):
            scores[run.player].append(points)
            lines[run.player].played += 1
            lines[run.player].unfinished += not run.won
        for run, _, points in placed(handicaps.applied(ending.runs)):
            handicap_scores[run.player].append(points)
        handicaps.learn(ending.runs)
    for player, line in lines.items():
        line.points = total(scores[player], len(season))
        line.handicap_points = total(handicap_scores[player], len(season))
    return Table(len(season), dict(lines), handicaps.of, list(map(_brief, season[::-1][:_LATEST])))


def counted(rounds: int) -> int:
    return math.ceil(rounds * 3 / 4)


def total(scores: Iterable[int], rounds: int) -> int:
    return sum(sorted(scores, reverse=True)[: counted(rounds)])


def ranked(points: Mapping[str, int]) -> Iterator[tuple[int, str]]:
    """Each player with their rank, best first. Equal points share one, and keep their order."""
    rank, above = 0, None
    for position, player in enumerate(sorted(points, key=lambda player: -points[player]), start=1):
        if points[player] != above:
            rank, above = position, points[player]
        yield rank, player


def running_totals(season: Sequence[Ending], players: Iterable[str], most: int) -> dict[str, list[int]]:
    """Each player's points as the table stood after each round, or after `most` evenly spaced ones."""
    rounds = [{run.player: points for run, _, points in placed(ending.runs)} for ending in season]
    steps = min(len(rounds), most)
    stops = [math.ceil(len(rounds) * step / steps) for step in range(1, steps + 1)]
    return {
        player: [total((points.get(player, 0) for points in rounds[:stop]), stop) for stop in stops]
        for player in players
    }


def _brief(ending: Ending) -> Brief:
    winners = [run.player for run, place, _ in placed(ending.runs) if place == 1]
    return Brief(ending.round, ending.at, len(ending.runs), winners)
