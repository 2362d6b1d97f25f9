"""The rules of a club's season: points, honours and champions, worked out from the endings of its rounds.

A round has two winners, who score the same: the fastest, and whoever did best against their usual time.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Container, Iterable, Mapping, Sequence
from datetime import date, timedelta
from statistics import median_low
from typing import Final, TypeVar

from msgspec import Struct, field
from msgspec.structs import replace

from samedeal.features.clubs.round_model import Attempt, Ending, placed
from samedeal.protocol.league import RoundForm
from samedeal.protocol.rounds import Honour
from samedeal.race.scoring import counts, outcome_id, ranked

_STREAK_WEEKS: Final = 4
_USUAL_OF: Final = 5
"""A usual pace comes from this many solves. With more, a slow start would raise it for longer."""
_SOLVES_NEEDED: Final = 3
"""For a usual time. With fewer, two slow days at the start would set it."""
_RECENT_SOLVES: Final = 9
"""A player with this many has a usual time, however unevenly they play."""
_SLOWEST_USUAL: Final = 1.2
"""A pace more than this many times a player's best recent one is ignored, so dawdling is as not playing."""
_BESTS_KEPT: Final = 3
"""An earlier personal best takes the place of one that is voided."""
_RECENT_ROUNDS: Final = 5
_WEEK: Final = timedelta(weeks=1)

_T = TypeVar("_T")


class Solve(Struct, frozen=True, array_like=True):
    outcome: str
    """Its `outcome_id`."""
    ms: int
    pace: int
    """Milliseconds for each move of the deal's length, which is the fewest moves that anyone solved it in."""


class Form(Struct, frozen=True, array_like=True):
    """A player's solves of one game, oldest first."""

    recent: tuple[Solve, ...] = ()
    bests: tuple[Solve, ...] = ()

    @property
    def usual_pace(self) -> int | None:
        latest = [solve.pace for solve in self.recent[-_USUAL_OF:]]
        slowest = min(latest, default=0) * _SLOWEST_USUAL
        paces = [pace for pace in latest if pace <= slowest]
        is_known = len(paces) >= _SOLVES_NEEDED or len(self.recent) == _RECENT_SOLVES
        return median_low(paces) if is_known else None

    def is_beaten_by(self, ms: int) -> bool:
        return not self.bests or ms < self.bests[-1].ms

    def after(self, solve: Solve) -> "Form":
        bests = (*self.bests, solve)[-_BESTS_KEPT:] if self.is_beaten_by(solve.ms) else self.bests
        return Form((*self.recent, solve)[-_RECENT_SOLVES:], bests)

    def then(self, later: "Form") -> "Form":
        form = self
        for solve in dict.fromkeys((*(it for it in later.bests if it not in later.recent), *later.recent)):
            form = form.after(solve)
        return form


class Streak(Struct, frozen=True, array_like=True):
    """The weeks in a row in which a player has played."""

    weeks: int
    last: date
    """The Monday of the last of them."""

    def on(self, day: date) -> int:
        """A streak lasts until a whole week has gone by without a round played."""
        return self.weeks if monday_of(day) - self.last <= _WEEK else 0

    def joined(self, other: "Streak") -> "Streak":
        """The streak of one member who has played as two players."""
        first, last = sorted((self, other), key=lambda streak: streak.last)
        apart = (last.last - first.last) // _WEEK
        return Streak(max(last.weeks, first.weeks + apart), last.last) if apart <= last.weeks else last


class Score(Struct, frozen=True, array_like=True):
    """What one attempt earned in its round."""

    attempt: Attempt
    place: int
    points: int
    usual_ms: int | None = None
    """The player's usual time for a deal of this length."""
    honours: tuple[Honour, ...] = ()
    streak: int = 0

    @property
    def share_of_usual(self) -> float:
        return self.attempt.ms / self.usual_ms if self.usual_ms else math.inf


class Week(Struct, frozen=True, array_like=True):
    """The week's title goes to the one round that was played best against the player's usual time."""

    monday: date
    leaders: tuple[Score, ...]

    @property
    def sunday(self) -> date:
        return self.monday + timedelta(days=6)


