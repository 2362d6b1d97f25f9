import json

import pytest

from samedeal.errors import Refused
from samedeal.features.games import Sealed, SharedDeals
from samedeal.protocol.occasions import DailyAttempt
from samedeal.race.days import DAY_MS, day_of, reveal_time
from samedeal.rules.record import read_record
from tests.support.races import NOON, Run
from tests.support.samples import shortest_win

DAY = "2025-06-18"
OPENS = reveal_time(NOON + DAY_MS // 2)
WIN = shortest_win()


async def test_the_board_shows_times_at_once_and_the_rest_when_the_secrecy_ends(site):
    await SharedDeals(site.database).propose(f"daily:trigon:{DAY}", Sealed(int(WIN.deal), "pepper"))
    race = await site.race(Run(site.north, 60_000), daily=DAY)

    async def spoilers():
        page = await site.get("daily/trigon", day=DAY, player=site.north.id)
        (history,) = (await site.get(f"players/{site.north.id}/races"))["races"]
        assert page["attempt"] == history
        assert page["me"] == page["entries"][0] | {"page": 1}
        assert (page["me"]["ms"], history["ms"], history["occasion"]["day"]) == (60_000, 60_000, DAY)
        links = [entry[field] for entry in (page["me"], history) for field in ("race", "seat", "moves")]
        return [page["deal"], page["salt"], history["deal"], *links]

    site.now = OPENS - 1
    assert set(await spoilers()) == {None}
    assert await site.board(deal=WIN.deal) == []
    assert race.id not in json.dumps(await site.get(f"players/{site.north.id}"))
    for route in ("", "/0/record", "/0/review", "/9/record"):
        with pytest.raises(Refused) as refusal:
            await site.get(f"races/{race.id}{route}")
        assert refusal.value.code == "forbidden"

    site.now += 1
    assert await spoilers() == [WIN.deal, "pepper", WIN.deal, *[race.id, 0, len(WIN.moves)] * 2]
    assert (await site.get(f"races/{race.id}"))["deal"] == WIN.deal


async def test_the_page_says_what_day_it_is_and_how_far_my_attempt_has_come(site):
    async def progress():
        page = await site.get("daily/trigon", player=site.north.id)
        return page["started"], page["attempt"] and page["attempt"]["status"]

    page = await site.get("daily/trigon")
    assert (page["day"], page["today"], page["now"], page["ends"]) == (DAY, DAY, site.now, NOON + DAY_MS // 2)
    assert await progress() == (False, None)
    await site.claim_daily(site.north, DAY)
    assert await progress() == (True, None)
    await site.race(Run(site.north, 9000, 20), daily=DAY)
    assert await progress() == (True, "resigned")
    assert "ROOM" not in json.dumps(await site.get("daily/trigon", player=site.north.id))
    site.now += DAY_MS
    assert await progress() == (False, None)


async def test_only_a_first_attempt_counts_and_only_one_played_in_secret(site):
    await site.race(Run(site.north, 9000, 20), daily=DAY)
    await site.race(Run(site.south, 70_000), daily=DAY)
    for player in (site.north, site.south):
        await site.race(Run(player, 60_000), daily=DAY)
    await site.race(Run(site.east, 60_000), daily=DAY, at=OPENS)
    await site.race(Run(await site.join("robot", bot=True), 60_000), daily=DAY)
    page = await site.get("daily/trigon", player=site.north.id)
    assert [(entry["name"], entry["ms"]) for entry in page["entries"]] == [("south", 70_000)]
    assert page["attempt"]["status"] == "resigned"


async def test_a_record_carries_the_day_of_its_deal_when_it_was_played_on_another_in_utc(site):
    await site.services.daily.service.set_zone("America/Los_Angeles")
    site.now = evening = NOON + 15 * DAY_MS // 24
    assert (day_of(evening), (await site.get("daily/trigon"))["day"]) == ("2025-06-19", DAY)
    occasion = DailyAttempt(DAY, NOON + 19 * DAY_MS // 24)
    race = await site.race(Run(site.north, 60_000), at=evening, origin="daily", occasion=occasion)
    site.now += DAY_MS
    record = await site.fetch(f"races/{race.id}/0/record")
    assert read_record(record.body).notes["date"] == DAY
