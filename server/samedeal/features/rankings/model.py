"""Which leaderboards there are, and how results add up to their entries and to each player's career."""

from collections.abc import Container, Iterable, Iterator, Mapping
from typing import Final, Literal, NamedTuple, TypeAlias

from msgspec import Struct
from openskill.models import PlackettLuce

from samedeal.protocol.leaderboards import Measure, Period
from samedeal.race.days import Calendar, week_of
from samedeal.race.results import Outcome, Result
from samedeal.solver.difficulty import Difficulty

PERIODS: Final[tuple[Period, ...]] = ("all", "week", "day")
PROVISIONAL_RACES: Final = 10
CHART_POINTS: Final = 100

_MU: Final = 25.0
_SIGMA: Final = _MU / 3
# The parameters are spelled out, so that a rebuild under a later openskill gives the same ratings.
_RATING_MODEL: Final = PlackettLuce(mu=_MU, sigma=_SIGMA, beta=_SIGMA / 2, tau=_SIGMA / 100)

Partition: TypeAlias = Period | Literal["moves"]
"""Names the leaderboards that are stored under the same keys."""


class Leaderboard(NamedTuple):
    game: str
    measure: Measure
    period: Period = "all"
    which: str = ""
    """The deal's number on a deal's board, the day on a daily's, and otherwise the period's first day."""
    difficulty: Difficulty | None = None
    without_undo: bool = False

    @property
    def partition(self) -> Partition:
        return "moves" if self.measure in ("moves", "par") else self.period


class Entry(Struct, frozen=True, array_like=True):
    """A player's one entry on a leaderboard.

    The store finds a row by its encoded text, so a change to these fields needs a migration.
    """

    player: str
    score: int
    """Milliseconds, wins, rating, moves, or moves over par."""
    at: int
    count: int = 0
    """The number of moves in a win, or of races in a rating."""
    race: str | None = None
    seat: int | None = None
    difficulty: Difficulty | None = None
    undo: bool | None = None
    finish_moves: int | None = None
    ms: int | None = None
    """The time of a win whose score is not its time."""


EntryId: TypeAlias = tuple[Leaderboard, str]
"""A leaderboard and a player."""
CareerId: TypeAlias = tuple[str, str]
"""A game and a player."""


class Career(Struct, array_like=True):
    """One player's rating in one game, and their latest daily attempts."""

    rated: int = 0
    mu: float = _MU
    sigma: float = _SIGMA
    chart: list[tuple[int, int]] = []
    """The time and the rating after each recent rated race."""
    dailies: list[str] = []
    """The last few days whose daily deal was attempted."""

    @property
    def rating(self) -> int:
        """A skill that the player very likely has, scaled to start at 1000."""
        return round(1000 + 40 * (self.mu - 3 * self.sigma))

    def add_daily(self, day: str) -> bool:
        """Records an attempt at the daily deal, and returns whether it was that day's first."""
        if day in self.dailies:
            return False
        self.dailies = [*self.dailies[-2:], day]
        return True


def rate(careers: list[Career], ranks: list[float], at: int) -> None:
    """Adds a ranked race of two or more to the careers of its racers, given the place that each took."""
    teams = [[_RATING_MODEL.rating(career.mu, career.sigma)] for career in careers]
    for career, (skill,) in zip(careers, _RATING_MODEL.rate(teams, ranks=ranks), strict=True):
        career.mu, career.sigma = skill.mu, skill.sigma
        career.rated += 1
        career.chart = [*career.chart[1 - CHART_POINTS :], (at, career.rating)]