class Record(Struct, frozen=True):
    """All that the rules remember of earlier rounds. A settled season stores it for the next one."""

    forms: dict[str, dict[str, Form]] = {}
    """By game, and then by player."""
    streaks: dict[str, Streak] = {}
    week: Week | None = None
    """The latest that has a leader."""

    def exclusion_ids(self) -> list[str]:
        forms = (form for game in self.forms.values() for form in game.values())
        solves = [solve.outcome for form in forms for solve in (*form.recent, *form.bests)]
        leaders = self.week.leaders if self.week else ()
        return [*solves, *(id for it in leaders for id in (it.attempt.player, _outcome(it.attempt)))]

    def without(self, excluded: Container[str]) -> "Record":
        def kept(solves: Iterable[Solve]) -> tuple[Solve, ...]:
            return tuple(solve for solve in solves if solve.outcome not in excluded)

        forms = {
            game: {player: Form(kept(form.recent), kept(form.bests)) for player, form in of_game.items()}
            for game, of_game in self.forms.items()
        }
        leaders = self.week.leaders if self.week else ()
        stands = all(counts(it.attempt.race, it.attempt, excluded) for it in leaders)
        return Record(forms, self.streaks, self.week if stands else None)

    def renamed(self, id_now: Callable[[str], str]) -> "Record":
        """For members whose history was transferred to another player."""
        forms = {game: _joined(each, id_now, Form.then) for game, each in self.forms.items()}
        week = self.week
        if week is not None:
            leaders = (replace(it, attempt=it.attempt.renamed(id_now)) for it in week.leaders)
            week = replace(week, leaders=tuple(leaders))
        return Record(forms, _joined(self.streaks, id_now, Streak.joined), week)


class ScoredRound(Struct, frozen=True):
    id: str
    closed: int
    scores: list[Score]
    """Best place first."""

    def holders(self, honour: Honour) -> list[str]:
        return [score.attempt.player for score in self.scores if honour in score.honours]


class Total(Struct):
    """One player's totals for a season."""

    points: int = 0
    played: int = 0
    unfinished: int = 0
    honours: Counter[Honour] = field(default_factory=Counter)


class SeasonTable(Struct, frozen=True):
    rounds: list[ScoredRound]
    """Oldest first."""
    weeks: list[Week]
    """Those that have a leader, oldest first. The first and the last may reach into other seasons."""
    totals: dict[str, Total]
    """Without the weekly titles, since the date decides which weeks are over."""
    record: Record
    """As it stands after the last round."""
    earlier_totals: dict[str, Total]
    """As they stood before the last round."""


class Settlement(Struct, frozen=True):
    """A season that is over. It is stored once, so that nobody's coming or going changes its champions."""

    rounds: int
    """How many it had. It is settled again if a wrong clock or a change of zone lets another one in."""
    titles: dict[str, tuple[str, ...]]
    """The holders of each title, by its field in `Champions`."""
    absent: tuple[str, ...] = ()
    """Those who had left by its end, and so are not in its table."""
    excluded: tuple[str, ...] = ()
    """Its players and outcomes that the server's owner had excluded by then."""
    one_winner: bool = False
    """Whether its rounds were played for places alone, with no winner against usual."""
    announced: bool = False
    record: Record | None = None
    """None until the season's job has finished with it."""


def monday_of(day: date) -> date:
    return day - timedelta(days=day.weekday())


def score_round(
    attempts: Sequence[Attempt], game: str, day: date, before: Record
) -> tuple[list[Score], Record]:
    """Scores the attempts that count in one round, and adds them to the record."""
    forms, streaks, monday = dict(before.forms.get(game, {})), dict(before.streaks), monday_of(day)
    length = max(min((each.moves for each in attempts if each.won), default=0), 1)
    scores = []
    for attempt, place, points in placed(attempts):
        honours: list[Honour] = ["fastest"] if place == 1 and attempt.won else []
        usual_ms = None
        if attempt.won and not attempt.mistimed:
            form = forms.get(attempt.player, Form())
            if (pace := form.usual_pace) is not None:
                usual_ms = pace * length
                if form.is_beaten_by(attempt.ms):
                    honours.append("personal_best")
            solve = Solve(_outcome(attempt), attempt.ms, max(round(attempt.ms / length), 1))
            forms[attempt.player] = form.after(solve)
        streak = streaks.get(attempt.player)
        if streak is None or streak.last < monday:
            streak = streaks[attempt.player] = Streak(1 + (streak.on(day) if streak else 0), monday)
            if streak.weeks % _STREAK_WEEKS == 0:
                honours.append("streak")
        scores.append(Score(attempt, place, points, usual_ms, tuple(honours), streak.weeks))

    week, winners = before.week, _best_against_usual(scores)
    if winners:
        earlier = week.leaders if week and week.monday == monday else ()
        week = Week(monday, _best_against_usual([*earlier, *winners]))
    scores = [
        replace(it, points=scores[0].points, honours=(*it.honours, "against_usual")) if it in winners else it
        for it in scores
    ]
    return scores, Record({**before.forms, game: forms}, streaks, week)


