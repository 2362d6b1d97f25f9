"""A tournament and its rules: who meets whom, who goes through, and each step from entry to the final.

A step returns the tournament after it, or raises `Refused`. Places and the winner are not stored: they are
worked out on each reading, because an owner can exclude a player or a result at any time.
"""

import itertools
import math
from collections.abc import Container, Iterator, Mapping, Sequence
from typing import Final, TypeVar

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from samedeal.errors import Refused
from samedeal.protocol import tournaments as api
from samedeal.protocol.settings import Settings
from samedeal.race.occasions import Policy, club_scope
from samedeal.race.scoring import is_excluded, outcome_id
from samedeal.race.settings import changed, in_effect
from samedeal.race.text import one_line

_T = TypeVar("_T")

OPEN_DAYS: Final = 60
"""How long a tournament can wait for its first stage."""
_LONGEST_NAME: Final = 60
_PUT_OFF_MS: Final = 300_000
_DEFAULTS: Final = Settings(countdown=10)
"""The countdown is long enough for a browser to take its player to their heat."""


class SeatResult(Struct, frozen=True, array_like=True):
    """How one seat fared in its heat."""

    status: api.HeatStatus
    place: int
    """The place in the race, which tied racers share."""
    best: int
    ms: int
    best_progress: int | None = None

    @property
    def came(self) -> bool:
        return self.status != "absent"


class Heat(Struct, frozen=True):
    players: tuple[str, ...]
    """By seat, which is in order of seed."""
    code: str
    key: str
    """The key of the room's watch-only link."""
    race: str
    results: tuple[SeatResult, ...] | None = msgspec.field(default=None, name="runs")
    """By seat, once the heat is over."""


class Stage(Struct, frozen=True):
    heats: tuple[Heat, ...]
    request: int | None = msgspec.field(default=None, name="asked")
    """The id of the request that started the stage, so that a resend starts no other."""
    ended: int | None = None

    @property
    def players(self) -> Iterator[str]:
        return (player for heat in self.heats for player in heat.players)


class Tournament(Struct, frozen=True, kw_only=True):
    """It is stored as it is, with ids and no names of players. Only add fields, and give them defaults."""

    id: str
    name: str
    organiser: str
    club: str | None
    created: int
    settings: Settings
    heat_size: int
    advance: int
    pause: int
    """The seconds between stages."""
    patience: int
    """The seconds for which a heat waits for racers who have not come."""
    open_final: bool
    starts: int | None
    """When the next stage starts by itself."""
    entrants: tuple[str, ...] = ()
    """In order of entry, and from the first stage on, of seed."""
    removed: tuple[str, ...] = ()
    stages: tuple[Stage, ...] = ()
    finished: bool = False
    revision: int = 0

    @property
    def phase(self) -> api.TournamentPhase:
        return "finished" if self.finished else "running" if self.stages else "open"

    @property
    def under_way(self) -> Stage | None:
        """The stage that is being raced, if any."""
        return self.stages[-1] if self.stages and self.stages[-1].ended is None else None

    @property
    def scope(self) -> str | None:
        return None if self.club is None else club_scope(self.club)

    @property
    def page(self) -> str:
        return f"t/{self.id}"


# The draw


def heats_of(field: Sequence[_T], heat_size: int) -> list[tuple[_T, ...]]:
    """Splits a seeded field into as few heats as possible, in snake order: 1 2 3, 6 5 4, 7 8 9."""
    heats: list[list[_T]] = [[] for _ in range(math.ceil(len(field) / heat_size))]
    for racer, heat in zip(field, itertools.cycle([*heats, *reversed(heats)])):
        heat.append(racer)
    return list(map(tuple, heats))


def _cut_of(sizes: Sequence[int], advance: int) -> int:
    """How many go through from each heat of a stage: always few enough that the field shrinks."""
    return 1 if len(sizes) == 1 else min(advance, max(sizes) - 1)


