import json

import pytest

from samedeal.errors import Refused
from samedeal.features.daily.store import Dailies
from samedeal.race.daily import DAY_MS, embargo_ends
from tests.support.races import NOON, Run
from tests.support.samples import shortest_win

DAY = "2025-06-18"
WIN = shortest_win()


async def test_the_board_shows_times_at_once_and_the_rest_when_the_embargo_ends(club):
    await Dailies(club.database).propose("trigon", DAY, int(WIN.deal), "pepper")
    race = await club.race(Run(club.north, 60_000), daily=DAY)

    async def spoilers():
        page = await club.get("daily/trigon", day=DAY, player=club.north.id)
        (history,) = (await club.get(f"players/{club.north.id}/races"))["races"]
        assert page["attempt"] == history
        assert page["me"] == page["entries"][0] | {"page": 1}
        assert (page["me"]["ms"], history["ms"], history["daily"]) == (60_000, 60_000, DAY)
        links = [entry[field] for entry in (page["me"], history) for field in ("race", "seat", "moves")]
        return [page["deal"], page["salt"], history["deal"], *links]

    club.now = embargo_ends(DAY) - 1
    assert set(await spoilers()) == {None}
    assert await club.board(deal=WIN.deal) == []
    assert race.id not in json.dumps(await club.get(f"players/{club.north.id}"))
    for route in ("", "/0/record", "/0/review", "/9/record"):
        with pytest.raises(Refused) as refusal:
            await club.get(f"races/{race.id}{route}")
        assert refusal.value.code == "forbidden"

    club.now += 1
    assert await spoilers() == [WIN.deal, "pepper", WIN.deal, *[race.id, 0, len(WIN.moves)] * 2]
    assert (await club.get(f"races/{race.id}"))["deal"] == WIN.deal


async def test_the_page_says_what_day_it_is_and_how_far_my_attempt_has_come(club):
    async def progress():
        page = await club.get("daily/trigon", player=club.north.id)
        return page["started"], page["attempt"] and page["attempt"]["status"]

    page = await club.get("daily/trigon")
    assert (page["day"], page["today"], page["now"], page["ends"]) == (DAY, DAY, club.now, NOON + DAY_MS // 2)
    assert await progress() == (False, None)
    await Dailies(club.database).claim("trigon", DAY, club.north.id, "ROOM")
    assert await progress() == (True, None)
    await club.race(Run(club.north, 9000, 20), daily=DAY)
    assert await progress() == (True, "resigned")
    assert "ROOM" not in json.dumps(await club.get("daily/trigon", player=club.north.id))
    club.now += DAY_MS
    assert await progress() == (False, None)


async def test_only_a_first_attempt_counts_and_only_one_played_in_secret(club):
    await club.race(Run(club.north, 9000, 20), daily=DAY)
    await club.race(Run(club.south, 70_000), daily=DAY)
    for player in (club.north, club.south):
        await club.race(Run(player, 60_000), daily=DAY)
    await club.race(Run(club.east, 60_000), daily=DAY, at=embargo_ends(DAY))
    await club.race(Run(await club.join("robot", bot=True), 60_000), daily=DAY)
    page = await club.get("daily/trigon", player=club.north.id)
    assert [(entry["name"], entry["ms"]) for entry in page["entries"]] == [("south", 70_000)]
    assert page["attempt"]["status"] == "resigned"
