"""The last release, taken from this repository's history and really run, beside today's."""

import asyncio
import contextlib
import json
import os
import subprocess
import sys
import time
from pathlib import Path

import pytest

from samedeal.storage.backups import read_backup
from tests.storage.test_backup import samedeal
from tests.support.samples import shortest_win
from tests.support.server import Server
from tests.support.sockets import play_all, start_race
from tests.support.waiting import wait_until

RELEASE = "d818e91"
WIN = shortest_win()
BEGUN = 20

EVENING = """
import asyncio, json, sys, time
from samedeal import client

async def enter(racer, kind, **fields):
    await racer.join((await racer.request(kind, **fields))["code"])
    await racer.started()

async def move_and_resign(racer):
    await racer.play(racer.legal_moves()[0])
    await racer.resign()

async def outcomes(racer):
    return sorted((each["name"], each["status"], each["moves"]) for each in await racer.finished())

async def main(url, deal, *moves):
    async with client.connect(url, name="north") as north, client.connect(url, name="south") as south:
        await south.join(await north.create_room(game="trigon", seed=deal, countdown=0))
        for step in (client.Client.ready, client.Client.started):
            await asyncio.gather(step(north), step(south))
        await move_and_resign(south)
        for move in moves:
            await north.play(move)
        race = await outcomes(south)

        at_once = {"countdown": 0}
        club = (await north.request("create_club", name="Owls", timezone="UTC"))["club"]
        closes = int(time.time() + 3600) * 1000
        opened = await north.request("open_round", club=club, closes=closes, settings=at_once)
        await enter(north, "attempt", round=opened["round"])
        await move_and_resign(north)
        round = await outcomes(north)

        cup = (await north.request("create_tournament", name="Cup", settings=at_once))["tournament"]
        async with client.connect(url, name="east") as east, client.connect(url, name="west") as west:
            for racer in (north, south, east, west):
                await racer.request("enter_tournament", tournament=cup)
            await north.request("start_stage", tournament=cup)
            for racer in (north, south, east, west):
                await enter(racer, "heat", tournament=cup)
                await move_and_resign(racer)
            print(json.dumps([client.__file__, race, round, await outcomes(west)]))

asyncio.run(main(*sys.argv[1:]))
"""


@pytest.fixture(scope="module")
def released(tmp_path_factory):
    """The environment in which Python imports the release, with today's libraries."""
    folder = tmp_path_factory.mktemp("release")
    archive = subprocess.check_output(["git", "archive", RELEASE, "server"], cwd=Path(__file__).parents[1])
    subprocess.run(["tar", "-x", "-C", folder], input=archive, check=True)
    static = folder / "server" / "samedeal" / "static"
    static.mkdir()
    (static / "index.html").write_text("<!doctype html><title>The release</title>")
    return {"PYTHONPATH": str(folder / "server")}


async def run_released(env, *words):
    command = [sys.executable, *map(str, words)]
    return await asyncio.to_thread(
        subprocess.run, command, env=os.environ | env, capture_output=True, text=True, timeout=100
    )


async def attempt(member, round, *moves):
    code = (await member.request("attempt", round=round))["code"]
    await member.join(code)
    await member.started()
    await play_all(member, moves)
    return code


async def test_its_python_client_plays_a_race_a_round_and_a_heat(released, start_server):
    server = await start_server()
    ran = await run_released(released, "-c", EVENING, server.url, WIN.deal, *WIN.moves)
    assert ran.returncode == 0, ran.stderr
    source, race, round, heat = json.loads(ran.stdout)
    assert source.startswith(released["PYTHONPATH"])
    assert race == [["north", "won", len(WIN.moves)], ["south", "resigned", 1]]
    assert round == [["north", "resigned", 1]]
    assert heat == [[name, "resigned", 1] for name in ("east", "north", "south", "west")]


@pytest.mark.parametrize("machine", [{}, {"PATH": ""}], ids=["with Redis", "without"])
async def test_a_folder_that_it_left_in_mid_race_and_mid_round_plays_on_and_can_go_back(
    released, machine, player, tmp_path
):
    with contextlib.closing(Server(tmp_path, env=released | machine)) as server:
        await server.start()
        assert b"The release" in (await server.get("/")).body
        east, west = await player(server, "east"), await player(server, "west")
        member = await player(server, "member")
        club = await east.request("create_club", name="Owls", timezone="UTC")
        await member.request("join_club", invite=club["invite"])
        opening = {
            "club": club["club"],
            "closes": int(time.time() + 3600) * 1000,
            "settings": {"countdown": 0},
        }
        round = (await east.request("open_round", **opening))["round"]
        await attempt(east, round, "D")
        await east.resign()
        attempted = await attempt(member, round, "D", "D")
        code = await start_race(east, west, seed=WIN.deal)
        await play_all(east, WIN.moves[:BEGUN])
        race, left = east.room["race"]["id"], east.position()
        # That release keeps the last moves through a kill only with Redis.
        await (server.stop() if machine else server.kill())
        # Clients that stayed would send their moves again, and so hide a loss.
        server.port, server.url = (moved := Server(tmp_path)).port, moved.url

        server.env = machine
        await server.start()
        east, west = await player(server, token=east.token), await player(server, token=west.token)
        for racer in (east, west):
            await racer.join(code)
            await racer.started()
        assert east.position() == left
        await west.resign()
        await play_all(east, WIN.moves[BEGUN:])
        assert [racer["name"] for racer in await east.finished()] == ["east", "west"]

        async def replayed():
            return (await server.get(f"/api/races/{race}")).json().get("racers")

        assert [move for _, move, _ in (await wait_until(replayed))[0]["steps"]] == list(WIN.moves)

        member = await player(server, token=member.token)
        assert await attempt(member, round, "D") == attempted
        await member.resign()

        async def standings_once_closed():
            page = (
                await server.get(f"/api/rounds/{round}", {"Authorization": f"Bearer {east.token}"})
            ).json()
            return page["closed"] and {row["name"]: row["moves"] for row in page["standings"]}

        assert await wait_until(standings_once_closed) == {"east": 1, "member": 3}
        await server.stop()
        assert "Traceback" not in server.log

    data = ("--data-dir", server.data_dir)
    refused = await run_released(released | machine, "-m", "samedeal", "serve", "--port", server.port, *data)
    assert "Upgrade Same Deal" in refused.stderr
    [backup] = (server.data_dir / "backups").glob("before-format-*")
    restored = await run_released(released | machine, "-m", "samedeal", "restore", backup, "--force", *data)
    assert restored.returncode == 0, restored.stderr
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PATH", (os.environ | machine)["PATH"])
        assert (await samedeal("backup", tmp_path / "again.backup", *data)).exit_code == 0
    assert lasting(tmp_path / "again.backup") == lasting(backup)


def lasting(backup):
    return [key for key in read_backup(backup) if key.ttl is None]
