"""A room's results after a removal, a stall, a void or a ban."""

import pytest

from samedeal.client import Refused
from samedeal.storage.memory import in_memory
from tests.support.nodes import running_node
from tests.support.samples import shortest_win
from tests.support.site import Site
from tests.support.sockets import play_all, start_race
from tests.support.waiting import wait_until

WIN = shortest_win()


@pytest.fixture
async def node():
    async with running_node(in_memory(), stock=False) as node:
        yield node


async def replay_of(node, race):
    async def is_archived():
        return (await node.get(f"/api/races/{race}")).status == 200

    await wait_until(is_archived)
    return (await node.get(f"/api/races/{race}")).json()


async def test_a_leader_who_is_removed_comes_last(node, player):
    north, south = await player(node, "north"), await player(node, "south")
    await start_race(north, south, seed=WIN.deal)
    await play_all(south, WIN.moves[:-5])
    await north.request("kick", member=south.id)
    await north.resign()
    assert [(each["name"], each["place"]) for each in await north.finished()] == [("north", 1), ("south", 2)]
    assert [each["place"] for each in (await replay_of(node, north.room["race"]["id"]))["racers"]] == [1, 2]


async def test_only_the_host_ends_a_race_whose_last_racer_has_stopped_moving(set_timers, node, player):
    north, south, east = [await player(node, name) for name in ("north", "south", "east")]
    await start_race(north, south, east, seed=WIN.deal)
    await play_all(east, WIN.moves[:-5])
    await north.resign()
    await south.resign()
    with pytest.raises(Refused, match="still playing"):
        await north.request("stop_race")
    set_timers(STALL_MS=0)
    with pytest.raises(Refused, match="Only the host"):
        await south.request("stop_race")
    await north.request("stop_race")
    await north.finished()
    last = (await replay_of(node, north.room["race"]["id"]))["racers"][2]
    assert (last["place"], last["status"]) == (1, "unfinished")


async def test_a_void_or_banned_win_is_marked_in_the_room_and_the_replay_until_it_is_restored(node, player):
    north, south = await player(node, "north"), await player(node, "south")
    code = await start_race(north, south, seed=WIN.deal)
    await play_all(south, WIN.moves)
    await north.resign()
    race, moderation = north.room["race"]["id"], Site(node.context.database).moderation

    async def shows(*marks):
        await north.until(lambda: tuple(each["void"] for each in north.room["race"]["racers"]) == marks)
        assert tuple(each["void"] for each in (await replay_of(node, race))["racers"]) == marks
        record = (await node.get(f"/api/races/{race}/1/record")).body.decode()
        assert ("void" in record, "seconds" in record) == (marks[1], not marks[1])

    await shows(False, False)
    await moderation.void(race, "south", void=True)
    await shows(False, True)
    await moderation.void(race, "south", void=False)
    await shows(False, False)
    await moderation.ban(south.id, banned=True)
    await shows(False, True)
    late = await player(node, "east")
    await late.watch(code)
    assert [each["void"] for each in late.room["race"]["racers"]] == [False, True]
    await moderation.delete(south.id)
    await shows(False, False)