def plan(field: int, heat_size: int, advance: int) -> list[int]:
    """How many heats each stage will have, if everyone turns up."""
    stages = []
    while field > 1:
        sizes = [len(heat) for heat in heats_of(range(field), heat_size)]
        cut = _cut_of(sizes, advance)
        stages.append(len(sizes))
        field = sum(min(cut, size) for size in sizes)
    return stages


# The results


def finishing_order(heat: Heat) -> list[int]:
    """The seats: those who came first, then by place in the race, and in a tie by seed."""
    seats, results = range(len(heat.players)), heat.results
    return sorted(seats, key=lambda seat: (not results[seat].came, results[seat].place) if results else ())


def cut(tournament: Tournament, stage: Stage) -> int:
    return _cut_of([len(heat.players) for heat in stage.heats], tournament.advance)


def qualifiers(tournament: Tournament, excluded: Container[str]) -> list[str]:
    """Who goes through from the heats of the latest stage that are over, in order of seed."""
    stage = tournament.stages[-1]
    most = cut(tournament, stage)
    through = {player for heat in stage.heats for player in _contenders(heat, excluded)[:most]}
    return [player for player in tournament.entrants if player in through]


def winner(tournament: Tournament, excluded: Container[str]) -> str | None:
    """None until the end, and if every contender is excluded. If nobody came, the best seed wins."""
    if not tournament.finished or len(qualifiers(tournament, ())) > 1:
        return None
    stage = tournament.stages[-1]
    if any(result.came for heat in stage.heats for result in heat.results or ()):
        return next(iter(qualifiers(tournament, excluded)), None)
    field = set(stage.players)
    return next(
        (player for player in tournament.entrants if player in field and player not in excluded), None
    )


def heat_of(tournament: Tournament, player: str) -> Heat | None:
    """The player's heat in the stage that is under way."""
    stage = tournament.under_way
    return next((heat for heat in stage.heats if player in heat.players), None) if stage else None


def onlookers(tournament: Tournament) -> tuple[str, ...]:
    """Who may see the latest stage's cards: the organiser and the entrants who are not racing in it."""
    return tuple(sorted({tournament.organiser, *tournament.entrants} - set(tournament.stages[-1].players)))


def exclusion_ids(tournament: Tournament) -> list[str]:
    """Everything in a tournament that an owner could exclude: its entrants, and each of their outcomes."""
    heats = (heat for stage in tournament.stages for heat in stage.heats)
    outcomes = (outcome_id(heat.race, seat) for heat in heats for seat in range(len(heat.players)))
    return [*tournament.entrants, *outcomes]


def _contenders(heat: Heat, excluded: Container[str]) -> list[str]:
    if heat.results is None:
        return []
    return [
        heat.players[seat]
        for seat in finishing_order(heat)
        if heat.results[seat].came and not is_excluded(heat.race, seat, heat.players[seat], excluded)
    ]


# The steps


def create(id: str, organiser: str, request: api.CreateTournament, now: int, room_size: int) -> Tournament:
    name, settings = one_line(request.name), replace(changed(_DEFAULTS, request.settings), public=False)
    if not 0 < len(name) <= _LONGEST_NAME:
        raise Refused(api.BadTournamentName(_LONGEST_NAME))
    if not 2 <= request.heat_size <= room_size:
        raise Refused(api.BadHeatSize(room_size))
    if not 1 <= request.advance < request.heat_size:
        raise Refused(api.BadAdvance(request.heat_size - 1, request.heat_size))
    if settings.seed is not None:
        raise Refused(api.TournamentIsSealed())
    if request.starts is not None and not now < request.starts < now + OPEN_DAYS * 86_400_000:
        raise Refused(api.BadStartTime(OPEN_DAYS))
    return Tournament(
        id=id,
        name=name,
        organiser=organiser,
        club=request.club,
        created=now,
        settings=in_effect(settings, Policy(scope=request.club and club_scope(request.club))),
        heat_size=request.heat_size,
        advance=request.advance,
        pause=request.pause,
        patience=request.patience,
        open_final=request.open_final,
        starts=request.starts,
    )


