"""Tournaments taken through their steps by hand, with no rooms."""

from samedeal.features.tournaments import model
from samedeal.features.tournaments.model import Heat, SeatResult, Stage
from samedeal.protocol.tournaments import CreateTournament

NOW = 1_750_000_000_000
ABSENT = SeatResult("absent", 1, 0, 0)


def entered(count, heat_size=4, advance=2, **fields):
    """Its entrants are p1, p2 and so on."""
    asked = CreateTournament(id=1, **{"name": "Cup", "heat_size": heat_size, "advance": advance, **fields})
    tournament = model.create("cup", "organiser", asked, NOW, 16)
    for number in range(1, count + 1):
        tournament = model.enter(tournament, f"p{number}")
    return tournament


def started(tournament, excluded=(), ratings=None):
    field = model.next_field(tournament, excluded, ratings or dict.fromkeys(tournament.entrants, 1000))
    heats = tuple(
        Heat(players, "CODE", "key", f"race{len(tournament.stages) + 1}-{number}")
        for number, players in enumerate(model.heats_of(field, tournament.heat_size), 1)
    )
    return model.add_stage(tournament, field, Stage(heats))


def raced(tournament, **cards):
    """Ends the stage. Each racer banks the cards given, or none; None is a no-show."""
    for heat in tournament.under_way.heats:
        banked = [cards.get(player, 0) for player in heat.players]
        results = [
            ABSENT
            if own is None
            else SeatResult("unfinished", 1 + sum((b or 0) > own for b in banked), own, 0)
            for own in banked
        ]
        tournament = model.end_heat(tournament, heat.race, results, NOW)
    return tournament
