import asyncio

import pytest

from samedeal.features.rankings.store import rows_key
from samedeal.race.days import day_of
from samedeal.race.results import result_of
from samedeal.runtime import projections
from samedeal.storage.remote import connect
from samedeal.storage.snapshot import take_snapshot
from tests.support.races import NOON, Run, finished_race
from tests.support.redis_groups import ClusterGroup
from tests.support.seasons import as_if_only, killed_at_every_step, record_all, season
from tests.support.site import Site, leaderboard_keys


@pytest.fixture
async def site(database):
    return await Site.founded(database)


@pytest.fixture(autouse=True)
def small_batches(monkeypatch):
    """So that a short season takes several steps to rebuild."""
    monkeypatch.setattr(projections, "BATCH", 7)


async def test_rebuilt_boards_and_ratings_equal_the_live_ones(site):
    await record_all(site.race_archive, season(site.members))
    live = await site.projection()
    assert all(live.values())
    await site.database.redis.delete("samedeal:{ledger}:live:careers")
    await site.database.redis.zadd(rows_key("live", "all"), {"damage": 0})
    await site.moderation.schedule_rebuild()
    await site.settle()
    assert await site.projection() == live
    assert not await site.database.redis.exists(*leaderboard_keys("next"))


async def test_a_void_a_ban_and_a_deletion_leave_the_boards_as_if_they_had_always_stood(site):
    races = season(site.members)
    await record_all(site.race_archive, races)
    voided = next(race for race in races if result_of(race).ranked and len(race.racers) > 2)
    seats = [f"{voided.id}/{seat}" for seat in range(len(voided.racers))]
    seen = [await site.projection()]
    for action, excluded in (
        (site.moderation.void(voided.id, None, void=True), seats),
        (site.moderation.ban(site.east.id, banned=True), [*seats, site.east.id]),
        (site.moderation.delete(site.west.id), [*seats, site.east.id, site.west.id]),
    ):
        await action
        await site.settle()
        assert await site.projection() not in seen
        seen.append(await site.projection())
        assert seen[-1] == await as_if_only(races, excluded)


async def test_a_void_race_might_never_have_been_run_and_undoing_restores_it(site):
    earlier = finished_race(Run(site.north, 70_000), Run(site.south, 80_000))
    scripted = finished_race(Run(site.south, 900), Run(site.north, 60_000))
    later = finished_race(Run(site.south, 65_000), Run(site.north, 75_000, 30))
    await record_all(site.race_archive, [earlier, scripted, later])
    before = await site.projection()
    await site.moderation.void(scripted.id, None, void=True)
    await site.settle()
    assert await site.projection() == await as_if_only([earlier, later])
    await site.moderation.void(scripted.id, None, void=False)
    await site.settle()
    assert await site.projection() == before


def by_projection(keys):
    """The boards with the careers, and the head-to-head records. Each is replaced in one step of its own."""
    boards = dict(keys)
    return boards, boards.pop("samedeal:{ledger}:live:rivals")


async def test_a_killed_rebuild_never_shows_and_the_nodes_finish_it(site):
    races = season(site.members, 9)
    await record_all(site.race_archive, races)
    expected = {False: await site.projection(), True: await as_if_only(races, [site.north.id])}
    banned = True

    async def ban(database):
        await site.moderation.ban(site.north.id, banned=banned)
        async for _ in Site(database).moderation.rebuild():
            pass

    async for _ in killed_at_every_step(site.database, ban):
        shown = by_projection(await site.projection())
        for part, *old_and_new in zip(shown, *map(by_projection, expected.values()), strict=True):
            assert part in old_and_new
        await site.settle()
        assert await site.projection() == expected[banned]
        banned = not banned


async def busy_evening(site):
    """Nodes record and catch up while operators rebuild, ban and void. Gives the races and the exclusions."""
    races = season(site.members)

    async def run_node():
        node = Site(site.database)
        for race in races[12:]:
            await node.race_archive.record(race)
            await node.settle()

    async def operator(action):
        await action
        await site.settle()

    await record_all(site.race_archive, races[:12])
    await site.moderation.schedule_rebuild()
    await anext(site.moderation.rebuild())
    await asyncio.gather(
        run_node(),
        run_node(),
        operator(site.moderation.ban(site.south.id, banned=True)),
        operator(site.moderation.delete(site.west.id)),
        operator(site.moderation.void(races[0].id, None, void=True)),
    )
    await site.settle()
    return races, [site.south.id, site.west.id, *(f"{races[0].id}/{seat}" for seat in range(4))]


async def test_rebuilds_that_overlap_each_other_and_new_results_miss_nothing(site):
    races, excluded = await busy_evening(site)
    assert await site.projection() == await as_if_only(races, excluded)


async def test_all_of_it_works_on_a_cluster(tmp_path):
    with ClusterGroup(tmp_path) as cluster:
        database = await connect(cluster.url)
        try:
            site = await Site.founded(database)
            races, excluded = await busy_evening(site)
            assert await site.projection() == await as_if_only(races, excluded)
            _, token, recovery = await site.players.register("north", False)
            assert (await site.players.recover(recovery))[0] == await site.players.identify(token)
            assert await site.players.search("south") == {site.south.id}
            north = site.north.id
            assert (await site.get("leaderboards/trigon", player=north))["me"]["name"] == "north"
            assert (await site.get(f"players/{north}"))["games"]["trigon"]["rivals"][0]["name"] == "east"
            latest = (await site.get(f"players/{north}/races"))["races"][0]
            assert (await site.get(f"races/{latest['race']}"))["deal"] == latest["deal"]
            assert (await site.get("daily/trigon", player=north))["started"] is False
        finally:
            await database.aclose()


async def test_a_deletion_cut_off_anywhere_can_be_run_again_and_leaves_nothing_of_the_player(site):
    victims = []

    async def delete(database):
        player = await site.join("leaver")
        solo = await site.race(Run(player, 60_000), daily=day_of(NOON))
        await site.race(Run(player, 60_000), Run(site.north, 70_000))
        victims.append((player, solo))
        await Site(database).moderation.delete(player.id)

    async for _ in killed_at_every_step(site.database, delete):
        found = await site.moderation.named(victims[-1][0].id, deleted_too=True)
        await site.moderation.delete(found.player.id)
    await site.settle()

    stored = await take_snapshot(site.database)
    assert "leaver" not in repr(stored)
    names = b" ".join(await site.database.redis.keys()).decode().split()
    for player, solo in victims:
        assert not [name for name in names if player.id in name or name.endswith(f":{solo.id}")]
        assert player.id not in repr(await site.projection())
    assert len([name for name in names if ":archive:" in name]) == len(victims)
