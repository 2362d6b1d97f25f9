import csv
import io

from samedeal.features.clubs import RoundFinished, SeasonSettled
from samedeal.protocol.occasions import ClubRoom
from tests.support.clubs import (
    DAY,
    HOUR,
    Club,
    ask,
    at,
    attempted,
    heard,
    play,
    record,
    run_jobs,
)
from tests.support.races import Run


async def csv_of(club):
    body = (await club.site.fetch(f"clubs/{club.id}/results.csv", club.organiser)).body
    return list(csv.DictReader(io.StringIO(body.decode("utf-8-sig"))))


async def test_a_season_counts_the_best_three_quarters_and_lists_those_who_did_not_finish(site):
    north, south, east = site.north, site.south, site.east
    club = await Club.of(site, north, south, east, site.west)
    await club.round({north: 60, south: 70, east: (20, 30)})  # 3, 2, 0
    await club.round({north: 60, south: 60, east: 90})  # 2, 2, 1
    await club.round({south: 90, east: (30, 60)})  # 2, 0
    await club.round({north: (9, 5), south: 80, east: 70})  # 0, 2, 3
    assert await club.table() == [(1, "south", 6), (2, "north", 5), (3, "east", 4), (4, "west", 0)]
    season = await club.get("/seasons/2025-06")
    assert [(row["played"], row["unfinished"]) for row in season["table"]] == [(4, 0), (3, 1), (4, 2), (0, 0)]
    assert season["chart"] == {south.id: [2, 4, 6, 6], north.id: [3, 5, 5, 5], east.id: [0, 1, 1, 4]}
    rivals = [
        (r["name"], r["ahead"], r["level"], r["behind"]) for r in (await club.get("/honours"))["rivals"]
    ]
    assert rivals == [("east", 2, 0, 1), ("south", 1, 1, 1)]


async def test_standings_show_movement_and_the_last_five_rounds(site):
    async def shown():
        rows = (await club.get())["table"]
        return {row["name"]: (row["climbed"], " ".join(row["recent"])) for row in rows}

    north, south, east = site.north, site.south, site.east
    club = await Club.of(site, north, south, east)
    await club.round({north: 60, south: 70})  # 2, 1
    assert await shown() == {"north": (0, "won"), "south": (0, "solved"), "east": (0, "missed")}

    await club.round({south: 60, east: 70, north: (20, 30)})  # 3, 2, 0
    assert await shown() == {
        "south": (1, "solved won"),
        "north": (-1, "won unsolved"),
        "east": (0, "missed solved"),
    }

    for _ in range(4):
        await club.round({south: 60})
    assert (await shown())["north"] == (0, "unsolved missed missed missed missed")


def champions(season):
    return [[each["name"] for each in season[title]] for title in ("champions", "against_usual")]


async def test_a_round_has_two_winners_who_score_the_same(site):
    north, south, east = site.north, site.south, site.east
    site.now = at("2027-03-01T12:00")
    club, finished = await Club.of(site, north, south, east), heard(site, RoundFinished)
    for _ in range(3):
        await club.round({north: 60, south: 100, east: 200})
    assert [row["usual_ms"] for row in (await club.get())["last"]["standings"]] == [None] * 3
    await club.round({north: 58, south: 110, east: 160})
    page = await club.get()
    assert [
        (row["name"], row["points"], round(row["usual_ms"], -3), row["honours"])
        for row in page["last"]["standings"]
    ] == [
        ("north", 3, 60_000, ["fastest", "personal_best"]),
        ("south", 2, 100_000, []),
        ("east", 3, 200_000, ["personal_best", "against_usual"]),
    ]
    assert (page["latest"][0]["winners"], page["latest"][0]["against_usual"]) == (["north"], ["east"])
    assert [score.points for score in finished[-1].scores] == [3, 2, 3]
    assert [row["points"] for row in (await csv_of(club))[-3:]] == ["3", "2", "3"]

    async def week():
        page = await club.get()
        [title] = page["weeks"]
        return title["winners"][0]["name"], title["over"], [row["honours"]["week"] for row in page["table"]]

    assert await week() == ("east", False, [0, 0, 0])
    site.now = at("2027-03-08T00:00")
    assert await week() == ("east", True, [1 if name == "east" else 0 for _, name, _ in await club.table()])


async def test_a_usual_time_leaves_out_slow_and_old_solves_and_a_personal_best_counts_once_a_month(site):
    site.now = at("2027-03-01T12:00")
    club, rows = await Club.of(site, site.north, site.south), []
    for seconds in (125, 125, 100, 105, 110, 99, 98, 115, 115, 115):
        await club.round({site.north: seconds})
        rows += (await club.get())["last"]["standings"]
    usual = [row["usual_ms"] and round(row["usual_ms"] / 1000) for row in rows]
    assert usual == [None] * 5 + [105, 100, 100, 105, 110]
    assert sum("personal_best" in row["honours"] for row in rows) == 2
    assert (await club.get())["table"][0]["honours"]["personal_best"] == 1


