"""Which leaderboards there are, and which of them an outcome counts on."""

from collections.abc import Iterator
from typing import Final, NamedTuple

from msgspec import Struct

from samedeal.protocol.leaderboards import Measure, Period
from samedeal.race.daily import week_of
from samedeal.race.results import Outcome, Result
from samedeal.solver.difficulty import Difficulty

PERIODS: Final[tuple[Period, ...]] = ("all", "week", "day")


class Leaderboard(NamedTuple):
    game: str
    measure: Measure
    period: Period = "all"
    which: str = ""
    """The deal's number on a deal's board, the day on a daily's, and otherwise the period's first day."""
    difficulty: Difficulty | None = None
    without_undo: bool = False

    @property
    def timed(self) -> bool:
        """Whether the score is a time, so that less is better."""
        return self.measure not in ("wins", "rating")


class Mark(Struct, frozen=True, array_like=True):
    """A player's one entry on a leaderboard."""

    player: str
    score: int
    """Milliseconds, wins or rating."""
    at: int
    count: int = 0
    """The moves behind a time, or the races behind a rating."""
    race: str | None = None
    seat: int | None = None
    difficulty: Difficulty | None = None
    undo: bool | None = None


def first_day(period: Period, day: str) -> str:
    """Names the period that holds `day`."""
    if period == "all" or not day:
        return ""
    return day if period == "day" else week_of(day)


def leaderboards_of(result: Result, outcome: Outcome, day: str, *, rated: bool) -> Iterator[Leaderboard]:
    """Where a person's outcome on `day` counts. A race is `rated` if another person's counts too."""
    game, difficulty = result.settings.game, result.settings.difficulty
    if result.ranked and rated:
        yield Leaderboard(game, "rating")
    policy = result.policy
    if not outcome.won or result.settings.hints or policy.circle is not None:
        return
    if not policy.ranks:
        # Kept off the deal's own board, which would confirm a guess at the number. An attempt that
        # outlasted the embargo could have been played with the cards known.
        if policy.day is not None and result.at < policy.secret_until:
            yield Leaderboard(game, "daily", which=policy.day)
        return
    filters = (False,) if result.settings.undo else (False, True)
    for without_undo in filters:
        yield Leaderboard(game, "deal", which=result.deal, without_undo=without_undo)
    if result.ranked:
        for period in PERIODS:
            which = first_day(period, day)
            yield Leaderboard(game, "wins", period, which)
            for without_undo in filters:
                yield Leaderboard(game, "fastest", period, which, None, without_undo)
                yield Leaderboard(game, "fastest", period, which, difficulty, without_undo)
