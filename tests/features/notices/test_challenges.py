from samedeal.features.notices.challenges import tell_challengers
from samedeal.features.notices.notifier import Notifier
from samedeal.protocol.occasions import OpenRoom
from samedeal.race.lobby import ghost_of
from samedeal.race.results import result_of
from tests.support.races import Run


async def test_a_ghosts_player_hears_of_each_better_answer_and_of_no_private_one(site):
    ghost = ghost_of(await site.race(Run(site.north, 60_000)), 0)

    async def answer(run, **options):
        site.now += 1
        race = await site.race(run, origin="ghost", scripted=[ghost], **options)
        await tell_challengers(Notifier(site.database), result_of(race))
        return race

    await answer(Run(site.north, 40_000))
    await answer(Run(site.east, 40_000), occasion=OpenRoom("club:1"))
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