async def test_usual_times_bests_streaks_and_the_week_carry_into_the_next_month(site):
    north, south = site.north, site.south
    club = await Club.of(site, north, south)
    for day, seconds in (("03-03", 100), ("03-10", 100), ("03-17", 100), ("03-29", 100), ("03-30", 85)):
        site.now = at(f"2027-{day}T12:00")
        races = await club.round({north: 60, south: seconds})
    site.now = at("2027-04-06T12:00")
    await run_jobs(site)

    async def next_round():
        await club.round({north: 60, south: 90})
        page = await club.get()
        row = page["last"]["standings"][1]
        return row["honours"], row["streak"], [week["monday"] for week in page["weeks"] if week["over"]]

    assert await next_round() == (["against_usual"], 2, ["2027-03-29"])
    await site.moderation.void(races[south].id, None, void=True)
    assert (await club.get())["last"]["standings"][1]["honours"] == ["personal_best", "against_usual"]
    site.now = at("2027-04-13T12:00")
    await next_round()
    site.now = at("2027-04-20T12:00")
    assert "streak" in (await next_round())[0]
    assert [row["streak"] for row in (await club.get())["table"]] == [4, 4]


async def test_a_title_is_settled_when_its_month_ends_and_announced_once_in_the_morning(site):
    north, south, east = site.north, site.south, site.east
    site.now = at("2027-01-20T12:00", "Asia/Tokyo")
    club, settled = await Club.of(site, north, south, east, timezone="Asia/Tokyo"), heard(site, SeasonSettled)
    for seconds in (120, 120, 120, 110):
        await club.round({east: 50, north: 60, south: seconds})
    await club.ask("remove_member", player=east.id)
    site.now = at("2027-02-01T00:30", "Asia/Tokyo")  # It is still January in UTC.
    await run_jobs(site)
    await ask(site, east, "join_club", invite=(await club.ask("replace_invite")).invite)
    await club.ask("remove_member", player=north.id)
    club.organiser = south
    assert settled == []
    for now in ("2027-02-01T08:00", "2027-02-07T23:00"):
        site.now = at(now, "Asia/Tokyo")
        await run_jobs(site)
        assert champions((await club.get())["last_season"]) == [["north"], ["south"]]
        assert [each.season.champions.champions[0].name for each in settled] == ["north"]
    assert [name for _, name, _ in await club.table("2027-01")] == ["north", "south"]
    site.now = at("2027-03-02T12:00")
    await run_jobs(site)
    assert ((await club.get())["last_season"], len(settled)) == (None, 1)
    assert list(map(champions, (await club.get("/honours"))["seasons"])) == [[["north"], ["south"]]]


async def test_a_month_is_not_settled_while_its_last_attempt_is_being_played(site, monkeypatch):
    async def still_racing(code, player):
        pass

    monkeypatch.setattr(site.services.rooms.service, "begin", still_racing)
    site.now = at("2027-01-30T00:00")
    club, settled = await Club.of(site, site.north, site.south), heard(site, SeasonSettled)
    await club.round({site.north: 60})
    round = await club.open()
    await play(site, round, site.north, 20, moves=3)
    race = await attempted(site, round, site.south, 60)
    site.now = at("2027-02-01T09:00")
    await run_jobs(site)
    assert settled == []
    await record(site, race)
    site.now += HOUR
    await run_jobs(site)
    assert [each.season.champions.champions[0].name for each in settled] == ["south"]


async def test_a_round_that_nobody_plays_does_not_count(site):
    club = await Club.of(site, site.north, site.south)
    for times in (*[{site.north: 60}] * 4, {}, {}):
        await club.round(times)
    page = await club.get()
    assert (page["rounds"], page["counted"], len(page["latest"]), page["table"][0]["points"]) == (4, 3, 4, 3)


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
    await run_jobs(site)

    async def views():
        await site.settle()
        season, honours = await club.get("/seasons/2025-06"), await club.get("/honours")
        names = [row["name"] for row in season["table"]]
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
    assert await club.table() == [(1, "north", 2), (2, "south", 1)]
    assert [(row["name"], row["points"]) for row in (await club.get())["live"]] == [
        ("north", 2),
        ("south", 1),
    ]
    site.now += 31 * DAY
    [season] = (await club.get("/honours"))["seasons"]
    assert [each["name"] for each in season["champions"]] == ["north"]
