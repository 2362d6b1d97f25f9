from samedeal.features.rankings import stats
from tests.support.races import Run


async def times_of(site, player):
    times = (await site.get(f"players/{player.id}/times/trigon"))["times"]
    return [(t["difficulty"], t["wins"], t["best"]["ms"], [win["ms"] for win in t["recent"]]) for t in times]


async def test_the_recent_wins_and_the_best_are_kept_by_difficulty(site, monkeypatch):
    monkeypatch.setattr(stats, "RECENT_TIMES", 2)
    await site.race(Run(site.north, 95_000), difficulty="hard")
    for ms in (60_000, 80_000, 70_000):
        await site.race(Run(site.north, ms), Run(site.south, 9000, 20))
    assert await times_of(site, site.north) == [
        ("easy", 3, 60_000, [80_000, 70_000]),
        ("hard", 1, 95_000, [95_000]),
    ]
    assert await times_of(site, site.south) == []


async def test_only_ranked_wins_that_stand_are_counted(site):
    await site.race(Run(site.north, 70_000))
    for unranked in ({"hints": True}, {"origin": "numbered"}, {"daily": "2025-06-18"}):
        await site.race(Run(site.north, 50_000), **unranked)
    scripted = await site.race(Run(site.north, 900))
    await site.moderation.void(scripted.id, None, void=True)
    await site.settle()
    assert await times_of(site, site.north) == [("easy", 1, 70_000, [70_000])]
