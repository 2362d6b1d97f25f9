import pytest

from samedeal.errors import Refused
from samedeal.race.events import Entrant
from tests.support.races import NOON, Run, paced
from tests.support.samples import shortest_win


async def test_a_players_page_sums_up_their_ranked_races(site):
    north, south, east = site.north, site.south, site.east
    await site.race(Run(north, 60_000), Run(south, 70_000), Run(east, 60_000))
    await site.race(Run(north, 80_000), Run(south, 70_000), at=NOON + 100_000)
    await site.race(Run(north, 9000, 20), at=NOON + 200_000)
    await site.race(Run(north, 50_000), Run(south, 90_000), at=NOON + 300_000)
    await site.race(Run(north, 9000, 20), Run(south, 70_000), origin="numbered")

    page = await site.get(f"players/{north.id}")
    assert (page["id"], page["name"], page["bot"], list(page["games"])) == (
        north.id,
        "north",
        False,
        ["trigon"],
    )
    career = page["games"]["trigon"]
    assert [career[field] for field in ("races", "wins", "streak", "best_streak")] == [4, 3, 1, 2]
    assert (career["best"]["rank"], career["best"]["ms"]) == (1, 50_000)
    assert career["rivals"] == [
        {"player": south.id, "name": "south", "ahead": 2, "behind": 1, "level": 0},
        {"player": east.id, "name": "east", "ahead": 0, "behind": 0, "level": 1},
    ]
    times, (first, second, third) = zip(*career["chart"], strict=True)
    assert times == (NOON + 70_000, NOON + 180_000, NOON + 390_000)
    assert 1000 < first > second < third == career["rating"]["rating"]


async def test_a_newcomer_has_an_empty_page(site):
    assert (await site.get(f"players/{site.west.id}"))["games"] == {}
    assert await site.get(f"players/{site.west.id}/races") == {"page": 1, "size": 25, "total": 0, "races": []}


async def test_the_history_is_newest_first_and_keeps_origin_and_settings(site):
    bot = Entrant("bot-1", "Slow bot", "bot", paced(shortest_win().moves, 500_000))
    oldest = await site.race(Run(site.south, 50_000), Run(site.north, 60_000), scripted=[bot], undo=False)
    await site.race(Run(site.north, 9000, 20), origin="numbered", seed="Friday night")
    voided = await site.race(Run(site.north, 900))
    await site.moderation.void(voided.id, "north", void=True)

    first, second = [await site.get(f"players/{site.north.id}/races", size=2, page=page) for page in (1, 2)]
    assert first["total"] == 3
    assert [(race["origin"], race["status"], race["ranked"], race["void"]) for race in first["races"]] == [
        ("sealed", "won", False, True),
        ("numbered", "resigned", False, False),
    ]
    assert first["races"][1]["settings"]["seed"] == "Friday night"
    (race,) = second["races"]
    assert [race[field] for field in ("race", "seat", "place", "ms", "ranked")] == [
        oldest.id,
        1,
        2,
        60_000,
        True,
    ]
    assert race["rivals"] == [
        {"player": site.south.id, "name": "south", "kind": "person", "place": 1},
        {"player": None, "name": "Slow bot", "kind": "bot", "place": 3},
    ]


async def test_banned_and_deleted_players_have_no_page_and_no_link(site):
    race = await site.race(Run(site.north, 60_000), Run(site.south, 70_000), Run(site.east, 80_000))
    await site.moderation.ban(site.south.id, banned=True)
    await site.moderation.delete(site.east.id)
    for id in (site.south.id, site.east.id, "nobody", "{}"):
        for path in (f"players/{id}", f"players/{id}/races"):
            with pytest.raises(Refused) as refusal:
                await site.get(path)
            assert refusal.value.code == "not_found"
    rivals = (await site.get(f"players/{site.north.id}/races"))["races"][0]["rivals"]
    for shown in (rivals, (await site.get(f"races/{race.id}"))["racers"][1:]):
        assert [(seat["player"], seat["name"]) for seat in shown] == [
            (None, "south"),
            (None, "Deleted player"),
        ]
