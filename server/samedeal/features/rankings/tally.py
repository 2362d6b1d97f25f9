"""Folds results into leaderboards and careers. The outcome never depends on how the results are batched."""

from collections.abc import Container, Iterable, Mapping
from typing import NamedTuple, TypeAlias

from msgspec.structs import replace

from samedeal.features.rankings.careers import Career, add_race, add_turn
from samedeal.features.rankings.model import (
    Leaderboard,
    Mark,
    MarkId,
    counting,
    first_day,
    leaderboards_of,
    time_mark,
)
from samedeal.race.days import Calendar
from samedeal.race.results import Outcome, Result

CareerId: TypeAlias = tuple[str, str]
"""A game and a player."""


class Tallied(NamedTuple):
    day: str
    """The latest day that has a result. Only its day boards and its week's are kept."""
    marks: dict[MarkId, Mark]
    """Those that changed."""
    careers: dict[CareerId, Career]


class _Counted(NamedTuple):
    result: Result
    day: str
    outcomes: dict[str, Outcome]
    lines: list[MarkId]


class Tally:
    """A batch of results. It names the `lines` and `careers` that it needs, so only those are fetched."""

    def __init__(self, results: Iterable[Result], excluded: Container[str], calendar: Calendar) -> None:
        self._counted = [_counted(result, calendar.day_of(result.at), excluded) for result in results]
        self.lines = list({line for counted in self._counted for line in counted.lines})
        self.careers = list(
            {
                (result.settings.game, player)
                for result, _, outcomes, _ in self._counted
                if result.ranked or result.policy.day or result.policy.head_to_head
                for player in (*outcomes, result.policy.rival)
                if player is not None
            }
        )

    def onto(
        self, day: str, marks: Mapping[MarkId, Mark], careers: Mapping[CareerId, Career], today: str
    ) -> Tallied:
        """Adds the batch to what earlier results left. The careers given are updated in place."""
        careers = {id: careers.get(id) or Career() for id in self.careers}
        changed: dict[MarkId, Mark] = {}
        for result, ended_on, outcomes, lines in self._counted:
            game = result.settings.game
            if ended_on <= today:  # A result that a wrong clock dated later must not end today's boards.
                day = max(day, ended_on)
            if result.ranked:
                add_race({player: careers[game, player] for player in outcomes}, outcomes, result.at)
            elif (attempted := result.policy.day) is not None:
                firsts = [player for player in outcomes if careers[game, player].attempt_daily(attempted)]
                lines = [line for line in lines if line[1] in firsts]
            elif result.policy.head_to_head:
                rival = result.policy.rival
                for player, outcome in outcomes.items():
                    pair = {id: careers[game, id] for id in (player, rival) if id is not None}
                    add_turn(
                        pair, player, replace(outcome, ms=result.ranking_ms(outcome)), result.deal, rival
                    )
            for line in lines:
                leaderboard, player = line
                held = changed.get(line) or marks.get(line)
                if leaderboard.measure == "rating":
                    career = careers[game, player]
                    changed[line] = Mark(player, career.rating, result.at, career.rated)
                elif leaderboard.measure == "wins":
                    changed[line] = Mark(player, held.score + 1 if held else 1, result.at)
                elif held is None or outcomes[player].ms < held.score:
                    changed[line] = time_mark(player, result, outcomes[player])
        return Tallied(day, {line: mark for line, mark in changed.items() if _kept(line[0], day)}, careers)


def _counted(result: Result, day: str, excluded: Container[str]) -> _Counted:
    outcomes = counting(result, excluded)
    lines = [
        (leaderboard, player)
        for player, outcome in outcomes.items()
        for leaderboard in leaderboards_of(result, outcome, day, rated=len(outcomes) > 1)
    ]
    return _Counted(result, day, outcomes, lines)


def _kept(leaderboard: Leaderboard, day: str) -> bool:
    return leaderboard.period == "all" or leaderboard.which == first_day(leaderboard.period, day)
