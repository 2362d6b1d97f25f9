"""Tournaments taken through their steps by hand, with no rooms."""

from samedeal.features.tournaments import draw, steps
from samedeal.features.tournaments.model import Heat, Run, Stage
from samedeal.protocol.tournaments import CreateTournament

NOW = 1_750_000_000_000
ABSENT = Run("absent", 1, 0, 0)


def entered(count, heat_size=4, advance=2, **fields):
    """Its entrants are p1, p2 and so on."""
    asked = CreateTournament(id=1, **{"name": "Cup", "heat_size": heat_size, "advance": advance, **fields})
    tournament = steps.create("cup", "organiser", asked, NOW, 16)
    for number in range(1, count + 1):
        tournament = steps.enter(tournament, f"p{number}")
    return tournament


def started(tournament, excluded=(), ratings=None):
    field = steps.next_field(tournament, excluded, ratings or dict.fromkeys(tournament.entrants, 1000))
    heats = tuple(
        Heat(players, "CODE", "key", f"race{len(tournament.stages) + 1}-{number}")
        for number, players in enumerate(draw.heats_of(field, tournament.heat_size), 1)
    )
    return steps.start(tournament, field, Stage(heats))


def raced(tournament, **cards):
    """Ends the stage. Each racer banks the cards given, or none; None is a no-show."""
    for heat in tournament.under_way.heats:
        banked = [cards.get(player, 0) for player in heat.players]
        runs = [
            ABSENT if own is None else Run("unfinished", 1 + sum((b or 0) > own for b in banked), own, 0)
            for own in banked
        ]
        tournament = steps.end_heat(tournament, heat.race, runs, NOW)
    return tournament
