"""Times `scripts/run` from a fresh clone to a ready server, against release 1.1.

    python -m benchmarks.first_start

It clones this repository's last commit and release 1.1 in turn. Each run gets empty caches for pip and npm,
so it downloads everything. It then times the first race on a sealed deal, which needs the solver.
"""

import asyncio
import contextlib
import os
import socket
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

import click
import psutil

from samedeal.bench.meters import fetch

ROOT = Path(__file__).parents[1]
RELEASE = "d818e91"
MOST_RATIO = 0.4
LONGEST_S = 1800

# Each side races with its own client.
RACE = """
import asyncio, sys
from samedeal.client import connect

async def race():
    async with connect(sys.argv[1], name="north") as north:
        await north.create_room(countdown=0)
        await north.ready()
        await north.started()

asyncio.run(race())
"""


class Start(NamedTuple):
    seconds: float
    cpu_seconds: float
    """Of the set-up and the server, until the server is ready."""
    first_race_seconds: float


async def is_ready(url: str) -> bool:
    with contextlib.suppress(OSError):
        return bool(await fetch(f"{url}/readyz"))
    return False


def first_start(commit: str, folder: Path) -> Start:
    clone, log = folder / "clone", folder / "log"
    subprocess.run(["git", "clone", "--quiet", "--no-checkout", ROOT, clone], check=True)
    subprocess.run(["git", "checkout", "--quiet", "--detach", commit], cwd=clone, check=True)
    with socket.create_server(("127.0.0.1", 0)) as listener:
        port = listener.getsockname()[1]
    url = f"http://127.0.0.1:{port}"
    env = {name: value for name, value in os.environ.items() if not name.startswith("SAMEDEAL_")}
    env |= {"PIP_CACHE_DIR": str(folder / "pip"), "npm_config_cache": str(folder / "npm")}
    command = [clone / "scripts/run", "--port", str(port), "--data-dir", folder / "data"]
    began = time.monotonic()
    with log.open("w") as output:
        server = subprocess.Popen(command, env=env, stdin=subprocess.DEVNULL, stdout=output, stderr=output)
    try:
        while not asyncio.run(is_ready(url)):
            if server.poll() is not None or time.monotonic() > began + LONGEST_S:
                sys.exit(f"{commit} did not start:\n{log.read_text()}")
            time.sleep(0.1)
        ready, cpu = time.monotonic(), sum(psutil.Process(server.pid).cpu_times()[:4])
        subprocess.run([clone / ".venv/bin/python", "-c", RACE, url], check=True, timeout=LONGEST_S)
        return Start(ready - began, cpu, time.monotonic() - ready)
    finally:
        server.terminate()
        server.wait()
        click.echo(log.read_text(), err=True)


@click.command()
@click.option("--repeats", default=5, help="How many times to start each side.")
def main(repeats: int) -> None:
    present = subprocess.check_output(["git", "rev-parse", "HEAD"], cwd=ROOT, text=True).strip()
    starts: dict[str, list[Start]] = {present: [], RELEASE: []}
    for _ in range(repeats):
        for commit, found in starts.items():
            with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
                found.append(first_start(commit, Path(folder)))
    click.echo("| | To a ready server, s | CPU until then, s | Then to a sealed race, s |\n|---|---|---|---|")
    for name, found in zip(("Now", "Release 1.1"), starts.values(), strict=True):
        medians = (f"{statistics.median(each):.1f}" for each in zip(*found, strict=True))
        click.echo(f"| {name} | {' | '.join(medians)} |")
    ratio = statistics.median(now.seconds / then.seconds for now, then in zip(*starts.values(), strict=True))
    click.echo(f"A first start takes {ratio:.2f} of release 1.1's time. The target is at most {MOST_RATIO}.")
    sys.exit(ratio > MOST_RATIO)


if __name__ == "__main__":
    main()
