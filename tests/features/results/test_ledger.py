import asyncio

import pytest

from samedeal.errors import Refused
from samedeal.features.leaderboards import projection
from samedeal.features.results import keys as ledger_keys
from samedeal.features.results.ledger import Ledger
from samedeal.features.results.stream import Results
from samedeal.race.daily import DAY_MS
from samedeal.race.events import Entrant
from samedeal.race.names import ghost_id
from samedeal.race.race import Race
from samedeal.race.results import result_of
from samedeal.storage.memory import in_memory
from tests.support.club import Club
from tests.support.races import NOON, Run, finished_race, paced
from tests.support.samples import shortest_win
from tests.support.seasons import Killed, Mortal, as_if_only, killed_at_every_step, record_all, season


@pytest.fixture
async def club(database):
    return await Club.founded(database)


async def test_the_archive_is_lossless_and_compact(club):
    bot = Entrant("bot-1", "Slow bot", "bot", paced(shortest_win().moves, 200_000))
    race = await club.race(Run(club.north, 61_234), Run(club.south, 70_000, ("D", "U", "R")), scripted=[bot])
    assert (await club.ledger.race(race.id)).entries == race.entries
    assert await club.database.redis.strlen(f"samedeal:archive:{race.id}") < 12 * 2 * len(bot.script)


async def test_an_unknown_race_is_not_found(club):
    with pytest.raises(Refused) as refusal:
        await club.ledger.race("nothing")
    assert refusal.value.code == "not_found"


async def test_a_race_recorded_by_many_nodes_at_once_counts_once(club):
    races = season(club.members, 10)
    await asyncio.gather(*(record_all(Ledger(club.database), races) for _ in range(4)))
    assert await club.projection() == await as_if_only(races)
    assert await club.database.redis.xlen(ledger_keys.RESULTS) == len(races)


async def test_a_race_that_ends_twice_keeps_the_result_of_its_replay(club):
    first, second = finished_race(Run(club.north, 60_000)), finished_race(Run(club.north, 50_000))
    with pytest.raises(Killed):
        await Ledger(Mortal(club.database, 1)).record(first)
    await club.ledger.record(Race.folded([first.entries[0], *second.entries[1:]]))
    assert await club.board() == [("north", 60_000)]


async def test_a_kill_anywhere_in_recording_loses_nothing_and_counts_nothing_twice(club):
    races = []

    async def record(database):
        races.append(finished_race(Run(club.north, 90_000 - len(races)), Run(club.south, 95_000)))
        await Ledger(database).record(races[-1])

    async for _ in killed_at_every_step(club.database, record):
        await club.ledger.record(races[-1])
        assert dict(await club.board("wins", board="wins")) == {"north": len(races), "south": len(races)}
    assert await club.projection() == await as_if_only(races)


async def test_any_node_projects_a_result_whose_node_was_killed(club):
    before = await club.ledger.catch_up()
    with pytest.raises(Killed):
        await Ledger(Mortal(club.database, 2)).record(finished_race(Run(club.north, 60_000)))
    assert await club.board() == []
    assert await club.ledger.catch_up() != before
    assert await club.board() == [("north", 60_000)]


async def test_a_step_that_straddles_a_failover_counts_no_result_that_was_lost(club, monkeypatch):
    lost, kept = finished_race(Run(club.north, 60_000)), finished_race(Run(club.south, 70_000))
    old_primary = in_memory()
    await Results(old_primary).append(result_of(lost))
    await Results(club.database).append(result_of(kept))
    monkeypatch.setattr(old_primary, "run", club.database.run)
    straddling = projection.Projection(old_primary)
    await straddling.step(await straddling.state(), "live")
    await club.ledger.catch_up()
    assert await club.board() == [("south", 70_000)]


async def test_catching_up_is_one_call_when_idle_and_says_when_the_boards_change(club):
    async def changed():
        tokens.append(await club.ledger.catch_up())
        assert await Ledger(Mortal(club.database, 1)).catch_up() == tokens[-1]
        return tokens[-1] not in tokens[:-1]

    tokens = [await club.ledger.catch_up()]
    await club.join("newcomer")
    assert not await changed()
    race = await club.race(Run(club.north, 60_000))
    assert await changed()
    await club.players.rename(club.north.id, "far north")
    assert await changed()
    await club.moderation.void(race.id, None, void=True)
    assert await changed()


async def test_day_and_week_boards_do_not_pile_up(club):
    await club.race(Run(club.north, 60_000))
    sizes = list(map(len, (await club.projection()).values()))
    for days in (1, 7, 30, 2):
        await club.race(Run(club.north, 60_000), at=NOON + days * DAY_MS)
    assert list(map(len, (await club.projection()).values())) == sizes


async def test_the_largest_batch_fits_one_script(club):
    crowd = [await club.join(f"racer {number}") for number in range(16 * 8)]
    for start in range(0, len(crowd), 16):
        race = finished_race(*(Run(player, 60_000) for player in crowd[start : start + 16]), undo=False)
        await Results(club.database).append(result_of(race))
    await club.ledger.catch_up()
    assert (await club.get("leaderboards/trigon", undo="off"))["total"] == len(crowd)


async def test_renames_and_deletions_reach_old_races_and_their_ghosts(club):
    ghost = Entrant(ghost_id(club.north.id), "north", "ghost", paced(shortest_win().moves, 60_000))
    shared = await club.race(
        Run(club.south, 70_000), Run(club.north, 80_000), scripted=[ghost], origin="ghost"
    )

    async def names():
        return [racer.entrant.name for racer in (await club.ledger.race(shared.id)).racers]

    await club.players.rename(club.north.id, "far north")
    assert await names() == ["south", "far north", "far north"]
    await club.moderation.delete(club.north.id)
    assert await names() == ["south", "Deleted player", "Deleted player"]
