"""Measures what a server costs while nobody is using it.

    python -m benchmarks.idle

Starts a server with a private Redis and another without Redis, with the default settings. A player makes a
room on each and leaves. Once the sealed deals have been prepared, it counts the bytes that all of a server's
processes write to disk, the CPU that they use, and how often they wake. It needs Linux.
"""

import asyncio
import os
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

import click
import psutil

from samedeal.bench.hosting import hosted
from samedeal.client import connect

MOST_CPU_MS = 3
QUIET_S = 15


class Usage(NamedTuple):
    written: int
    cpu_ns: int
    wakes: int


def usage(processes: list[psutil.Process]) -> Usage:
    """`schedstat` counts nanoseconds, where the usual CPU times count ticks of 10 ms."""
    threads = [
        stat.read_text().split()
        for each in processes
        for stat in Path(f"/proc/{each.pid}").glob("task/*/schedstat")
    ]
    written = sum(each.io_counters().write_bytes for each in processes)
    return Usage(written, sum(int(ns) for ns, _, _ in threads), sum(int(runs) for _, _, runs in threads))


def processes_using(folder: str) -> list[psutil.Process]:
    [server] = (each for each in psutil.Process().children() if folder in each.cmdline())
    return [server, *server.children(recursive=True)]


async def measure(store: str, path: str, seconds: int) -> bool:
    env = {name: value for name, value in os.environ.items() if not name.startswith("SAMEDEAL_")}
    # Not in /tmp, which may be in memory, where writes are not counted.
    with tempfile.TemporaryDirectory(dir=Path(__file__).parents[1] / "build") as folder:
        command = [sys.executable, "-m", "samedeal", "serve", "--data-dir", folder, "--port"]
        async with hosted(command, "/readyz", env | {"PATH": path}) as server:
            async with connect(server.url, name="north") as north:
                await north.create_room()
            while True:  # Until the solver has rested for a while.
                solvers = [each for each in processes_using(folder)[1:] if each.name().startswith("python")]
                before = usage(solvers)
                await asyncio.sleep(QUIET_S)
                if usage(solvers) == before:
                    break
            processes = processes_using(folder)
            before, began = usage(processes), time.monotonic()
            await asyncio.sleep(seconds)
            written, cpu_ns, wakes = (new - old for new, old in zip(usage(processes), before, strict=True))
            lasted = time.monotonic() - began
    cpu_ms = cpu_ns / 1e6 / lasted
    click.echo(f"| {store} | {len(processes)} | {written:,} | {cpu_ms:.2f} | {wakes / lasted:.0f} |")
    return written == 0 and cpu_ms <= MOST_CPU_MS


@click.command()
@click.option("--seconds", default=120, help="How long to measure each server.")
def main(seconds: int) -> None:
    async def both() -> list[bool]:
        stores = {"Private Redis": os.environ["PATH"], "Memory": ""}
        return await asyncio.gather(*(measure(store, path, seconds) for store, path in stores.items()))

    click.echo(
        "| Store | Processes | Bytes written | CPU, ms a second | Wake-ups a second |\n|---|---|---|---|---|"
    )
    if not all(asyncio.run(both())):
        sys.exit(f"The target is no bytes written, and at most {MOST_CPU_MS} ms of CPU a second.")


if __name__ == "__main__":
    main()
