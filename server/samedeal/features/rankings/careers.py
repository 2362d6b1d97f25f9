"""One player's ranked races in one game, summed up."""

from collections.abc import Mapping
from typing import Final, NamedTuple

from msgspec import Struct
from openskill.models import PlackettLuce

from samedeal.race.results import Outcome

PROVISIONAL_RACES: Final = 10
CHART_POINTS: Final = 100
RIVALS_KEPT: Final = 50
TURNS_KEPT: Final = 50

_MU: Final = 25.0
_SIGMA: Final = _MU / 3
# Spelled out, so that a rebuild under a later openskill starts from the same assumptions.
_MODEL: Final = PlackettLuce(mu=_MU, sigma=_SIGMA, beta=_SIGMA / 2, tau=_SIGMA / 100)


class HeadToHead(NamedTuple):
    ahead: int = 0
    behind: int = 0
    level: int = 0


class Career(Struct, array_like=True):
    races: int = 0
    wins: int = 0
    streak: int = 0
    best_streak: int = 0
    rated: int = 0
    mu: float = _MU
    sigma: float = _SIGMA
    chart: list[tuple[int, int]] = []
    """The time and the rating after each recent rated race."""
    rivals: dict[str, HeadToHead] = {}
    """By player, the one met most recently last."""
    dailies: list[str] = []
    """The last few days whose daily deal was attempted."""
    turns: dict[str, tuple[int, int]] = {}
    """For each deal that waits for a friend's attempt: the cards that this player banked, and how soon."""

    @property
    def rating(self) -> int:
        """A skill that the player very likely has, scaled to start at 1000."""
        return round(1000 + 40 * (self.mu - 3 * self.sigma))

    def attempt_daily(self, day: str) -> bool:
        """Notes an attempt, and says whether it was that day's first."""
        if day in self.dailies:
            return False
        self.dailies = [*self.dailies[-2:], day]
        return True


def add_race(careers: Mapping[str, Career], outcomes: Mapping[str, Outcome], at: int) -> None:
    """Adds a ranked race to the careers of those who ran it. Both are by player."""
    for player, outcome in outcomes.items():
        career = careers[player]
        career.races += 1
        career.wins += outcome.won
        career.streak = career.streak + 1 if outcome.won else 0
        career.best_streak = max(career.best_streak, career.streak)
        for rival, theirs in outcomes.items():
            if rival != player:
                _meet(career, rival, lead=theirs.place - outcome.place)
    if len(outcomes) > 1:
        _rate([careers[player] for player in outcomes], [o.place for o in outcomes.values()], at)


def add_turn(
    careers: Mapping[str, Career], player: str, outcome: Outcome, deal: str, rival: str | None
) -> None:
    """Adds one of two friends' attempts at a deal. The second, which knows its `rival`, makes a meeting."""
    own = careers[player]
    if rival is None:
        own.turns = dict([*own.turns.items(), (deal, (outcome.best, outcome.ms))][-TURNS_KEPT:])
    elif theirs := careers[rival].turns.pop(deal, None):
        best, ms = theirs
        lead = outcome.best - best or ms - outcome.ms
        _meet(own, rival, lead)
        _meet(careers[rival], player, -lead)


def _meet(career: Career, rival: str, lead: int) -> None:
    ahead, behind, level = career.rivals.pop(rival, HeadToHead())
    career.rivals[rival] = HeadToHead(ahead + (lead > 0), behind + (lead < 0), level + (lead == 0))
    if len(career.rivals) > RIVALS_KEPT:
        del career.rivals[next(iter(career.rivals))]


def _rate(careers: list[Career], places: list[float], at: int) -> None:
    teams = [[_MODEL.rating(career.mu, career.sigma)] for career in careers]
    for career, (skill,) in zip(careers, _MODEL.rate(teams, ranks=places), strict=True):
        career.mu, career.sigma = skill.mu, skill.sigma
        career.rated += 1
        career.chart = [*career.chart[1 - CHART_POINTS :], (at, career.rating)]
