"""What a deletion leaves in the store, and what it must leave alone."""

import asyncio
from types import SimpleNamespace

import pytest

from samedeal.errors import Refused
from samedeal.protocol.occasions import ClubRoom, OpenRoom
from samedeal.protocol.owner import ExportResults
from samedeal.runtime import results as stored_results
from samedeal.runtime.results import ResultStore
from tests.storage.contents import contents
from tests.support.clubs import DAY, Club, ask, attempted, play, record, run_jobs
from tests.support.races import Run, finished_race


async def keys_that_mention(site, *ids):
    """After all due work. The keys of what players were told hold only ids, and expire by themselves."""
    await run_jobs(site)
    await site.settle()
    stored = await contents(site.database)
    stored[stored_results.RESULTS.encode()] = await ResultStore(site.database).after(0, 1000)  # Unpacked.
    return [
        name
        for name, content in stored.items()
        if b":told:" not in name and name != b"samedeal:jobs" and any(id in f"{name} {content}" for id in ids)
    ]


async def exported(site):
    async def owner():
        return site.west.id

    export = await site.context.handlers[ExportResults](SimpleNamespace(named=owner), ExportResults())
    lines = b"".join([chunk async for chunk in export.rest]).decode().splitlines()
    return [line.split(",") for line in lines]


async def exported_races(site):
    return {row[0] for row in await exported(site)}


async def is_served(site, race, viewer=None):
    try:
        await site.get(f"races/{race}", viewer)
    except Refused as refused:
        assert refused.code == "not_found"
        return False
    return True


async def send(site, sender, friend=None):
    return (await ask(site, sender, "send_round", friend=friend and friend.id)).round


@pytest.mark.parametrize("named", [True, False], ids=["to a friend", "by link"])
@pytest.mark.parametrize("state", ["unplayed", "racing", "waiting", "closed"])
async def test_a_round_that_only_a_deleted_player_played_is_gone(site, state, named):
    round = await send(site, site.north, site.south if named else None)
    race = None if state == "unplayed" else await attempted(site, round, site.north, 70)
    if state in ("waiting", "closed"):
        await record(site, race)
    if state == "closed":
        site.now += 20 * DAY
        await run_jobs(site)
        assert await is_served(site, round)
    assert await keys_that_mention(site, round)

    await site.moderation.delete(site.north.id)
    if state == "racing":
        await record(site, race)
    assert await keys_that_mention(site, round) == []
    assert set(await keys_that_mention(site, site.north.id)) == {
        b"samedeal:{ledger}:struck",
        b"samedeal:acts",
    }
    assert not await is_served(site, round)
    assert not (race and await is_served(site, race.id))
    assert await exported_races(site) == set()


async def test_a_round_between_two_stays_until_both_are_deleted(site):
    round = await send(site, site.north, site.south)
    await play(site, round, site.north, 70)
    answer = await play(site, round, site.south, 60)
    await site.moderation.delete(site.north.id)
    assert await is_served(site, round) and await is_served(site, answer.id)
    assert await exported_races(site) == {answer.id}
    await site.moderation.delete(site.south.id)
    assert await keys_that_mention(site, round) == []
    assert await exported_races(site) == set()


async def test_a_club_keeps_a_round_that_only_a_deleted_member_played_but_not_its_replay(site):
    club = await Club.of(site, site.north, site.south)
    race = (await club.round({site.south: 70}))[site.south]
    round = race.occasion.round
    assert await is_served(site, round, site.north)
    await site.moderation.delete(site.south.id)
    assert not await is_served(site, round, site.north)
    assert (await site.get(f"rounds/{round}", site.north))["race"] is None


@pytest.mark.parametrize("how", ["deleted", "left by its last member"])
async def test_nothing_of_a_club_stays_and_nothing_else_goes(site, how):
    async def in_room(occasion):
        runs = Run(site.north, 61_000), Run(site.south, 62_000)
        return (await record(site, finished_race(*runs, at=site.now, occasion=occasion))).id

    club, other = [await Club.of(site, site.north, site.south, name=name) for name in ("Owls", "Larks")]
    kept = {await in_room(ClubRoom(other.id)), await in_room(None)}
    closed = (await club.round({site.north: 70, site.south: 80}))[site.north].occasion.round
    races = [await in_room(ClubRoom(club.id)), await in_room(OpenRoom(f"club:{club.id}")), closed]
    open = await club.open()
    races.append((await play(site, open, site.north, 70)).id)
    under_way = await attempted(site, open, site.south, 80)
    cup = (await club.ask("create_tournament", name="Cup")).tournament
    kept.add(await in_room(None))
    board = await site.board()

    if how == "deleted":
        await club.ask("delete_club")
    else:
        for member in (site.south, site.north):
            await club.ask("remove_member", by=member, player=member.id)
    assert await keys_that_mention(site, club.id, closed, open, cup) == []
    await record(site, under_way)
    assert await keys_that_mention(site, club.id, closed, open, cup) == []
    assert not await site.database.redis.exists(
        *(f"samedeal:archive:{race}" for race in (*races, under_way.id))
    )
    assert await exported_races(site) == kept
    assert [await is_served(site, race, site.north) for race in kept] == [True] * 3
    assert await site.board() == board != []
    assert (await site.moderation.history_page(site.north.id, 0, 10))[0] == 3


async def test_results_that_arrive_or_are_erased_during_an_erasure_are_not_lost_or_brought_back(
    site, monkeypatch
):
    monkeypatch.setattr(stored_results, "_PAGE", 2)
    for player in (site.north, site.south, site.east) * 4:
        await site.race(Run(player, 61_000))

    async def keep_racing():
        for _ in range(6):
            await site.race(Run(site.east, 61_000))

    await asyncio.gather(
        site.moderation.delete(site.north.id), site.moderation.delete(site.south.id), keep_racing()
    )
    results = await ResultStore(site.database).after(0, 100)
    assert [list(result.played) for result in results] == [[], [], [site.east.id]] * 4 + [[site.east.id]] * 6
    assert await site.database.redis.ttl(stored_results.RESULTS) == -1
    await site.settle()
    assert await site.board() == [("east", 61_000)]
