from samedeal.protocol.occasions import OpenRoom
from samedeal.race.lobby import ghost_of
from samedeal.race.occasions import club_scope
from samedeal.race.results import result_of
from tests.support.clubs import Club, record
from tests.support.races import Run, finished_race


async def test_a_ghosts_player_hears_of_each_better_answer(site):
    ghost = ghost_of(await site.race(Run(site.north, 60_000)), 0)

    async def answer(run):
        site.now += 1
        race = await site.race(run, origin="ghost", scripted=[ghost])
        await site.services.notifications.notifier.race_recorded(result_of(race))
        return race

    await answer(Run(site.north, 40_000))
    for run in (Run(site.south, 70_000, 5), Run(site.south, 80_000), Run(site.south, 75_000)):
        await answer(run)
    best = await answer(Run(site.south, 50_000))

    news = [item["notice"] for item in (await site.get("waiting", site.north))["items"] if item["key"]]
    assert [(each["name"], each["ms"], each["beaten"]) for each in news] == [
        ("south", 50_000, True),
        ("south", 80_000, False),
        ("south", None, False),
    ]
    assert news[0]["path"] == f"race/{best.id}?seat=0"


async def test_an_answer_within_a_club_is_told_only_while_the_ghosts_player_is_in_it(site):
    club = await Club.of(site, site.south, site.north, site.east)
    within = OpenRoom(club_scope(club.id))
    ghost = ghost_of(await site.race(Run(site.north, 60_000), occasion=within), 0)

    async def told_after_an_answer_by(player):
        await record(
            site, finished_race(Run(player, 50_000), origin="ghost", scripted=[ghost], occasion=within)
        )
        items = (await site.get("waiting", site.north))["items"]
        return [item["notice"]["name"] for item in items if item["key"]]

    assert await told_after_an_answer_by(site.south) == ["south"]
    await club.ask("remove_member", player=site.north.id)
    assert await told_after_an_answer_by(site.east) == []
