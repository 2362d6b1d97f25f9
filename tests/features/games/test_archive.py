import asyncio

import pytest
from msgspec.structs import replace

from samedeal.errors import Refused
from samedeal.features.rankings.projections import LeaderboardProjection
from samedeal.features.rankings.store import CalendarStore, LeaderboardStore
from samedeal.race.days import DAY_MS
from samedeal.race.events import Entrant, Moved
from samedeal.race.names import ghost_id
from samedeal.race.race import Race
from samedeal.race.results import result_of
from samedeal.runtime.bus import Bus
from samedeal.runtime.projections import Projections, ProjectionsChanged
from samedeal.runtime.results import RESULTS, ResultStore
from samedeal.storage.memory import in_memory
from tests.support.races import NOON, Run, finished_race, paced
from tests.support.samples import shortest_win
from tests.support.seasons import Killed, Mortal, as_if_only, killed_at_every_step, record_all, season
from tests.support.site import Site


@pytest.fixture
async def site(database):
    return await Site.founded(database)


async def test_the_archive_is_compact_and_loses_only_the_ids_of_commands(site):
    bot = Entrant("bot-1", "Slow bot", "bot", paced(shortest_win().moves, 200_000))
    race = await site.race(Run(site.north, 61_234), Run(site.south, 70_000, ("D", "U", "R")), scripted=[bot])
    assert (await site.race_archive.race(race.id)).entries == [
        (at, replace(event, id=0) if isinstance(event, Moved) else event) for at, event in race.entries
    ]
    assert await site.database.redis.strlen(f"samedeal:archive:{race.id}") < 12 * 2 * len(bot.script)


async def test_an_unknown_race_is_not_found(site):
    with pytest.raises(Refused) as refusal:
        await site.race_archive.race("nothing")
    assert refusal.value.code == "not_found"


async def test_a_race_recorded_by_many_nodes_at_once_counts_once(site):
    races = season(site.members, 10)
    await asyncio.gather(*(record_all(Site(site.database).race_archive, races) for _ in range(4)))
    assert await site.projection() == await as_if_only(races)
    assert await site.database.redis.xlen(RESULTS) == len(races)


async def test_a_race_that_ends_twice_keeps_the_result_of_its_replay(site):
    first, second = finished_race(Run(site.north, 60_000)), finished_race(Run(site.north, 50_000))
    with pytest.raises(Killed):
        await Site(Mortal(site.database, 1)).race_archive.record(first)
    await site.race_archive.record(Race.folded([first.entries[0], *second.entries[1:]]))
    assert await site.board() == [("north", 60_000)]


async def test_a_kill_anywhere_in_recording_loses_nothing_and_counts_nothing_twice(site):
    races = []

    async def record(database):
        races.append(finished_race(Run(site.north, 90_000 - len(races)), Run(site.south, 95_000)))
        await Site(database).race_archive.record(races[-1])

    async for _ in killed_at_every_step(site.database, record):
        await site.race_archive.record(races[-1])
        assert dict(await site.board("wins", board="wins")) == {"north": len(races), "south": len(races)}
    assert await site.projection() == await as_if_only(races)


async def test_any_node_projects_a_result_whose_node_was_killed(site):
    with pytest.raises(Killed):
        await Site(Mortal(site.database, 2)).race_archive.record(finished_race(Run(site.north, 60_000)))
    assert await site.board() == []
    await site.settle()
    assert await site.board() == [("north", 60_000)]


async def test_a_step_that_straddles_a_failover_counts_no_result_that_was_lost(site, monkeypatch):
    lost, kept = finished_race(Run(site.north, 60_000)), finished_race(Run(site.south, 70_000))
    old_primary = in_memory()
    await ResultStore(old_primary).append(result_of(lost))
    await ResultStore(site.database).append(result_of(kept))
    monkeypatch.setattr(old_primary, "run", site.database.run)
    straddling = Projections(old_primary, Bus())
    projection = LeaderboardProjection(old_primary, LeaderboardStore(old_primary), CalendarStore(old_primary))
    await straddling.step(projection, await straddling.state(), "live")
    await site.settle()
    assert await site.board() == [("south", 70_000)]


async def test_catching_up_is_one_call_when_idle_and_says_when_the_boards_change(site):
    other_node, heard = Site(site.database), []
    other_node.context.node.bus.subscribe(ProjectionsChanged, lambda _: heard.append(True))

    async def changed():
        heard.clear()
        await other_node.settle()
        assert not await Site(Mortal(site.database, 1)).projections.catch_up()
        return bool(heard)

    await site.race(Run(site.north, 70_000))
    await changed()
    await site.join("newcomer")
    assert not await changed()
    race = await site.race(Run(site.north, 60_000))
    assert await changed()
    await site.players.rename(site.north.id, "far north")
    assert await changed()
    await site.moderation.void(race.id, None, void=True)
    await site.settle()
    assert await changed()


async def test_day_and_week_boards_do_not_pile_up(site):
    await site.race(Run(site.north, 60_000))
    sizes = list(map(len, (await site.projection()).values()))
    for days in (1, 7, 30, 2):
        await site.race(Run(site.north, 60_000), at=NOON + days * DAY_MS)
    assert list(map(len, (await site.projection()).values())) == sizes


async def test_the_largest_batch_fits_one_script(site):
    crowd = [await site.join(f"racer {number}") for number in range(16 * 8)]
    for start in range(0, len(crowd), 16):
        race = finished_race(*(Run(player, 60_000) for player in crowd[start : start + 16]), undo=False)
        await ResultStore(site.database).append(result_of(race))
    await site.settle()
    assert (await site.get("leaderboards/trigon", undo="off"))["total"] == len(crowd)


async def test_renames_and_deletions_reach_old_races_and_their_ghosts(site):
    ghost = Entrant(ghost_id(site.north.id), "north", "ghost", paced(shortest_win().moves, 60_000))
    shared = await site.race(
        Run(site.south, 70_000), Run(site.north, 80_000), scripted=[ghost], origin="ghost"
    )

    async def names():
        return [racer.entrant.name for racer in (await site.race_archive.race(shared.id)).racers]

    await site.players.rename(site.north.id, "far north")
    assert await names() == ["south", "far north", "far north"]
    await site.moderation.delete(site.north.id)
    assert await names() == ["south", "Deleted player", "Deleted player"]