def table_of(
    endings: Iterable[Ending], record: Record, day_of: Callable[[int], date], *, one_winner: bool = False
) -> SeasonTable:
    """Takes a season's endings with only the attempts that count, and the record from the season before.

    With `one_winner`, only places score, and a round that nobody played counts too.
    """
    rounds, weeks = [], {}
    if record.week:
        weeks[record.week.monday] = record.week
    for ending in endings:
        scores, record = score_round(ending.attempts, ending.game, day_of(ending.at), record)
        if one_winner:
            record = replace(record, week=None)
            scores = [
                Score(*each, honours=("fastest",) if each[0].won and each[1] == 1 else ())
                for each in placed(ending.attempts)
            ]
        if scores or one_winner:
            rounds.append(ScoredRound(ending.round, ending.at, scores))
        if record.week:
            weeks[record.week.monday] = record.week
    return SeasonTable(rounds, list(weeks.values()), _totals(rounds), record, _totals(rounds[:-1]))


def weeks_won(table: SeasonTable, season: str, today: date) -> list[Week]:
    """A week's title is won when its Sunday is over, and belongs to that Sunday's season."""
    return [week for week in table.weeks if week.sunday < today and f"{week.sunday:%Y-%m}" == season]


def champions_of(totals: Mapping[str, Total]) -> dict[str, tuple[str, ...]]:
    """Those with the most points, and those who won the most rounds against their usual time."""

    def leaders(count: Callable[[Total], int]) -> tuple[str, ...]:
        most = max(map(count, totals.values()), default=0)
        return tuple(sorted(player for player, total in totals.items() if count(total) == most > 0))

    return {
        "champions": leaders(lambda total: total.points),
        "against_usual": leaders(lambda total: total.honours["against_usual"]),
    }


def rounds_counted(rounds: int) -> int:
    """Each player's best three quarters of a season's rounds count."""
    return math.ceil(rounds * 3 / 4)


def running_totals(season: Sequence[ScoredRound], players: Iterable[str], most: int) -> dict[str, list[int]]:
    """Each player's points as the table stood after each round, or after `most` evenly spaced ones."""
    rounds = [{score.attempt.player: score.points for score in each.scores} for each in season]
    steps = min(len(rounds), most)
    stops = [math.ceil(len(rounds) * step / steps) for step in range(1, steps + 1)]
    return {
        player: [_sum_of_best((points.get(player, 0) for points in rounds[:stop]), stop) for stop in stops]
        for player in players
    }


def earlier_ranks(table: SeasonTable, players: Iterable[str]) -> dict[str, int]:
    """The ranks before the latest round, among `players`, of those who had played by then."""
    totals = table.earlier_totals
    points = {player: totals[player].points for player in players if player in totals}
    return {player: rank for rank, player in ranked(points)}


def recent_form(season: Sequence[ScoredRound], players: Iterable[str]) -> dict[str, list[RoundForm]]:
    def form(score: Score) -> RoundForm:
        if "fastest" in score.honours or "against_usual" in score.honours:
            return "won"
        return "solved" if score.attempt.won else "unsolved"

    rounds = [{it.attempt.player: form(it) for it in each.scores} for each in season[-_RECENT_ROUNDS:]]
    return {player: [each.get(player, "missed") for each in rounds] for player in players}


def _joined(
    by_player: Mapping[str, _T], id_now: Callable[[str], str], join: Callable[[_T, _T], _T]
) -> dict[str, _T]:
    """The values under their players' present ids. A player who began earlier comes first in `by_player`."""
    joined: dict[str, _T] = {}
    for id, value in by_player.items():
        player = id_now(id)
        joined[player] = join(joined[player], value) if player in joined else value
    return joined


def _totals(rounds: Sequence[ScoredRound]) -> dict[str, Total]:
    scores: defaultdict[str, list[Score]] = defaultdict(list)
    for each in rounds:
        for score in each.scores:
            scores[score.attempt.player].append(score)
    return {
        player: Total(
            _sum_of_best((score.points for score in own), len(rounds)),
            len(own),
            sum(not score.attempt.won for score in own),
            _honours_counted(own),
        )
        for player, own in scores.items()
    }


def _honours_counted(scores: Iterable[Score]) -> Counter[Honour]:
    """A personal best counts once a season, or a slow start would leave room for a string of them."""
    honours = Counter(honour for score in scores for honour in score.honours)
    if "personal_best" in honours:
        honours["personal_best"] = 1
    return honours


def _best_against_usual(scores: Sequence[Score]) -> tuple[Score, ...]:
    best = min((score.share_of_usual for score in scores), default=math.inf)
    return tuple(score for score in scores if score.share_of_usual == best < math.inf)


def _sum_of_best(points: Iterable[int], rounds: int) -> int:
    return sum(sorted(points, reverse=True)[: rounds_counted(rounds)])


def _outcome(attempt: Attempt) -> str:
    return outcome_id(attempt.race, attempt.seat)
