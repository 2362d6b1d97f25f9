"""Each step in a tournament's life gives the tournament after it, or raises Refused."""

from collections.abc import Container, Mapping, Sequence
from typing import Final

from msgspec.structs import replace

from samedeal.errors import Refused
from samedeal.features.tournaments import draw, places
from samedeal.features.tournaments.model import Run, Stage, Tournament
from samedeal.protocol import tournaments as api
from samedeal.protocol.settings import Settings
from samedeal.race.occasions import Policy, club_scope
from samedeal.race.settings import changed, in_effect
from samedeal.race.text import one_line

OPEN_DAYS: Final = 60
"""How long a tournament can wait for its first stage."""
_LONGEST_NAME: Final = 60
_PUT_OFF_MS: Final = 300_000
_DEFAULTS: Final = Settings(countdown=10)
"""Long enough to be taken to a heat before it starts."""


def create(id: str, organiser: str, asked: api.CreateTournament, now: int, room_size: int) -> Tournament:
    name, settings = one_line(asked.name), replace(changed(_DEFAULTS, asked.settings), public=False)
    if not 0 < len(name) <= _LONGEST_NAME:
        raise Refused(api.BadTournamentName(_LONGEST_NAME))
    if not 2 <= asked.heat_size <= room_size:
        raise Refused(api.BadHeatSize(room_size))
    if not 1 <= asked.advance < asked.heat_size:
        raise Refused(api.BadAdvance(asked.heat_size - 1, asked.heat_size))
    if settings.seed is not None:
        raise Refused(api.TournamentIsSealed())
    if asked.starts is not None and not now < asked.starts < now + OPEN_DAYS * 86_400_000:
        raise Refused(api.BadStartTime(OPEN_DAYS))
    return Tournament(
        id=id,
        name=name,
        organiser=organiser,
        club=asked.club,
        created=now,
        settings=in_effect(settings, Policy(scope=asked.club and club_scope(asked.club))),
        heat_size=asked.heat_size,
        advance=asked.advance,
        pause=asked.pause,
        patience=asked.patience,
        open_final=asked.open_final,
        starts=asked.starts,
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
    """Who races the next stage, in order of seed. The ratings at the first stage stand for all."""
    check_between_stages(tournament)
    if tournament.stages:
        return places.qualifiers(tournament, excluded)
    field = draw.seeded([player for player in tournament.entrants if player not in excluded], ratings)
    if len(field) < api.FEWEST_ENTRANTS:
        raise Refused(api.TooFewEntrants(api.FEWEST_ENTRANTS, len(field)))
    return field


def start(tournament: Tournament, field: Sequence[str], stage: Stage) -> Tournament:
    entrants = tournament.entrants if tournament.stages else tuple(field)
    return replace(tournament, entrants=entrants, stages=(*tournament.stages, stage), starts=None)


def end_heat(tournament: Tournament, race: str, runs: Sequence[Run], now: int) -> Tournament:
    """Notes how a heat went, unless that is known. The last heat to end ends the stage."""
    stage = tournament.under_way
    if stage is None or not any(heat.race == race and heat.runs is None for heat in stage.heats):
        return tournament
    heats = tuple(replace(heat, runs=tuple(runs)) if heat.race == race else heat for heat in stage.heats)
    ended = now if all(heat.runs for heat in heats) else None
    after = replace(tournament, stages=(*tournament.stages[:-1], replace(stage, heats=heats, ended=ended)))
    if ended is None:
        return after
    if len(places.qualifiers(after, ())) < 2:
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
