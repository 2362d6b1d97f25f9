import asyncio
import itertools
import random

import pytest

from samedeal.errors import Refused
from samedeal.race.daily import DAY_MS, day_of
from samedeal.race.events import Entrant
from samedeal.race.names import ghost_id
from samedeal.race.race import Race
from samedeal.race.results import result_of
from samedeal.service.ledger import Ledger
from samedeal.service.moderation import Moderation
from samedeal.store import ledger_keys, projection
from samedeal.store.memory import in_memory
from samedeal.store.remote import connect
from samedeal.store.results import Results
from samedeal.store.snapshot import take_snapshot
from tests.support.club import Club
from tests.support.races import NOON, Run, finished_race, paced
from tests.support.redis_groups import ClusterGroup
from tests.support.samples import shortest_win, wins


class Killed(Exception):
    pass


class Mortal:
    """A process's handle on the database. It dies after so many calls."""

    def __init__(self, database, calls):
        self._database, self.calls = database, calls
        self.redis = self

    def __getattr__(self, name):
        if self.calls == 0:
            raise Killed
        self.calls -= 1
        return getattr(self._database if name in ("run", "now") else self._database.redis, name)


async def killed_at_every_step(database, work):
    """Runs `work(database)` for no calls, then one, and so on until it ends. Yields after each run."""
    for calls in itertools.count():
        try:
            await work(Mortal(database, calls))
        except Killed:
            yield
        else:
            assert calls > 2
            yield
            return


@pytest.fixture
async def club(database):
    return await Club.founded(database)


@pytest.fixture(autouse=True)
def small_batches(monkeypatch):
    """So that a short season takes several steps to rebuild."""
    monkeypatch.setattr(projection, "BATCH", 7)


def season(players, count=24):
    """Races of every kind over a fortnight, some recorded a day late."""
    chance = random.Random(5)
    races = []
    for number in range(count):
        at = NOON + number * DAY_MS // 2 - chance.choice((0, 0, DAY_MS))
        runs = [
            Run(player, chance.randrange(60, 66) * 1000, chance.choice((None, None, 40)))
            for player in chance.sample(players, chance.randint(1, len(players)))
        ]
        kind = chance.choice(({}, {}, {}, {"origin": "numbered"}, {"hints": True}, {"daily": day_of(at)}))
        rules = {"undo": chance.random() < 0.5, "difficulty": chance.choice(("easy", "hard"))}
        races.append(finished_race(*runs, at=at, win=chance.choice(wins("trigon")[:2]), **kind, **rules))
    return [*races, finished_race(Run(players[0], 66_000), at=NOON + count * DAY_MS // 2)]


async def record_all(ledger, races):
    for race in races:
        await ledger.record(race)


async def as_if_only(races, struck=()):
    """What the live projection would be, had these been struck off before any race was run."""
    club = Club(in_memory())
    if struck:
        await club.database.redis.sadd(ledger_keys.STRUCK, *struck)
    await record_all(club.ledger, races)
    return await club.projection()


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


async def test_day_and_week_boards_do_not_pile_up(club):
    await club.race(Run(club.north, 60_000))
    sizes = list(map(len, (await club.projection()).values()))
    for days in (1, 7, 30, 2):
        await club.race(Run(club.north, 60_000), at=NOON + days * DAY_MS)
    assert list(map(len, (await club.projection()).values())) == sizes


async def test_the_largest_batch_fits_one_script(club, monkeypatch):
    monkeypatch.undo()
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
