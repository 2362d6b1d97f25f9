import pytest

from samedeal.errors import Refused
from tests.support.clubs import DAY, Club, ask, at, play, run_jobs


@pytest.fixture
async def club(site):
    site.now = at("2025-06-02 12:00")
    return await Club.of(site, site.north, site.south, site.east, daily=False)


async def summary(site, round, viewer, **query):
    return (await site.get(f"rounds/{round}/summary", viewer, **query))["text"].split("\n")


async def closed(club, times):
    races = await club.round(times)
    return next(iter(races.values())).occasion.round


async def test_a_closed_round_has_medals_both_winners_and_a_story_in_each_language(site, club):
    for _ in range(3):
        await club.round({site.north: 70, site.south: 200, site.east: 300})
    round = await closed(club, {site.north: 75, site.south: 152, site.east: (30, 20)})
    last = (await site.get(f"rounds/{round}", site.east))["standings"][2]
    assert await summary(site, round, site.east) == [
        "🃏 Night Owls · 5 June",
        "🥇 north · 1:15",
        "🥈 south · 2:32",
        f"▫️ east · {last['best_progress']}%",
        "🎯 Most improved: south",
        "⭐ A personal best for south!",
    ]
    for language, day in (("de", "5. Juni"), ("es", "5 de junio"), ("ja", "6月5日")):
        lines = await summary(site, round, site.east, language=language)
        assert (lines[0], lines[1]) == (f"🃏 Night Owls · {day}", "🥇 north · 1:15")
        assert "south" in lines[-1]
        assert "personal best" not in lines[-1]
    for viewer, query, cause in ((site.west, {}, "no such round"), (site.east, {"language": "xx"}, "de, en")):
        with pytest.raises(Refused, match=cause):
            await summary(site, round, viewer, **query)


@pytest.mark.parametrize(
    ("times", "story"),
    [
        ((70, 71.5, 90), "north beat south by less than 2 s."),
        ((70, (9, 5), (9, 9)), "Only north solved it."),
        (((9, 3), (9, 5), (9, 9)), "Nobody solved it."),
        ((70, 80, 90), "Everyone solved it."),
    ],
)
async def test_the_story_of_a_round(site, club, times, story):
    round = await closed(club, dict(zip(site.members, times, strict=False)))
    assert (await summary(site, round, site.north))[-1] == f"⭐ {story}"


async def test_an_open_round_says_who_has_still_to_play_and_nothing_of_the_deal(site, club):
    for _ in range(3):
        await club.round({site.north: 70, site.south: 200})
    round = await club.open()
    await play(site, round, site.south, 152)
    so_far = ["🃏 Night Owls · 5 June", "🥇 south · 2:32", "⏳ Still to play: east, north"]
    assert await summary(site, round, site.north) == so_far
    assert await summary(site, round, site.south) == [*so_far[:2], "⭐ A personal best for south!", so_far[2]]


async def test_a_finished_month_has_its_podium_and_champions(site, club):
    for south in (200, 200, 200, 150):
        await club.round({site.north: 70, site.south: south, site.east: 300})
    site.now += 30 * DAY
    await run_jobs(site)
    points = [row["points"] for row in (await club.get("/seasons/2025-06"))["table"]]
    assert (await club.get("/seasons/2025-06/summary"))["text"].split("\n") == [
        "🃏 Night Owls · June 2025",
        f"🥇 north · {points[0]} pts",
        f"🥈 south · {points[1]} pts",
        f"🥉 east · {points[2]} pts",
        "🏆 Champion: north",
        "🎯 Most improved of the month: south",
        "⭐ Players of the week: south",
    ]


async def test_each_member_has_one_reaction_to_a_result(site, club):
    async def react(by, emoji, to=site.north):
        await ask(site, by, "react_to_result", round=round, player=to.id, emoji=emoji)
        reactions = (await site.get(f"rounds/{round}/reactions", site.north))["reactions"]
        return {it["emoji"]: {person["name"] for person in it["by"]} for it in reactions}

    round = await club.open()
    await play(site, round, site.north, 70)
    await react(site.south, "🔥")
    assert await react(site.south, "🔥") == {"🔥": {"south"}}
    assert await react(site.east, "🔥") == {"🔥": {"south", "east"}}
    assert await react(site.south, "👏") == {"👏": {"south"}, "🔥": {"east"}}
    assert await react(site.south, None) == {"🔥": {"east"}}
    for arguments, cause in (
        ((site.west, "🔥"), "no such round"),
        ((site.south, "<b>"), "The reactions are"),
        ((site.south, "🔥", site.east), "no result"),
    ):
        with pytest.raises(Refused, match=cause):
            await react(*arguments)
    with pytest.raises(Refused, match="no such round"):
        await site.get(f"rounds/{round}/reactions", site.west)

    await site.moderation.delete(site.east.id)
    assert await react(site.south, "👏") == {"👏": {"south"}}
    await club.ask("delete_club")
    await run_jobs(site)
    assert await site.database.redis.keys("*reactions*") == []


async def test_reactions_follow_a_result_to_the_members_new_player(site, club):
    round = await closed(club, {site.south: 70})
    await ask(site, site.north, "react_to_result", round=round, player=site.south.id, emoji="🔥")
    await ask(site, site.west, "join_club", invite=club.invite)
    await club.ask("move_member", player=site.south.id, to=site.west.id)
    await ask(site, site.east, "react_to_result", round=round, player=site.west.id, emoji="🔥")
    [reaction] = (await site.get(f"rounds/{round}/reactions", site.west))["reactions"]
    assert (reaction["player"], len(reaction["by"])) == (site.west.id, 2)
