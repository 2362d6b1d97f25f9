import asyncio

import pytest

from samedeal.features.leaderboards import projection
from samedeal.features.moderation.acts import Moderation
from samedeal.features.results import keys as ledger_keys
from samedeal.features.results.ledger import Ledger
from samedeal.race.daily import day_of
from samedeal.race.results import result_of
from samedeal.storage.remote import connect
from samedeal.storage.snapshot import take_snapshot
from tests.support.club import Club
from tests.support.races import NOON, Run, finished_race
from tests.support.redis_groups import ClusterGroup
from tests.support.seasons import as_if_only, killed_at_every_step, record_all, season


@pytest.fixture
async def club(database):
    return await Club.founded(database)


@pytest.fixture(autouse=True)
def small_batches(monkeypatch):
    """So that a short season takes several steps to rebuild."""
    monkeypatch.setattr(projection, "BATCH", 7)


async def test_rebuilt_boards_and_ratings_equal_the_live_ones(club):
    await record_all(club.ledger, season(club.members))
    live = await club.projection()
    assert all(live.values())
    await club.database.redis.delete(ledger_keys.careers("live"))
    await club.database.redis.zadd(ledger_keys.rows("live", "all"), {"damage": 0})
    await club.moderation.distrust_boards()
    await club.settle()
    assert await club.projection() == live
    assert not await club.database.redis.exists(*ledger_keys.projection("next"))


async def test_a_void_a_ban_and_a_deletion_leave_the_boards_as_if_they_had_always_stood(club):
    races = season(club.members)
    await record_all(club.ledger, races)
    voided = next(race for race in races if result_of(race).ranked and len(race.racers) > 2)
    seats = [f"{voided.id}/{seat}" for seat in range(len(voided.racers))]
    seen = [await club.projection()]
    for action, struck in (
        (club.moderation.void(voided.id, None, void=True), seats),
        (club.moderation.ban(club.east.id, banned=True), [*seats, club.east.id]),
        (club.moderation.delete(club.west.id), [*seats, club.east.id, club.west.id]),
    ):
        await action
        await club.settle()
        assert await club.projection() not in seen
        seen.append(await club.projection())
        assert seen[-1] == await as_if_only(races, struck)


async def test_a_void_race_might_never_have_been_run_and_undoing_restores_it(club):
    earlier = finished_race(Run(club.north, 70_000), Run(club.south, 80_000))
    scripted = finished_race(Run(club.south, 900), Run(club.north, 60_000))
    later = finished_race(Run(club.south, 65_000), Run(club.north, 75_000, 30))
    await record_all(club.ledger, [earlier, scripted, later])
    before = await club.projection()
    await club.moderation.void(scripted.id, None, void=True)
    await club.settle()
    assert await club.projection() == await as_if_only([earlier, later])
    await club.moderation.void(scripted.id, None, void=False)
    await club.settle()
    assert await club.projection() == before


async def test_a_killed_rebuild_never_shows_and_the_nodes_finish_it(club):
    races = season(club.members, 9)
    await record_all(club.ledger, races)
    expected = {False: await club.projection(), True: await as_if_only(races, [club.north.id])}
    banned = True

    async def ban(database):
        await club.moderation.ban(club.north.id, banned=banned)
        async for _ in Moderation(database).rebuild():
            pass

    async for _ in killed_at_every_step(club.database, ban):
        assert await club.projection() in expected.values()
        await club.ledger.catch_up()
        assert await club.projection() == expected[banned]
        banned = not banned


async def busy_evening(club):
    """Nodes record and catch up while operators rebuild, ban and void. Gives the races and what is struck."""
    races = season(club.members)

    async def node():
        ledger = Ledger(club.database)
        for race in races[12:]:
            await ledger.record(race)
            await ledger.catch_up()

    async def operator(action):
        await action
        await club.settle()

    await record_all(club.ledger, races[:12])
    await club.moderation.distrust_boards()
    await anext(club.moderation.rebuild())
    await asyncio.gather(
        node(),
        node(),
        operator(club.moderation.ban(club.south.id, banned=True)),
        operator(club.moderation.delete(club.west.id)),
        operator(club.moderation.void(races[0].id, None, void=True)),
    )
    await club.ledger.catch_up()
    return races, [club.south.id, club.west.id, *(f"{races[0].id}/{seat}" for seat in range(4))]


async def test_rebuilds_that_overlap_each_other_and_new_results_miss_nothing(club):
    races, struck = await busy_evening(club)
    assert await club.projection() == await as_if_only(races, struck)


async def test_all_of_it_works_on_a_cluster(tmp_path):
    with ClusterGroup(tmp_path) as cluster:
        database = await connect(cluster.url)
        try:
            club = await Club.founded(database)
            races, struck = await busy_evening(club)
            assert await club.projection() == await as_if_only(races, struck)
            _, token, recovery = await club.players.register("north", False)
            assert (await club.players.recover(recovery))[0] == await club.players.identify(token)
            assert await club.players.search("south") == {club.south.id}
            north = club.north.id
            assert (await club.get("leaderboards/trigon", player=north))["me"]["name"] == "north"
            assert (await club.get(f"players/{north}"))["games"]["trigon"]["rivals"][0]["name"] == "east"
            latest = (await club.get(f"players/{north}/races"))["races"][0]
            assert (await club.get(f"races/{latest['race']}"))["deal"] == latest["deal"]
            assert (await club.get("daily/trigon", player=north))["started"] is False
        finally:
            await database.aclose()


async def test_a_deletion_cut_off_anywhere_can_be_run_again_and_leaves_nothing_of_the_player(club):
    victims = []

    async def delete(database):
        player = await club.join("leaver")
        solo = await club.race(Run(player, 60_000), daily=day_of(NOON))
        await club.race(Run(player, 60_000), Run(club.north, 70_000))
        victims.append((player, solo))
        await Moderation(database).delete(player.id)

    async for _ in killed_at_every_step(club.database, delete):
        found = await club.moderation.named(victims[-1][0].id, deleted_too=True)
        await club.moderation.delete(found.player.id)
    await club.settle()

    stored = await take_snapshot(club.database)
    assert "leaver" not in repr(stored)
    names = b" ".join(await club.database.redis.keys()).decode().split()
    for player, solo in victims:
        assert not [name for name in names if player.id in name or name.endswith(f":{solo.id}")]
        assert player.id not in repr(await club.projection())
    assert len([name for name in names if ":archive:" in name]) == len(victims)
