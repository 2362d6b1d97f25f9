"""Which leaderboards there are, and which of them an outcome counts on."""

from collections.abc import Container, Iterator
from typing import Final, Literal, NamedTuple, TypeAlias

from msgspec import Struct

from samedeal.protocol.leaderboards import Measure, Period
from samedeal.race.daily import week_of
from samedeal.race.results import Outcome, Result
from samedeal.race.scoring import outcome_id
from samedeal.solver.difficulty import Difficulty

PERIODS: Final[tuple[Period, ...]] = ("all", "week", "day")

Shelf: TypeAlias = Period | Literal["moves"]
"""The leaderboards that are stored together."""


class Leaderboard(NamedTuple):
    game: str
    measure: Measure
    period: Period = "all"
    which: str = ""
    """The deal's number on a deal's board, the day on a daily's, and otherwise the period's first day."""
    difficulty: Difficulty | None = None
    without_undo: bool = False

    @property
    def shelf(self) -> Shelf:
        return "moves" if self.measure in ("moves", "par") else self.period


class Mark(Struct, frozen=True, array_like=True):
    """A player's one entry on a leaderboard."""

    player: str
    score: int
    """Milliseconds, wins, rating, moves, or moves over par."""
    at: int
    count: int = 0
    """The moves behind a time, or the races behind a rating."""
    race: str | None = None
    seat: int | None = None
    difficulty: Difficulty | None = None
    undo: bool | None = None
    finish_moves: int | None = None
    ms: int | None = None
    """Of a win whose score is not its time."""


MarkId: TypeAlias = tuple[Leaderboard, str]
"""Where a player's mark goes: a leaderboard and a player."""


def time_mark(player: str, result: Result, outcome: Outcome) -> Mark:
    return Mark(
        player=player,
        score=outcome.ms,
        at=result.at,
        count=outcome.moves,
        race=result.race,
        seat=outcome.seat,
        difficulty=result.settings.difficulty if result.origin == "sealed" else None,
        undo=result.settings.undo,
        finish_moves=outcome.finish_moves,
    )


def counting(result: Result, excluded: Container[str]) -> dict[str, Outcome]:
    """The outcomes that can count on a leaderboard, by player."""
    return {
        player: outcome
        for player, outcome in result.played.items()
        if outcome.by_person
        and not outcome.excused
        and player not in excluded
        and outcome_id(result.race, outcome.seat) not in excluded
    }


def first_day(period: Period, day: str) -> str:
    """Names the period that holds `day`."""
    if period == "all" or not day:
        return ""
    return day if period == "day" else week_of(day)


def undo_filters(result: Result) -> tuple[bool, ...]:
    return (False,) if result.settings.undo else (False, True)


def is_open_win(result: Result, outcome: Outcome) -> bool:
    """Whether an outcome counts on its deal's own boards. On a secret deal, that would confirm a guess."""
    if result.mistimed:
        return False
    return (
        outcome.won and not result.settings.assisted and result.policy.ranks and result.policy.scope is None
    )


def leaderboards_of(result: Result, outcome: Outcome, day: str, *, rated: bool) -> Iterator[Leaderboard]:
    """Where a person's outcome on `day` counts. A race is `rated` if another person's counts too."""
    game, difficulty = result.settings.game, result.settings.difficulty
    if result.ranked and rated:
        yield Leaderboard(game, "rating")
    policy = result.policy
    if not is_open_win(result, outcome):
        # An attempt that outlasted the embargo could have been played with the cards known.
        if outcome.won and policy.day is not None and result.at < policy.secret_until and not result.mistimed:
            yield Leaderboard(game, "daily", which=policy.day)
        return
    filters = undo_filters(result)
    for without_undo in filters:
        yield Leaderboard(game, "deal", which=result.deal, without_undo=without_undo)
    if result.ranked:
        for period in PERIODS:
            which = first_day(period, day)
            yield Leaderboard(game, "wins", period, which)
            for without_undo in filters:
                yield Leaderboard(game, "fastest", period, which, None, without_undo)
                yield Leaderboard(game, "fastest", period, which, difficulty, without_undo)
