"""What a race counts for when the server's clock went wrong in it, or dated it wrongly."""

from samedeal.features.tournaments.model import Heat
from samedeal.features.tournaments.service import HeatRooms
from samedeal.protocol.occasions import RoundAttempt
from samedeal.race.days import DAY_MS, day_of
from samedeal.race.events import Entry, Mistimed
from samedeal.race.race import Race
from tests.features.tournaments.evenings import entered
from tests.support.clubs import Club, attempted, play, record
from tests.support.races import NOON, Run, finished_race
from tests.support.samples import shortest_win


def mistimed(race):
    """As if a node had heard of the step only after the last move."""
    *played, finished = race.entries
    return Race.folded(
        [*played, Entry(finished.at + DAY_MS, Mistimed()), finished._replace(at=NOON + DAY_MS)]
    )


async def test_a_mistimed_win_is_in_the_history_and_on_no_board(site):
    race = finished_race(Run(site.north, 1214), Run(site.south, 2000))
    await site.race_archive.record(mistimed(race))
    await site.race(Run(site.east, 60_000))
    for query in ({}, {"board": "wins", "field": "wins"}, {"deal": shortest_win().deal}, {"period": "day"}):
        assert [name for name, _ in await site.board(**query)] == ["east"]
    assert await site.board(board="rating") == []
    [past] = (await site.get(f"players/{site.north.id}/races"))["races"]
    assert (past["mistimed"], past["ranked"], past["place"], past["at"]) == (True, False, 1, race.ended)
    assert (await site.get(f"races/{race.id}"))["mistimed"]


async def test_a_mistimed_daily_keeps_the_streak_and_has_no_rank(site):
    await site.race_archive.record(mistimed(finished_race(Run(site.north, 1214), daily=day_of(NOON))))
    await site.race(Run(site.south, 60_000), daily=day_of(NOON))
    page = await site.get("daily/trigon", player=site.north.id)
    assert [entry["name"] for entry in page["entries"]] == ["south"]
    assert (page["streak"], page["attempt"]["mistimed"]) == (1, True)


async def test_a_mistimed_attempt_loses_to_a_friends_slower_one(site):
    sent, answered = RoundAttempt("r1", None), RoundAttempt("r1", None, site.north.id)
    await record(site, mistimed(finished_race(Run(site.north, 1214), occasion=sent)))
    await site.race(Run(site.south, 70_000), occasion=answered)
    [rival] = (await site.get(f"players/{site.south.id}"))["games"]["trigon"]["rivals"]
    assert (rival["name"], rival["ahead"], rival["behind"]) == ("north", 1, 0)


async def test_a_mistimed_heat_keeps_its_places_and_shows_the_time_limit(site):
    race = finished_race(Run(site.north, 2000), Run(site.south, 1214), time_limit=600)
    await record(site, mistimed(race))
    heats = HeatRooms(site.context, site.players, site.services.games, site.services.rooms)
    results = await heats.results(
        entered(4), Heat((site.north.id, site.south.id), "CODE", "key", race.id), None
    )
    assert [(result.place, result.ms) for result in results] == [(2, 600_000), (1, 600_000)]


async def test_a_mistimed_win_of_a_round_comes_after_the_timed_ones(site):
    club = await Club.of(site, site.north, site.south, site.east)
    round = await club.open()
    await record(site, mistimed(await attempted(site, round, site.north, 1)))
    await play(site, round, site.south, 70)
    await play(site, round, site.east, 20, moves=30)
    standings = (await site.get(f"rounds/{round}", site.north))["standings"]
    assert [(each["name"], each["mistimed"]) for each in standings] == [
        ("south", False),
        ("north", True),
        ("east", False),
    ]


async def test_results_dated_next_year_end_neither_today_s_boards_nor_a_streak(site):
    for days in (-1, 365, 0):
        at = NOON + days * DAY_MS
        await site.race(Run(site.north, 60_000), daily=day_of(at), at=at)
        await site.race(Run(site.north if days else site.south, 60_000), at=at)
    assert [name for name, _ in await site.board(period="day")] == ["south"]
    assert (await site.get("daily/trigon", player=site.north.id))["streak"] == 2
