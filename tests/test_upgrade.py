"""The first release, taken from this repository's history and really run, beside today's."""

import asyncio
import contextlib
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from samedeal.storage.backups import read_backup
from tests.storage.test_backup import samedeal
from tests.support.samples import shortest_win
from tests.support.server import Server
from tests.support.sockets import play_all, start_race
from tests.support.waiting import wait_until

RELEASE = "339a233"
WIN = shortest_win()
BEGUN = 20

RACE = """
import asyncio, json, sys
from samedeal import client

async def main(url, deal, *moves):
    async with client.connect(url, name="north") as north, client.connect(url, name="south") as south:
        await south.join(await north.create_room(game="trigon", seed=deal, countdown=0))
        for step in (client.Client.ready, client.Client.started):
            await asyncio.gather(step(north), step(south))
        await south.play(south.legal_moves()[0])
        await south.resign()
        for move in moves:
            await north.play(move)
        places = [(racer["name"], racer["status"]) for racer in await south.finished()]
        print(json.dumps([client.__file__, places]))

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


async def test_its_python_client_plays_a_race_against_this_server(released, start_server):
    server = await start_server()
    ran = await run_released(released, "-c", RACE, server.url, WIN.deal, *WIN.moves)
    assert ran.returncode == 0, ran.stderr
    source, places = json.loads(ran.stdout)
    assert source.startswith(released["PYTHONPATH"])
    assert places == [["north", "won"], ["south", "resigned"]]


@pytest.mark.parametrize("machine", [{}, {"PATH": ""}], ids=["with Redis", "without"])
async def test_a_folder_that_it_left_in_mid_race_plays_on_and_can_go_back(
    released, machine, player, tmp_path
):
    with contextlib.closing(Server(tmp_path, env=released | machine)) as server:
        await server.start()
        assert b"The release" in (await server.get("/")).body
        east, west = await player(server, "east"), await player(server, "west")
        code = await start_race(east, west, seed=WIN.deal)
        await play_all(east, WIN.moves[:BEGUN])
        race, left = east.room["race"]["id"], east.position()
        # Only Redis promises to have the last moves after a kill.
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
