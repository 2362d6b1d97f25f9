import asyncio
import json
import subprocess
import sys

import psutil
import pytest

from tests.support.waiting import wait_until
from tests.support.web import free_port

SMALL = ["--rooms", "2", "--racers", "2", "--spectators", "1", "--played", "3", "--seconds", "0.5"]


async def bench(*arguments):
    command = [sys.executable, "-m", "samedeal", "bench", *arguments]
    return await asyncio.to_thread(subprocess.run, command, capture_output=True, text=True)


async def test_it_measures_a_server_of_its_own_whatever_the_settings_say(monkeypatch):
    monkeypatch.setenv("SAMEDEAL_REDIS", f"redis://127.0.0.1:{free_port()}")
    result = await bench(*SMALL, "--rate", "0", "--idle", "3", "--json")
    assert (result.returncode, result.stderr) == (0, "")
    figures = json.loads(result.stdout)
    assert figures["connections"] == 2 * 3 + 3
    assert figures["moves"] >= 4
    assert None not in figures.values()


async def test_it_measures_a_given_server(server):
    result = await bench(*SMALL, "--rate", "10", "--url", f"127.0.0.1:{server.port}/")
    labels = [line[:20].strip() for line in result.stdout.splitlines()]
    assert labels[:5] == ["Connections", "Moves", "Ack", "Diff to rivals", "Diff to spectators"], (
        result.stderr
    )
    assert "Redis CPU" not in labels


async def test_a_refused_move_ends_the_run_with_the_reason(start_server):
    server = await start_server(moves_per_game=2)
    result = await bench(*SMALL, "--url", server.url)
    assert (result.returncode, result.stdout) == (2, "")
    assert result.stderr.startswith("Error: The server said:")


async def test_sigterm_stops_its_server_too():
    command = [sys.executable, "-m", "samedeal", "bench", *SMALL, "--seconds", "60"]
    with psutil.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        (server,) = await wait_until(process.children)
        await wait_until(server.children, what="its Redis")
        process.terminate()
        _, error = await asyncio.to_thread(process.communicate)
    assert (error.strip(), server.is_running()) == ("Aborted!", False)


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        ("--url http://127.0.0.1:PORT", "Cannot connect to 127.0.0.1"),
        ("--url redis://127.0.0.1:PORT", "is not a server's address"),
        ("--url 127.0.0.1:port", "is not a server's address"),
        ("--rooms 0", "nothing to measure"),
    ],
)
async def test_bad_input_gets_one_line(arguments, reason):
    result = await bench(*arguments.replace("PORT", str(free_port())).split())
    (line,) = result.stderr.splitlines()
    assert result.returncode == 2
    assert reason in line