def entry_for_win(player: str, result: Result, outcome: Outcome) -> Entry:
    """Its score is the time."""
    return Entry(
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


def first_day(period: Period, day: str) -> str:
    """The first day of the period that contains `day`, which serves as that period's name."""
    if period == "all" or not day:
        return ""
    return day if period == "day" else week_of(day)


def undo_filters(result: Result) -> tuple[bool, ...]:
    """The values of `Leaderboard.without_undo` under which a result is listed."""
    return (False,) if result.settings.undo else (False, True)


def counts_on_its_deal(result: Result, outcome: Outcome) -> bool:
    """A win on a secret deal is not listed under the deal's number, because that would confirm a guess."""
    is_public = result.policy.ranks_in_public
    return outcome.won and is_public and not result.settings.assisted and not result.mistimed


def leaderboards_of(result: Result, outcome: Outcome, day: str, *, rated: bool) -> Iterator[Leaderboard]:
    """Where a counted outcome on `day` is listed. A race is `rated` if another outcome counts too."""
    game, policy = result.settings.game, result.policy
    if result.ranked and rated:
        yield Leaderboard(game, "rating")
    # An attempt that ended after the deal was published could have been played with the cards known.
    if outcome.won and policy.day is not None and result.at < policy.secret_until and not result.mistimed:
        yield Leaderboard(game, "daily", which=policy.day)
    if not counts_on_its_deal(result, outcome):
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
                yield Leaderboard(game, "fastest", period, which, result.settings.difficulty, without_undo)


class Changes(NamedTuple):
    day: str
    """The latest day that has a result. Only the boards of that day and its week are kept."""
    entries: dict[EntryId, Entry]
    careers: dict[CareerId, Career]


class Tally:
    """Adds up a batch of results. The totals never depend on how the results are split into batches.

    It lists the `entry_ids` and `career_ids` that the batch touches, so that only those need to be read.
    """

    def __init__(self, results: Iterable[Result], excluded: Container[str], calendar: Calendar) -> None:
        self._results: list[tuple[Result, str, dict[str, Outcome], list[EntryId]]] = []
        self.entry_ids: set[EntryId] = set()
        self.career_ids: set[CareerId] = set()
        for result in results:
            day, outcomes = calendar.day_of(result.at), result.counted(excluded)
            entry_ids = [
                (leaderboard, player)
                for player, outcome in outcomes.items()
                for leaderboard in leaderboards_of(result, outcome, day, rated=len(outcomes) > 1)
            ]
            self._results.append((result, day, outcomes, entry_ids))
            self.entry_ids.update(entry_ids)
            if result.ranked or result.policy.day:
                self.career_ids.update((result.settings.game, player) for player in outcomes)

    def add_to(
        self, day: str, entries: Mapping[EntryId, Entry], careers: Mapping[CareerId, Career], today: str
    ) -> Changes:
        """Adds the batch to the totals of the results before it. The given careers are changed in place."""
        careers = {id: careers.get(id) or Career() for id in self.career_ids}
        changed: dict[EntryId, Entry] = {}
        for result, ended_on, outcomes, entry_ids in self._results:
            game = result.settings.game
            if ended_on <= today:  # A result that a wrong clock dated later must not end today's boards.
                day = max(day, ended_on)
            if result.ranked and len(outcomes) > 1:
                rate([careers[game, id] for id in outcomes], [o.place for o in outcomes.values()], result.at)
            elif (attempted := result.policy.day) is not None:
                firsts = [player for player in outcomes if careers[game, player].add_daily(attempted)]
                entry_ids = [id for id in entry_ids if id[1] in firsts]
            for id in entry_ids:
                (leaderboard, player), before = id, changed.get(id) or entries.get(id)
                if leaderboard.measure == "rating":
                    career = careers[game, player]
                    changed[id] = Entry(player, career.rating, result.at, career.rated)
                elif leaderboard.measure == "wins":
                    changed[id] = Entry(player, before.score + 1 if before else 1, result.at)
                elif before is None or outcomes[player].ms < before.score:
                    changed[id] = entry_for_win(player, result, outcomes[player])
        return Changes(day, {id: entry for id, entry in changed.items() if _is_current(id[0], day)}, careers)


def _is_current(leaderboard: Leaderboard, day: str) -> bool:
    return leaderboard.period == "all" or leaderboard.which == first_day(leaderboard.period, day)
