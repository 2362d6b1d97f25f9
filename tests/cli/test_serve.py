"""`samedeal serve` and `samedeal bot` as people run them."""

import asyncio
import contextlib
import re
import socket
import sys
from types import SimpleNamespace

import psutil
import pytest

from samedeal.cli.serve import owner_links, serve
from samedeal.errors import SameDealError
from samedeal.transport.listening import listen
from samedeal.transport.options import Options
from tests.support.server import Server
from tests.support.web import free_port


async def failure(tmp_path, *options, port=None, **settings):
    with contextlib.closing(Server(tmp_path, *options, **settings)) as server:
        server.port = port or server.port
        server.launch()
        assert await server.exited() == 2
        return server.log.splitlines()


async def test_a_taken_port_is_one_clear_line(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        (line,) = await failure(tmp_path, port=port)
    assert f"Port {port} is taken" in line


async def test_an_unreachable_redis_is_one_clear_line(tmp_path):
    (line,) = await failure(tmp_path, redis=f"redis://:secret@127.0.0.1:{free_port()}")
    assert "Redis" in line
    assert "secret" not in line


async def test_a_data_directory_in_use_is_one_clear_line(tmp_path, server):
    (line,) = await failure(tmp_path, data_dir=server.data_dir)
    assert str(server.data_dir) in line


def test_several_workers_are_refused_on_windows(monkeypatch):
    monkeypatch.setattr("samedeal.cli.serve.sys", SimpleNamespace(platform="win32"))
    with pytest.raises(SameDealError, match="--workers does not work on Windows"):
        serve(["--workers", "2"], standalone_mode=False)


def test_lan_listens_on_one_port_for_each_family_that_the_machine_has():
    with contextlib.ExitStack() as stack:
        addresses = [stack.enter_context(listener).getsockname()[:2] for listener in listen(None, 0)]
    hosts = ["0.0.0.0", "::"] if socket.has_dualstack_ipv6() else ["0.0.0.0"]
    assert addresses == [(host, addresses[0][1]) for host in hosts]


@pytest.mark.parametrize(
    ("lan", "public_url", "origins"),
    [
        (False, None, ["http://127.0.0.1:1"]),
        (True, None, ["http://127.0.0.1:1", "http://192.168.0.2:1"]),
        (True, "https://cards.example", ["https://cards.example"]),
    ],
)
def test_the_link_for_the_owner_has_an_address_that_their_phone_can_reach(lan, public_url, origins):
    options = Options(lan_url="http://192.168.0.2:1", public_url=public_url)
    text = owner_links("secret", "http://127.0.0.1:1", options, lan=lan)
    assert re.findall(r"(\S+)/admin#claim=secret", text) == origins


async def test_it_listens_on_loopback_unless_asked(server):
    listening = [c.laddr.ip for c in psutil.Process(server.pid).net_connections() if c.status == "LISTEN"]
    assert listening == ["127.0.0.1"]
    assert "--lan" in server.log
    assert (await server.get("/api/server")).json() == {"url": None}


@pytest.mark.parametrize("game", ["trigon", "thoughtful"])
async def test_the_bot_command_joins_by_link_and_races(server, player, game):
    north = await player(server, "north")
    code = await north.create_room(game=game, seed="1", countdown=0)
    options = ["--speed", "instant", "--races", "1"]
    bot = await asyncio.create_subprocess_exec(
        sys.executable,
        "-m",
        "samedeal",
        "bot",
        f"{server.url}/r/{code}",
        *options,
        stdout=asyncio.subprocess.PIPE,
    )
    try:
        await north.until(lambda: len(north.room["members"]) == 2)
        await north.ready()
        await north.started()
        await north.resign()
        leader, _ = await north.finished()
        assert (leader["kind"], leader["best"] > 0) == ("bot", True)
        assert b"place 1" in (await bot.communicate())[0]
    finally:
        if bot.returncode is None:
            bot.kill()
