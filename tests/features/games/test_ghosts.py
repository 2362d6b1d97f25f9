"""A ghost, and a seat in a round's replay, are stored as references, and read the same whatever follows."""

import zlib
from itertools import accumulate

import pytest
from msgspec import msgpack

from samedeal.features.clubs import rounds
from samedeal.features.games import ArchiveStore
from samedeal.race.archives import start_of
from samedeal.race.events import Moved
from samedeal.race.lobby import ghost_of
from samedeal.race.names import DELETED_NAME
from samedeal.storage.backups import read_backup
from samedeal.storage.memory import in_memory
from samedeal.storage.migration import migrate
from samedeal.storage.snapshot import replace_all
from samedeal.storage.steps import STEPS
from tests.features.admin.test_erasing import exported
from tests.storage.test_format import FORMAT_1, FORMAT_2, PRIVATE
from tests.support.clubs import Club, run_jobs
from tests.support.races import Run, finished_race


async def ghost(site, race, seat=0, viewer=None):
    return ghost_of(await site.race_archive.race(race, viewer and viewer.id), seat)


async def games(site, race, viewer=None):
    racers = (await site.get(f"races/{race}", viewer))["racers"]
    return [(each["status"], each["place"], each["stopped_ms"], each["steps"]) for each in racers]


async def sources(site, race):
    stored = await site.services.games.archive_store.own_entries(race)
    return [entrant.source for entrant in start_of(stored).entrants]


async def test_a_ghost_takes_a_few_bytes_and_replays_its_source(site):
    first = await site.race(Run(site.east, 50_000, 30), Run(site.north, 60_000))
    alone = await site.race(Run(site.south, 70_000))
    chase = await site.race(Run(site.south, 70_000), scripted=[await ghost(site, first.id, 1)])
    again = await site.race(Run(site.west, 80_000), scripted=[await ghost(site, chase.id, 1)])

    without, beside = [await site.database.redis.strlen(f"samedeal:archive:{it.id}") for it in (alone, chase)]
    assert beside - without < 60
    assert await sources(site, again.id) == [None, (first.id, 1)]
    assert (await games(site, again.id))[1] == (await games(site, first.id))[1]


@pytest.mark.parametrize("act", ["void", "ban", "delete", "delete during the race"])
async def test_a_ghosts_race_is_the_same_whatever_becomes_of_its_source(site, act):
    first = await site.race(Run(site.north, 60_000))
    chased, original = await ghost(site, first.id), await games(site, first.id)
    if act == "delete during the race":
        await site.moderation.delete(site.north.id)
    chase = await site.race(Run(site.south, 70_000), scripted=[chased])
    if act == "void":
        await site.moderation.void(first.id, None, void=True)
    elif act == "ban":
        await site.moderation.ban(site.north.id, banned=True)
    else:
        await site.moderation.delete(site.north.id)
        assert not await site.services.games.archive_store.has(first.id)
        assert (await site.get(f"races/{chase.id}"))["racers"][1]["name"] == DELETED_NAME

    again = await site.race(Run(site.west, 80_000), scripted=[await ghost(site, chase.id, 1)])
    for race in (chase, again):
        assert (await games(site, race.id))[1:] == original


async def test_a_ghost_keeps_its_moves_if_its_player_is_deleted_before_a_dead_nodes_work_is_retried(site):
    first, store = await site.race(Run(site.north, 60_000)), site.services.games.archive_store
    chased, original = await ghost(site, first.id), await games(site, first.id)
    chase = finished_race(Run(site.south, 70_000), scripted=[chased])
    await store.keep(chase.id, chase.entries)  # The node dies before it appends the result.
    await site.moderation.delete(site.north.id)
    assert (await store.has(first.id), await sources(site, chase.id)) == (False, [None, (first.id, 0)])

    await site.race_archive.record(chase)

    assert await sources(site, chase.id) == [None, None]
    assert (await games(site, chase.id))[1:] == original


async def test_a_rounds_replay_keeps_every_seat_when_one_attempt_is_erased(site):
    club = await Club.of(site, site.north, site.south, site.east)
    races = await club.round({site.north: 70, site.south: 70, site.east: (30, 20)})
    round, store = races[site.north].occasion.round, site.services.games.archive_store
    before = await store.entries(round)
    assert len(await store.own_entries(round)) == 2
    assert [game[3] for game in await games(site, round, site.north)] == [
        (await games(site, race.id, site.north))[0][3] for race in races.values()
    ]
    seat = (await sources(site, round)).index((races[site.south].id, 0))
    assert (await ghost(site, round, seat, site.north)).source == (races[site.south].id, 0)

    await site.moderation.delete(site.south.id)
    await run_jobs(site)

    assert [source is None for source in await sources(site, round)] == [each == seat for each in range(3)]
    assert (await store.entries(round))[1:] == before[1:]


async def test_a_rounds_replay_has_only_the_best_attempts_of_a_crowd(site, monkeypatch):
    monkeypatch.setattr(rounds, "_REPLAY_SEATS", 2)
    club = await Club.of(site, site.north, site.south, site.east)
    races = await club.round({site.north: 90, site.south: 70, site.east: 80})
    replay = await site.get(f"races/{races[site.north].occasion.round}", site.north)
    assert [racer["name"] for racer in replay["racers"]] == ["south", "east"]


async def test_the_owners_export_has_each_game_once(site):
    first = await site.race(Run(site.north, 60_000))
    await site.race(Run(site.south, 70_000), scripted=[await ghost(site, first.id)])
    assert [row[6:8] for row in await exported(site)] == [["north", "person"], ["south", "person"]]


@pytest.mark.parametrize("frozen", [FORMAT_1, FORMAT_2, PRIVATE], ids=["1", "2", "2-private"])
async def test_the_migration_turns_copies_into_references_that_give_the_same_moves(frozen, tmp_path):
    keys, database = read_backup(frozen.backup), in_memory()
    await replace_all(database, keys)
    await migrate(database, tmp_path)
    await STEPS[2](database)  # As after an interruption.
    store, references = ArchiveStore(database), 0
    for key in keys:
        if key.name.startswith(b"samedeal:archive:"):
            gaps, (started, *events) = msgpack.decode(zlib.decompress(key.value))
            now = await store.entries(started[1])
            assert [(at, event.seat, event.moves) for at, event in now if isinstance(event, Moved)] == [
                (at, event[1], event[3])
                for at, event in zip(list(accumulate(gaps))[1:], events, strict=True)
                if event[0] == "m"
            ]
            for before, after in zip(started[6], start_of(now).entrants, strict=True):
                references += after.source is not None
                if after.kind == "ghost":
                    assert after.source and list(map(list, after.script)) == before["script"]
    assert references
