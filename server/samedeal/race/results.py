"""What the leaderboards need to know of a finished race. These shapes are stored: only add to their ends."""

from collections.abc import Container, Iterable
from typing import Final

from msgspec import Struct

from samedeal.protocol.occasions import Occasion, Origin
from samedeal.protocol.rooms import Kind, Status
from samedeal.protocol.settings import Settings
from samedeal.race.events import Moved
from samedeal.race.names import player_behind
from samedeal.race.occasions import Policy, policy_of
from samedeal.race.race import Race
from samedeal.race.scoring import Score, counts, outcome_id
from samedeal.race.standings import standings

QUICKEST_HAND_MS: Final = 150
"""A win whose commands came faster than this on average is shown to the operator."""


class Outcome(Struct, frozen=True, array_like=True):
    """How one seat fared."""

    seat: int
    player: str | None
    name: str | None
    """Only where there is no player to look it up from."""
    kind: Kind
    scripted: bool
    status: Status
    place: int
    best: int
    ms: int
    moves: int
    commands: int
    """Fewer than `moves` when the server played out the finish."""
    excused: bool = False
    """Kicked, or forced into a race and never moved. A host must not be able to hand out defeats."""
    removed: bool = False
    best_progress: int | None = None
    """None in a race that was placed by cards."""

    @property
    def finish_moves(self) -> int:
        return 0 if self.scripted or self.moves == self.commands else self.moves - self.commands + 1

    @property
    def won(self) -> bool:
        return self.status == "won"

    @property
    def by_person(self) -> bool:
        return self.kind == "person" and not self.scripted

    @property
    def impossibly_fast(self) -> bool:
        return self.by_person and self.won and self.ms < self.commands * QUICKEST_HAND_MS


class Result(Struct, frozen=True, array_like=True):
    race: str
    at: int
    """When the race ended."""
    origin: Origin
    occasion: Occasion
    deal: str
    settings: Settings
    outcomes: tuple[Outcome, ...]
    mistimed: bool = False
    """The server's time stepped during the race, so its places are true and its times are not."""

    @property
    def policy(self) -> Policy:
        return policy_of(self.occasion, self.settings.game)

    @property
    def ranked(self) -> bool:
        """Whether people's outcomes count on the main boards."""
        return not self.mistimed and self.settings.can_rank(self.origin) and self.policy.ranks_in_public

    def ranking_ms(self, outcome: Outcome) -> int:
        """The time to compare with other races on the same deal. One that is not known comes last."""
        return self.settings.time_limit * 1000 if self.mistimed else outcome.ms

    def score(self, outcome: Outcome) -> Score:
        """What to compare with other races on the same deal."""
        return Score(outcome.best, self.ranking_ms(outcome), outcome.best_progress)

    @property
    def played(self) -> dict[str, Outcome]:
        """The outcomes of those who were there, by player: no ghosts, and none of the host's bots."""
        return {o.player: o for o in self.outcomes if o.player is not None and not o.scripted}

    def counted(self, excluded: Container[str]) -> dict[str, Outcome]:
        """The outcomes that may score, by player."""
        return {player: o for player, o in self.played.items() if counts(self.race, o, excluded)}


def exclusion_ids(results: Iterable[Result]) -> list[str]:
    return [
        exclusion
        for result in results
        for player, outcome in result.played.items()
        for exclusion in (player, outcome_id(result.race, outcome.seat))
    ]


def result_of(race: Race) -> Result:
    assert race.ended is not None
    commands = [event.seat for _, event in race.entries if isinstance(event, Moved)]
    outcomes = []
    for seat, (racer, standing) in enumerate(zip(race.racers, standings(race, race.ended), strict=True)):
        player = player_behind(racer.entrant)
        outcome = Outcome(
            seat=seat,
            player=player,
            name=None if player else standing.name,
            kind=standing.kind,
            scripted=racer.scripted,
            status=standing.status,
            place=standing.place,
            best=standing.best,
            ms=standing.ms,
            moves=standing.moves,
            commands=commands.count(seat),
            excused=racer.removed or (racer.entrant.unready and not standing.moves),
            removed=racer.removed,
            best_progress=standing.best_progress,
        )
        outcomes.append(outcome)
    started = race.started
    return Result(
        race.id,
        race.ended,
        started.origin,
        race.occasion,
        started.deal,
        race.settings,
        tuple(outcomes),
        race.mistimed,
    )
