"""Several nodes on one Redis, and races that no node holds."""

import asyncio

import psutil

from tests.support.samples import shortest_win
from tests.support.sockets import play_all, start_race
from tests.support.waiting import wait_until

WIN = shortest_win()


async def test_one_room_s_players_on_different_nodes(start_server, redis_url, player):
    first, second = await asyncio.gather(start_server(redis=redis_url), start_server(redis=redis_url))
    north, south, fan = await player(first, "north"), await player(second, "south"), await player(second)
    await fan.watch(await start_race(north, south, seed=WIN.deal))

    async def win(racer):
        for move in WIN.moves:
            await racer.play(move)

    await asyncio.gather(win(north), win(south))
    results = await fan.finished()
    assert [(racer["status"], racer["moves"]) for racer in results] == [("won", len(WIN.moves))] * 2
    assert await north.finished() == results
    await fan.until(lambda: fan.position(0) == north.position())


async def test_a_race_that_everyone_walked_away_from_is_ended_and_archived(
    start_server, redis_url, wire, set_timers
):
    set_timers(ROUTINE_SCALE=0.1, RACE_LEASE_MS=1000)
    first, second = await asyncio.gather(start_server(redis=redis_url), start_server(redis=redis_url))
    _, race = await (await wire(first, name="north")).race_alone(time_limit=2)
    await first.kill()

    async def archived():
        return (await second.get(f"/api/races/{race}")).status == 200

    await wait_until(archived, seconds=40)


async def test_workers_share_a_port_and_go_with_their_parent(start_server, player):
    server = await start_server("--workers", 2)
    parent = psutil.Process(server.pid)

    def sibling():
        for child in parent.children():
            if "spawn_main" in " ".join(child.cmdline()) and len(child.net_connections("unix")) > 2:
                return child
        return None

    child = await wait_until(sibling, seconds=60)
    north = await player(server, "north")
    code = await start_race(north, seed=WIN.deal)
    await play_all(north, WIN.moves[:5])
    server.pause()
    assert (await server.get(f"/api/rooms/{code}")).json()["standings"][0]["moves"] == 5
    assert await server.stop() == 0
    assert not child.is_running()
