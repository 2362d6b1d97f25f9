from samedeal.race.days import DAY_MS, daily_deal, day_of, reveal_time
from tests.support.races import NOON, Run
from tests.support.samples import shortest_win

DAY = "2025-06-18"
MIDNIGHT = NOON + DAY_MS // 2


async def play(site, player, days_ago=0, moves=None, **settings):
    at = NOON - days_ago * DAY_MS
    return await site.race(Run(player, 60_000, moves), daily=day_of(at), at=at, **settings)


async def test_those_who_did_not_finish_are_listed_furthest_first_until_excluded(site):
    async def unfinished():
        page = await site.get("daily/trigon")
        assert page["unfinished_total"] == len(page["unfinished"])
        return [each["name"] for each in page["unfinished"]]

    await play(site, site.north, moves=1)
    race = await play(site, site.south, moves=len(shortest_win().moves) - 1)
    await play(site, site.east)
    await play(site, site.east, moves=1)
    await play(site, site.west, days_ago=1, moves=1)
    assert await unfinished() == ["south", "north"]

    await site.moderation.void(race.id, None, void=True)
    await site.settle()
    assert await unfinished() == ["north"]
    await site.moderation.delete(site.north.id)
    await site.settle()
    assert await unfinished() == []


async def test_a_day_goes_by_progress_unless_an_attempt_was_placed_by_cards(site):
    async def unfinished():
        page = await site.get("daily/trigon")
        return [(each["name"], each["best"], each["best_progress"]) for each in page["unfinished"]]

    await play(site, site.north, moves=15)
    await play(site, site.south, moves=20)
    assert await unfinished() == [("south", 5, 20), ("north", 5, 14)]
    await play(site, site.east, moves=3, placed_by="cards")
    await play(site, site.west, moves=23, placed_by="cards")
    assert await unfinished() == [
        ("west", 7, None),
        ("south", 5, None),
        ("north", 5, None),
        ("east", 1, None),
    ]


async def test_a_streak_counts_days_played_and_stands_until_a_day_is_missed(site):
    async def streaks():
        page = await site.get("daily/trigon", player=site.north.id)
        return page["streak"], page["best_streak"]

    assert await streaks() == (0, 0)
    for days_ago in (17, 18, 19, 1):
        await play(site, site.north, days_ago)
    await play(site, site.north, 2, moves=1)
    assert await streaks() == (2, 3)

    june = (await site.get("daily/trigon", player=site.north.id))["month"]
    assert [(each["day"][5:], each["won"]) for each in june] == [
        ("06-01", True),
        ("06-16", False),
        ("06-17", True),
    ]
    may = (await site.get("daily/trigon", player=site.north.id, day="2025-05-02"))["month"]
    assert [each["day"] for each in may] == ["2025-05-30", "2025-05-31"]
    site.now += DAY_MS
    assert await streaks() == (0, 3)


async def test_the_home_page_offers_the_games_that_a_player_keeps_up(site):
    async def offered():
        items = (await site.get("waiting", site.north))["items"]
        return [(item["notice"]["game"], item["notice"]["streak"]) for item in items]

    assert await offered() == [("trigon", 0)]
    await play(site, site.north, 1, game="thoughtful")
    assert await offered() == [("thoughtful", 1)]
    await play(site, site.north, game="thoughtful")
    assert await offered() == []


async def test_the_home_page_offers_one_daily_deal_at_a_time_and_the_longest_streak_first(site):
    async def offered():
        return [item["notice"]["game"] for item in (await site.get("waiting", site.north))["items"]]

    await play(site, site.north, 5)
    await play(site, site.north, 4, game="thoughtful")
    assert await offered() == ["thoughtful"]
    for days_ago, game in [(1, "trigon"), (1, "thoughtful-split"), (2, "thoughtful-split")]:
        await play(site, site.north, days_ago, game=game)
    assert await offered() == ["thoughtful-split"]
    await play(site, site.north, game="thoughtful-split")
    assert await offered() == ["trigon"]
    await play(site, site.north)
    assert await offered() == []


async def test_a_past_dailys_number_leads_to_its_day_but_confirms_no_guess(site):
    path = f"daily/trigon/deals/{(await play(site, site.north)).started.deal}"
    site.now = reveal_time(MIDNIGHT) - 1
    assert await site.get(path) == await site.get("daily/trigon/deals/777") == {"day": None}
    site.now += 1
    assert await site.get(path) == {"day": DAY}


async def test_an_attempt_that_runs_past_midnight_is_offered_until_it_ends(site):
    async def overnight(player):
        return (await site.get("daily/trigon", player=player.id))["overnight"]

    for player in (site.north, site.south):
        await site.claim_daily(player, DAY)
    await play(site, site.south)
    site.now = MIDNIGHT
    assert [await overnight(player) for player in site.members] == [DAY, None, None, None]
    site.now = reveal_time(MIDNIGHT)
    assert await overnight(site.north) is None


async def test_the_home_page_shows_an_attempt_whose_clock_is_running(site):
    async def offered():
        items = (await site.get("waiting", site.north))["items"]
        return [(item["notice"]["kind"], item["notice"]["path"]) for item in items]

    await site.database.redis.hset(
        f"samedeal:{daily_deal('thoughtful', DAY)}:claims", site.north.id, "ACDEFH"
    )
    assert await offered() == [("clock_running", "daily?game=thoughtful")]
    began, site.now = site.now, MIDNIGHT + 60_000
    assert await offered() == [("clock_running", "daily?game=thoughtful")]
    site.now = began
    await play(site, site.north, game="thoughtful")
    assert await offered() == []
