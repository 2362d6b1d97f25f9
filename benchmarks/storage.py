"""Bytes that a race takes in Redis and in a backup, and how long a large backup holds Redis.

python -m benchmarks.storage
"""

import asyncio
import contextlib
import tempfile
from collections import Counter
from pathlib import Path
from random import Random

import msgspec

from samedeal.storage.backups import write_backup
from samedeal.storage.remote import connect
from samedeal.storage.restoring import write_keys
from samedeal.storage.snapshot import take_snapshot
from tests.faults.parties import Party
from tests.support.redis import RedisServer
from tests.support.server import Server
from tests.support.waiting import wait_until

RACES = 50
LARGE = 50_000
FAMILIES = {b"archive": "archive", b"{ledger}": "results and boards", b"room": "room log"}


async def race(database, url):
    """Gives the numbers of races and of moves."""
    async with contextlib.AsyncExitStack() as stack, asyncio.TaskGroup() as playing:
        crowd = [
            await stack.enter_async_context(Party(database, Random(n), 0).connected(url)) for n in range(10)
        ]
        for party in crowd:
            playing.create_task(party.play())
        await wait_until(lambda: sum(len(party.races) for party in crowd) >= RACES, seconds=1800)
        for party in crowd:
            party.closing = True
    return sum(len(party.races) for party in crowd), sum(r.acks for party in crowd for r in party.racers)


async def main(folder, redis):
    database = await connect(redis.url)
    with contextlib.closing(Server(folder, redis=redis.url, messages_per_second=10_000)) as server:
        races, moves = await race(database, (await server.start()).url)
    print(f"{races} races of 3 racers, {moves / races:.0f} moves a race")

    keys = [key for key in await take_snapshot(database) if key.name.split(b":")[1] in FAMILIES]
    sizes = Counter()
    for key in keys:
        sizes[FAMILIES[key.name.split(b":")[1]]] += redis.client.memory_usage(key.name, samples=0)
    lasting = [key for key in keys if not key.name.startswith(b"samedeal:room:")]
    write_backup(folder / "backup", lasting, overwrite=False)
    sizes["backup, without room logs"] = (folder / "backup").stat().st_size
    for family, size in sizes.items():
        print(f"{family:28}{size / races:8,.0f} bytes a race")

    for copy in range(LARGE // races):
        await write_keys(
            database, [msgspec.structs.replace(key, name=b"%b:%d" % (key.name, copy)) for key in lasting]
        )
    redis.client.slowlog_reset()
    await take_snapshot(database)
    held = max(entry["duration"] for entry in redis.client.slowlog_get(128)) / 1e6
    memory = redis.client.info()["used_memory_human"]
    print(f"Copied to {LARGE:,} races ({memory}), a backup held Redis {held:.1f} s")
    await database.aclose()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, RedisServer(folder) as redis:
        asyncio.run(main(Path(folder), redis))
