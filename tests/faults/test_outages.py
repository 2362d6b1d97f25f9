"""Single faults, each with exactly what players should see of it."""

import asyncio
import contextlib
import os
import signal

import pytest

from samedeal.storage.opening import open_database
from tests.faults.folder import data_size, files_limited
from tests.faults.witness import witness
from tests.support.proxy import Proxy
from tests.support.redis import RedisServer
from tests.support.samples import shortest_win
from tests.support.waiting import wait_until

WIN = shortest_win()
NO_REDIS = {"PATH": ""}


@contextlib.asynccontextmanager
async def mid_race(url):
    """North is ten moves into a race against south, and a spectator has seen them."""
    async with witness(url, "north") as north, witness(url, "south") as south, witness(url) as spectator:
        code = await north.create_room(game="trigon", seed=WIN.deal, countdown=0)
        await asyncio.gather(south.join(code), spectator.watch(code))
        await asyncio.gather(north.ready(), south.ready())
        await asyncio.gather(north.started(), south.started(), spectator.started())
        await play(north, WIN.moves[:10])
        await spectator.until(lambda: watched(spectator) == WIN.moves[:10])
        yield north, south, spectator


def play(racer, moves):
    return asyncio.gather(*map(racer.play, moves))


def watched(spectator):
    sight = spectator.look().watched.get(0)
    return sight and tuple(sight.moves)


async def win_from(move, north, south, spectator):
    await play(north, WIN.moves[move:])
    await south.resign()
    first, second = await spectator.finished()
    assert (first["status"], first["moves"], second["status"]) == ("won", len(WIN.moves), "resigned")
    await spectator.until(lambda: watched(spectator) == WIN.moves)


async def readiness_becomes(server, status):
    async def reached():
        return (await server.get("/readyz")).status == status

    await wait_until(reached)


async def test_a_race_goes_on_after_a_kill_of_the_server_and_its_own_redis(start_server, set_timers):
    set_timers(ROUTINE_SCALE=0.2, RACE_LEASE_MS=2000, JOB_LEASE_MS=2000)
    server = await start_server()
    async with mid_race(server.url) as (north, south, spectator):
        starts = north.race["starts"]
        async with open_database(None, server.data_dir, attach=True) as private:
            os.kill((await private.redis.info())["process_id"], signal.SIGKILL)
        await server.restart()
        await win_from(10, north, south, spectator)
        assert north.look().taken_back == []
        assert north.race["starts"] == starts

    async def on_the_board():
        return (await server.get(f"/api/leaderboards/trigon?deal={WIN.deal}")).json()["entries"]

    assert [entry["name"] for entry in await wait_until(on_the_board)] == ["north"]


async def test_without_redis_a_player_and_a_club_outlive_a_kill_just_after_the_reply(start_server):
    server = await start_server(env=NO_REDIS)
    async with witness(server.url, "north") as north:
        made = await north.request("create_club", name="Night Owls", timezone="UTC", game="trigon")
        await server.restart()
    club = (await server.get(f"/api/clubs/{made['club']}", north.as_viewer)).json()
    assert club["name"] == "Night Owls"
    assert (await server.get(f"/api/players/{north.id}")).json()["name"] == "north"


@pytest.mark.parametrize("env", [NO_REDIS, {}], ids=["memory", "private Redis"])
async def test_moves_wait_while_the_disk_is_full_and_then_go_on(start_server, env):
    server = await start_server(env=env)
    async with mid_race(server.url) as (north, south, spectator):
        # At first there is room for the log, but not for the data. Then there is room for neither.
        for number, size in enumerate([min(data_size(server), 8000), 0], start=10):
            north.waits.clear()
            with files_limited(server, size):
                move = play(north, [WIN.moves[number]])
                await north.until(lambda: north.waits == [True])
                await readiness_becomes(server, 503)
                await wait_until(lambda: "the disk refused a write" in server.log)
                assert (await server.get("/healthz")).status == 200
                assert not move.done() and watched(spectator) == WIN.moves[:number]
            await move
            await readiness_becomes(server, 200)
        await server.restart()
        await win_from(12, north, south, spectator)
        assert north.look().taken_back == []
    assert "Traceback" not in server.log


async def test_moves_wait_while_redis_is_away_or_full_and_then_go_on(start_server, own_redis):
    server = await start_server(redis=own_redis.url)
    outages = [
        (own_redis.kill, own_redis.start),
        (
            lambda: own_redis.client.config_set("maxmemory", 1),
            lambda: own_redis.client.config_set("maxmemory", 0),
        ),
    ]
    async with mid_race(server.url) as (north, south, spectator):
        for number, (begin, end) in enumerate(outages, start=10):
            north.waits.clear()
            begin()
            move = play(north, [WIN.moves[number]])
            await north.until(lambda: north.waits == [True])
            await readiness_becomes(server, 503)
            assert (await server.get("/healthz")).status == 200
            assert not move.done() and watched(spectator) == WIN.moves[:number]
            end()
            await move
            assert north.waits == [True, False]
            await readiness_becomes(server, 200)
        await win_from(12, north, south, spectator)
    assert "Traceback" not in server.log


async def test_clients_send_again_what_a_log_that_went_backwards_has_lost(start_server, tmp_path):
    with RedisServer(tmp_path) as forgetful:
        server = await start_server(redis=forgetful.url)
        async with mid_race(server.url) as (north, south, spectator):
            forgetful.client.save()
            await play(north, WIN.moves[10:20])
            await play(south, ["D"])
            forgetful.restart()
            await win_from(20, north, south, spectator)
            assert north.look().taken_back == ["move 20 was acked, then the board had 10 moves"]
            assert spectator.look().watched[1].moves == ["D"]


async def test_a_node_that_is_told_to_stop_answers_what_it_has_read(start_server, own_redis):
    async with Proxy(own_redis.port) as to_redis:
        server = await start_server(redis=f"redis://127.0.0.1:{to_redis.port}")
        async with mid_race(server.url) as (north, south, spectator):
            own_redis.client.config_resetstat()
            to_redis.down.hold()
            move = play(north, [WIN.moves[10]])
            await wait_until(lambda: "cmdstat_xadd" in own_redis.client.info("commandstats"))
            server.process.terminate()
            await readiness_becomes(server, 503)
            assert not move.done()
            to_redis.down.release()
            assert await server.exited() == 0
            await move
            await server.start()
            await win_from(11, north, south, spectator)


async def test_a_race_begun_without_redis_is_finished_on_the_redis_that_appears(start_server):
    server = await start_server(env=NO_REDIS)
    async with mid_race(server.url) as (north, south, spectator):
        assert await server.stop() == 0
        server.env = {}
        await server.start()
        await win_from(10, north, south, spectator)
        assert north.look().taken_back == []
    assert "Data: memory" in server.log and "has taken over the data" in server.log
