"""What it costs a server when a crowd opens the same long replay at once."""

import asyncio
import contextlib
import sys
import tempfile
import time
from pathlib import Path

import click
import psutil

from samedeal.storage.opening import open_database
from tests.support.races import Run
from tests.support.server import Server
from tests.support.site import Site

READERS, RACERS, MOVES = 100, 16, 500
MOST_MB, MOST_SECONDS = 50, 0.5


async def measure(folder):
    with contextlib.closing(Server(folder)) as server:
        await server.start()
        async with open_database(None, server.data_dir, attach=True) as database:
            site = Site(database)
            runs = [Run(await site.join(f"racer {n}"), 600_000 + n, ("D",) * MOVES) for n in range(RACERS)]
            race = await site.race(*runs)
        process = psutil.Process(server.pid)
        level, cpu, began = process.memory_info().rss, sum(process.cpu_times()[:2]), time.monotonic()
        reading = asyncio.gather(*(read(server.port, f"/api/races/{race.id}") for _ in range(READERS)))
        peak = level
        while not reading.done():
            await asyncio.wait([reading], timeout=0.01)
            peak = max(peak, process.memory_info().rss)
        assert all(reply.startswith(b"HTTP/1.1 200") for reply in reading.result())
        return (peak - level) / 1e6, time.monotonic() - began, sum(process.cpu_times()[:2]) - cpu


async def read(port, path):
    reader, writer = await asyncio.open_connection("127.0.0.1", port)
    with contextlib.closing(writer):
        writer.write(
            f"GET {path} HTTP/1.1\r\nHost: h\r\nAccept-Encoding: gzip\r\nConnection: close\r\n\r\n".encode()
        )
        return await reader.read()


@click.command(help=__doc__)
def main():
    with tempfile.TemporaryDirectory() as folder:
        megabytes, seconds, cpu = asyncio.run(measure(Path(folder)))
    click.echo(f"{READERS} readers: {megabytes:.0f} MB, {seconds:.2f} s, {cpu:.2f} s of CPU")
    sys.exit(megabytes >= MOST_MB or seconds >= MOST_SECONDS)


if __name__ == "__main__":
    main()
