"""Who came where, who goes through, and who has won.

These are worked out on each reading, from what happened and from what the operator has struck off since.
"""

from collections.abc import Container

from samedeal.features.tournaments.draw import cut_of
from samedeal.features.tournaments.model import Heat, Stage, Tournament
from samedeal.race.scoring import outcome_id


def finishing_order(heat: Heat) -> list[int]:
    """The seats: those who came first, then by place in the race, and in a tie by seed."""
    seats, runs = range(len(heat.players)), heat.runs
    return sorted(seats, key=lambda seat: (not runs[seat].came, runs[seat].place) if runs else ())


def cut(tournament: Tournament, stage: Stage) -> int:
    return cut_of([len(heat.players) for heat in stage.heats], tournament.advance)


def qualifiers(tournament: Tournament, excluded: Container[str]) -> list[str]:
    """Who goes through from the heats of the latest stage that are over, in order of seed."""
    stage = tournament.stages[-1]
    most = cut(tournament, stage)
    through = {player for heat in stage.heats for player in _contenders(heat, excluded)[:most]}
    return [player for player in tournament.entrants if player in through]


def winner(tournament: Tournament, excluded: Container[str]) -> str | None:
    """None until it is over, and if everyone with a claim has been struck off."""
    if not tournament.finished or len(qualifiers(tournament, ())) > 1:
        return None
    stage = tournament.stages[-1]
    if any(run.came for heat in stage.heats for run in heat.runs or ()):
        return next(iter(qualifiers(tournament, excluded)), None)
    field = set(stage.players)
    return next(
        (player for player in tournament.entrants if player in field and player not in excluded), None
    )


def onlookers(tournament: Tournament) -> tuple[str, ...]:
    """Who may see the latest stage's cards: those known since before the start, and not racing in it."""
    return tuple(sorted({tournament.organiser, *tournament.entrants} - set(tournament.stages[-1].players)))


def exclusions(tournament: Tournament) -> list[str]:
    """All that the operator could have struck off: its entrants, and each of their outcomes."""
    heats = (heat for stage in tournament.stages for heat in stage.heats)
    outcomes = (outcome_id(heat.race, seat) for heat in heats for seat in range(len(heat.players)))
    return [*tournament.entrants, *outcomes]


def _contenders(heat: Heat, excluded: Container[str]) -> list[str]:
    if heat.runs is None:
        return []
    return [
        heat.players[seat]
        for seat in finishing_order(heat)
        if heat.runs[seat].came
        and heat.players[seat] not in excluded
        and outcome_id(heat.race, seat) not in excluded
    ]
