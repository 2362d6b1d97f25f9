"""What storage costs as the data grows.

python -m benchmarks.storage sizes     bytes a race, and how long a backup of many races holds Redis
python -m benchmarks.storage backup    acks while 200,000 logged moves are backed up
python -m benchmarks.storage memory    a move without Redis, early and late in a room's life
"""

import asyncio
import contextlib
import sys
import tempfile
import time
from collections import Counter
from datetime import UTC, datetime
from pathlib import Path
from random import Random

import msgspec
import psutil

from samedeal import client
from samedeal.storage.backups import make_backup, write_backup
from samedeal.storage.remote import connect
from samedeal.storage.snapshot import Stream, take_snapshot, write_keys
from tests.faults.parties import Party
from tests.support.redis import RedisServer
from tests.support.server import Server
from tests.support.sockets import play_all, start_race
from tests.support.waiting import wait_until

RACES = 50
LARGE = 50_000
LOGGED = 200_000
UNLIMITED = {"messages_per_second": 100_000, "moves_per_game": 100_000}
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


async def sizes(folder, redis):
    database = await connect(redis.url)
    with contextlib.closing(Server(folder, redis=redis.url, messages_per_second=10_000)) as server:
        races, moves = await race(database, (await server.start()).url)
    print(f"{races} races of 3 racers, {moves / races:.0f} moves a race")

    keys = [key for key in await take_snapshot(database) if key.name.split(b":")[1] in FAMILIES]
    taken = Counter()
    for key in keys:
        taken[FAMILIES[key.name.split(b":")[1]]] += redis.client.memory_usage(key.name, samples=0)
    lasting = [key for key in keys if not key.name.startswith(b"samedeal:room:")]
    write_backup(folder / "backup", lasting, overwrite=False)
    taken["backup, without room logs"] = (folder / "backup").stat().st_size
    for family, size in taken.items():
        print(f"{family:28}{size / races:8,.0f} bytes a race")

    for copy in range(LARGE // races):
        await write_keys(
            database, [msgspec.structs.replace(key, name=b"%b:%d" % (key.name, copy)) for key in lasting]
        )
    redis.client.config_set("slowlog-log-slower-than", 1000, "slowlog-max-len", 10_000)
    redis.client.slowlog_reset()
    await take_snapshot(database)
    memory = redis.client.info()["used_memory_human"]
    print(
        f"Copied to {LARGE:,} races ({memory}, {redis.client.dbsize():,} keys): "
        f"a snapshot's longest command took {longest_command(redis) * 1000:.0f} ms"
    )
    await database.aclose()


def longest_command(redis):
    return max((entry["duration"] for entry in redis.client.slowlog_get(10_000)), default=0) / 1e6


async def slowest_ack(racer, during):
    """Draws a hundred times a second until `during` is done."""
    work, slowest = asyncio.ensure_future(during), 0
    while not work.done():
        began = time.perf_counter()
        await racer.play("D")
        slowest = max(slowest, time.perf_counter() - began)
        await asyncio.sleep(0.01)
    await work
    return slowest


async def backup(folder, redis):
    redis.client.config_set("slowlog-log-slower-than", 200, "slowlog-max-len", 10_000)
    database = await connect(redis.url)
    with contextlib.closing(Server(folder, redis=redis.url, **UNLIMITED)) as server:
        async with client.connect((await server.start()).url, name="north") as racer:
            await start_race(racer)
            await racer.play("D")
            [log] = [key for key in await take_snapshot(database) if key.name.endswith(b":log")]
            for rooms in (400, 1):
                names = [b"samedeal:room:{%d}:log" % room for room in range(rooms)]
                entries = [(b"%d-%d" % (n, n), log.entries[-1][1]) for n in range(1, LOGGED // rooms + 1)]
                await write_keys(database, [Stream(name, None, entries, entries[-1][0]) for name in names])
                redis.client.slowlog_reset()
                quiet = await slowest_ack(racer, asyncio.sleep(3))
                slowest = await slowest_ack(racer, make_backup(database, folder, datetime.now(UTC)))
                print(
                    f"{LOGGED:,} moves in {rooms} rooms: the slowest ack took {slowest * 1000:.0f} ms "
                    f"({quiet * 1000:.0f} ms with no backup), and Redis's longest command "
                    f"{longest_command(redis) * 1000:.1f} ms"
                )
                await database.redis.delete(*names)
    await database.aclose()


async def memory(folder, _):
    with contextlib.closing(Server(folder, env={"PATH": ""}, **UNLIMITED)) as server:
        async with client.connect((await server.start()).url, name="north") as racer:
            await start_race(racer)
            process, played = psutil.Process(server.pid), 0
            for history in (100, 18_000):
                for _ in range((history - played) // 100):
                    await play_all(racer, ["D"] * 100)
                played = history
                await asyncio.sleep(2)
                cpu, began = sum(process.cpu_times()[:2]), time.perf_counter()
                # Each move has a save to itself, as at a person's pace.
                for _ in range(100):
                    await racer.play("D")
                ack = (time.perf_counter() - began) * 1000 / 100
                cpu = (sum(process.cpu_times()[:2]) - cpu) * 1000 / 100
                print(f"After {history:6,} moves: {cpu:.0f} ms CPU a move, acked in {ack:.0f} ms")


if __name__ == "__main__":
    measure = {each.__name__: each for each in (sizes, backup, memory)}.get("".join(sys.argv[1:]))
    if measure is None:
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as folder, RedisServer(folder) as redis:
        asyncio.run(measure(Path(folder), redis))
