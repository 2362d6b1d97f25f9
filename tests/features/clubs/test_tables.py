import csv
import io

from samedeal.protocol.occasions import ClubRoom
from tests.support.clubs import DAY, Club, at, play, run_jobs
from tests.support.races import Run


async def csv_of(club):
    body = (await club.site.fetch(f"clubs/{club.id}/results.csv", club.organiser)).body
    return list(csv.DictReader(io.StringIO(body.decode("utf-8-sig"))))


async def test_a_season_counts_the_best_three_quarters_and_lists_those_who_did_not_finish(site):
    north, south, east = site.north, site.south, site.east
    club = await Club.of(site, north, south, east, site.west)
    await club.round({north: 60, south: 70, east: (20, 30)})  # 3, 2, 0
    await club.round({north: 60, south: 60, east: 90})  # 2, 2, 1
    await club.round({south: 80, east: (30, 60)})  # 2, 0
    await club.round({north: (9, 5), south: 80, east: 70})  # 0, 2, 3
    assert await club.table() == [(1, "south", 6), (2, "north", 5), (3, "east", 4), (4, "west", 0)]
    season = await club.get("/seasons/2025-06")
    assert [(row["played"], row["unfinished"]) for row in season["table"]] == [(4, 0), (3, 1), (4, 2), (0, 0)]
    assert season["chart"] == {south.id: [2, 4, 6, 6], north.id: [3, 5, 5, 5], east.id: [0, 1, 1, 4]}
    rivals = [
        (r["name"], r["ahead"], r["level"], r["behind"]) for r in (await club.get("/honours"))["rivals"]
    ]
    assert rivals == [("east", 2, 0, 1), ("south", 1, 1, 1)]


async def test_the_slowest_member_can_win_by_handicap_and_past_seasons_keep_their_champions(site):
    north, south = site.north, site.south
    site.now = at("2027-01-30T12:00", "Asia/Tokyo")
    club = await Club.of(site, north, south, timezone="Asia/Tokyo")
    await club.round({north: 60, south: 120})
    site.now = at("2027-02-01T00:30", "Asia/Tokyo")  # It is still January in UTC.
    await club.round({north: 60, south: 110})
    await club.round({north: 60, south: 100})
    assert await club.table() == [(1, "north", 4), (2, "south", 2)]
    assert await club.table("by_handicap") == [(1, "south", 4), (2, "north", 2)]
    assert [row["handicap"] for row in (await club.get())["by_handicap"]] == [1.83, 1]

    site.now = at("2027-03-02T12:00")
    await club.ask("remove_member", north, player=north.id)
    club.organiser = south
    assert await club.table() == [(1, "south", 0)]
    crowned = [
        (each["season"], each["champions"][0]["name"], each["by_handicap"][0]["name"])
        for each in (await club.get("/honours"))["seasons"]
    ]
    assert crowned == [("2027-02", "north", "south"), ("2027-01", "north", "north")]


async def test_a_round_belongs_to_the_season_of_its_deadline_however_late_it_is_closed(site):
    site.now = at("2027-01-31T00:00")
    club = await Club.of(site, site.north, site.south)
    await play(site, await club.open(), site.north, 60)
    site.now += 8 * DAY
    await run_jobs(site)
    assert (await club.get())["seasons"] == ["2027-01"]


async def test_a_void_a_ban_and_a_deletion_correct_every_view(site):
    north, south, east, west = site.members
    club = await Club.of(site, west, north, south, east)
    races = await club.round({north: 50, south: 60, east: 70, west: 80})
    runs = (Run(each, ms) for each, ms in ((south, 60_000), (east, 70_000), (west, 80_000)))
    await site.race(*runs, occasion=ClubRoom(club.id))
    site.now += 31 * DAY

    async def views():
        await site.settle()
        season, honours = await club.get("/seasons/2025-06"), await club.get("/honours")
        names = [row["name"] for row in season["table"]]
        assert [row["name"] for row in season["by_handicap"]] == names
        assert [row["name"] for row in await csv_of(club)] == names
        assert list(season["chart"]) == [row["player"] for row in season["table"]]
        assert sorted(rival["name"] for rival in honours["rivals"]) == sorted(names[:-1])
        assert [honours["seasons"][0]["champions"][0]["name"]] == season["latest"][0]["winners"] == names[:1]
        return names[0], season["table"][0]["points"], [row["points"] for row in (await club.get())["live"]]

    assert await views() == ("north", 4, [3, 2, 1])
    await site.moderation.void(races[north].id, None, void=True)
    assert await views() == ("south", 3, [3, 2, 1])
    await site.moderation.ban(south.id, banned=True)
    assert await views() == ("east", 2, [2, 1])
    await site.moderation.delete(east.id)
    assert await views() == ("west", 1, [])
    await site.moderation.ban(south.id, banned=False)
    assert await views() == ("south", 2, [2, 1])


async def test_a_name_stays_text_in_the_csv(site):
    names = ["=1+1", '@a,"b"', "Zoë"]
    players = [await site.join(name) for name in names]
    club = await Club.of(site, *players)
    await club.round(dict(zip(players, (60, 61.5, (9, 3)), strict=True)))
    rows = [(row["name"], row["place"], row["seconds"]) for row in await csv_of(club)]
    assert rows == [("'=1+1", "1", "60.0"), ('\'@a,"b"', "2", "61.5"), ("Zoë", "3", "")]


async def test_a_declared_bot_may_play_but_scores_neither_in_a_season_nor_in_the_room(site):
    north, south, bot = site.north, site.south, await site.join("robot", bot=True)
    club = await Club.of(site, north, south, bot)
    await club.round({bot: 10, north: 60, south: 70})
    await site.race(Run(bot, 10_000), Run(north, 60_000), Run(south, 70_000), occasion=ClubRoom(club.id))
    await site.race(Run(bot, 90_000), Run(south, 70_000), occasion=ClubRoom(club.id))
    await site.settle()
    assert await club.table() == await club.table("by_handicap") == [(1, "north", 2), (2, "south", 1)]
    assert [(row["name"], row["points"]) for row in (await club.get())["live"]] == [
        ("north", 2),
        ("south", 1),
    ]
    site.now += 31 * DAY
    [season] = (await club.get("/honours"))["seasons"]
    assert [each["name"] for each in season["champions"]] == ["north"]
