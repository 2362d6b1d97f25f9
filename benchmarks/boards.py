"""Shows how the cost of reading a leaderboard grows with the number of results.

    python -m benchmarks.boards

Fills two private Redis servers through the product's own append and projection, then reads from them in turn.
Every result is in one game, and there is a player for every ten results, so the boards grow with the results.
"""

import asyncio
import itertools
import random
import statistics
import sys
import tempfile
import time
from contextlib import AsyncExitStack
from pathlib import Path

import click

from samedeal.features.accounts import PlayerStore
from samedeal.protocol.occasions import OpenRoom
from samedeal.protocol.settings import Settings
from samedeal.race.results import Outcome, Result
from samedeal.rules.deals import LAST_DEAL
from samedeal.runtime.results import ResultStore
from samedeal.runtime.workers import Workers
from samedeal.solver.difficulty import DIFFICULTIES
from samedeal.storage.remote import connect
from tests.support.redis import RedisServer
from tests.support.site import Site

MOST_GROWTH = 2.0
ROUNDS, READS_A_ROUND = 15, 40
AT_ONCE = 25
YEAR_MS = 365 * 86_400_000

READS = {
    "first page": lambda player, page: {},
    "any page": lambda player, page: {"page": page},
    "my rank": lambda player, page: {"player": player, "size": "1"},
    "wins, any page and my rank": lambda player, page: {"board": "wins", "page": page, "player": player},
    "rating, any page and my rank": lambda player, page: {"board": "rating", "page": page, "player": player},
}


class History:
    """A year of `size` made-up results."""

    def __init__(self, size, database):
        self.size, self.database = size, database
        self.chance = random.Random(size)
        self.players = []

    async def append(self):
        players, results = PlayerStore(self.database), ResultStore(self.database)
        for number in range(self.size // 10):
            self.players.append((await players.register(f"racer {number}", False))[0].id)
        now = await self.database.now()
        made = (self.result(n, now - YEAR_MS * (self.size - n) // self.size) for n in range(self.size))
        while some := list(itertools.islice(made, AT_ONCE)):
            await asyncio.gather(*map(results.append, some))

    def result(self, number, at):
        """A race of one or two people, each of whom wins two times in three."""
        chance = self.chance
        outcomes = []
        for seat, player in enumerate(chance.sample(self.players, chance.choice((1, 1, 2)))):
            status, best = chance.choice((("won", 52), ("won", 52), ("resigned", 9)))
            ms = chance.randrange(60_000, 900_000)
            outcomes.append(
                Outcome(seat, player, None, "person", False, status, seat + 1, best, ms, 150, 120)
            )
        settings = Settings(difficulty=chance.choice(DIFFICULTIES), undo=chance.random() < 0.9)
        deal = str(chance.randrange(1, LAST_DEAL))
        return Result(f"{number:012}", at, "sealed", OpenRoom(), deal, settings, tuple(outcomes))


class Filled(History):
    """A Redis that holds such a year, and its boards."""

    def __init__(self, size, server, database, workers):
        super().__init__(size, database)
        self.server, self.site = server, Site(database, workers)

    async def fill(self):
        await self.append()
        started = self.cpu_seconds()
        await self.site.settle()
        ours, redis = (
            (after - before) / self.size * 1e6
            for before, after in zip(started, self.cpu_seconds(), strict=True)
        )
        memory = self.server.client.info("memory")["used_memory"] / self.size
        total = (await self.read({}))["total"]
        click.echo(
            f"{self.size:,} results, {total:,} players on the board. A result takes {memory:,.0f} bytes, "
            f"and {ours:.0f} µs of CPU here and {redis:.0f} µs in Redis to project."
        )

    def cpu_seconds(self):
        info = self.server.client.info("cpu")
        return time.process_time(), info["used_cpu_user"] + info["used_cpu_sys"]

    async def read(self, query):
        return await self.site.get("leaderboards/trigon", **query)

    async def cost(self, make_query):
        """Microseconds of CPU for one read: all of it, and Redis's part."""
        full_pages = (await self.read(make_query("", "1")))["total"] // 25
        pages = [str(self.chance.randint(1, full_pages)) for _ in range(READS_A_ROUND)]
        queries = [make_query(self.chance.choice(self.players), page) for page in pages]
        before = self.cpu_seconds()
        for query in queries:
            assert (await self.read(query))["entries"]
        ours, redis = (now - then for then, now in zip(before, self.cpu_seconds(), strict=True))
        return (ours + redis) / READS_A_ROUND * 1e6, redis / READS_A_ROUND * 1e6


async def compare(sizes):
    async with AsyncExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        workers = await stack.enter_async_context(Workers(1))
        sites = []
        for number, size in enumerate(sizes):
            server = stack.enter_context(RedisServer(folder / str(number)))
            database = await connect(server.url)
            stack.push_async_callback(database.aclose)
            sites.append(Filled(size, server, database, workers))
            await sites[-1].fill()

        click.echo(f"\n{'µs of CPU a read (in Redis)':30}{sizes[0]:>14,}{sizes[1]:>14,}  ratio")
        ratios = []
        for name, make_query in READS.items():
            rounds = [[await site.cost(make_query) for site in sites] for _ in range(ROUNDS)]
            small, large = (
                [statistics.median(part) for part in zip(*costs, strict=True)]
                for costs in zip(*rounds, strict=True)
            )
            ratios.append(large[0] / small[0])
            cells = "".join(f"{f'{whole:.0f} ({redis:.0f})':>14}" for whole, redis in (small, large))
            click.echo(f"{name:30}{cells}  {ratios[-1]:.2f} ({large[1] / small[1]:.2f})")
        return max(ratios)


@click.command(help=__doc__)
@click.option("--results", default=1_000_000, type=click.IntRange(10_000), help="To compare with 10,000.")
def main(results):
    if asyncio.run(compare((10_000, results))) > MOST_GROWTH:
        sys.exit(f"A read costs more than {MOST_GROWTH:g} times as much.")


if __name__ == "__main__":
    main()