def enter(tournament: Tournament, player: str) -> Tournament:
    if player in tournament.entrants:
        return tournament
    _check_open(tournament)
    if player in tournament.removed:
        raise Refused(api.EntryRemoved())
    if len(tournament.entrants) >= api.MOST_ENTRANTS:
        raise Refused(api.TournamentFull(api.MOST_ENTRANTS))
    return replace(tournament, entrants=(*tournament.entrants, player))


def withdraw(tournament: Tournament, sender: str, player: str) -> Tournament:
    if player != sender:
        check_organiser(tournament, sender)
    if player not in tournament.entrants:
        return tournament
    _check_open(tournament)
    return replace(
        tournament,
        entrants=tuple(entrant for entrant in tournament.entrants if entrant != player),
        removed=tournament.removed if player == sender else (*tournament.removed, player),
    )


def put_off(tournament: Tournament, sender: str, now: int) -> Tournament:
    check_organiser(tournament, sender)
    check_between_stages(tournament)
    if tournament.starts is None:
        return tournament
    return replace(tournament, starts=max(tournament.starts, now + _PUT_OFF_MS))


def unschedule(tournament: Tournament) -> Tournament:
    return tournament if tournament.stages else replace(tournament, starts=None)


def next_field(tournament: Tournament, excluded: Container[str], ratings: Mapping[str, int]) -> list[str]:
    """Who races the next stage, in order of seed. The first stage seeds by rating, then by order of entry."""
    check_between_stages(tournament)
    if tournament.stages:
        return qualifiers(tournament, excluded)
    eligible = [player for player in tournament.entrants if player not in excluded]
    field = sorted(eligible, key=lambda player: -ratings[player])
    if len(field) < api.FEWEST_ENTRANTS:
        raise Refused(api.TooFewEntrants(api.FEWEST_ENTRANTS, len(field)))
    return field


def add_stage(tournament: Tournament, field: Sequence[str], stage: Stage) -> Tournament:
    entrants = tournament.entrants if tournament.stages else tuple(field)
    return replace(tournament, entrants=entrants, stages=(*tournament.stages, stage), starts=None)


def end_heat(tournament: Tournament, race: str, results: Sequence[SeatResult], now: int) -> Tournament:
    """Records a heat's results, unless it has them already. The last heat to end ends the stage."""
    stage = tournament.under_way
    if stage is None or not any(heat.race == race and heat.results is None for heat in stage.heats):
        return tournament
    heats = tuple(
        replace(heat, results=tuple(results)) if heat.race == race else heat for heat in stage.heats
    )
    ended = now if all(heat.results for heat in heats) else None
    after = replace(tournament, stages=(*tournament.stages[:-1], replace(stage, heats=heats, ended=ended)))
    if ended is None:
        return after
    if len(qualifiers(after, ())) < 2:
        return finish(after)
    return replace(after, starts=now + tournament.pause * 1000)


def finish(tournament: Tournament) -> Tournament:
    return replace(tournament, finished=True, starts=None)


def check_organiser(tournament: Tournament, player: str) -> None:
    if player != tournament.organiser:
        raise Refused(api.NotOrganiser())


def check_under_way(tournament: Tournament) -> None:
    if tournament.under_way is None:
        raise Refused(api.TournamentOver() if tournament.finished else api.NoStageUnderWay())


def check_between_stages(tournament: Tournament) -> None:
    if tournament.finished:
        raise Refused(api.TournamentOver())
    if tournament.under_way is not None:
        raise Refused(api.StageUnderWay())


def _check_open(tournament: Tournament) -> None:
    if tournament.stages:
        raise Refused(api.EntriesClosed())
