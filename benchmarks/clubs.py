"""Shows how the cost of a club's page grows with the club's history.

    python -m benchmarks.clubs

Fills two private Redis servers with daily rounds through the product's own store, so that both clubs stand at
the end of a month of 30 rounds with a round open. Then it reads the two pages in turn. A page is read
as it usually is, and again just after a void, when its table has to be worked out afresh.
"""

import asyncio
import random
import statistics
import sys
import tempfile
import time
from contextlib import AsyncExitStack
from pathlib import Path

import click

from samedeal.features.admin import ExclusionStore
from samedeal.features.clubs.model import Attempt, Ending, Round
from samedeal.protocol.settings import Settings
from samedeal.storage.remote import connect
from tests.support.clubs import DAY, Club, at
from tests.support.moved_clock import RedisWithClock
from tests.support.site import Site

MOST_GROWTH = 1.5
NOW = at("2037-03-30T23:00")


async def club_with(stack: AsyncExitStack, rounds: int, members: int) -> tuple[Club, RedisWithClock]:
    redis = stack.enter_context(RedisWithClock(Path(stack.enter_context(tempfile.TemporaryDirectory())), NOW))
    database = await connect(redis.url)
    stack.push_async_callback(database.aclose)
    site, chance = Site(database), random.Random(1)
    store = site.services.clubs.round_store
    players = [await site.join(f"member {number}") for number in range(members)]
    club = await Club.of(site, *players)
    for number in range(rounds):
        closes = NOW - (rounds - 1 - number) * DAY
        attempts = tuple(
            Attempt(each.id, f"{number}-{each.id}", "won", 52, chance.randrange(60_000, 300_000), 120)
            for each in players
        )
        ending = Ending(f"round{number}", closes, "trigon", attempts)
        round = Round(ending.round, Settings(), closes - DAY, closes, club.id, locked=True, ending=ending)
        await store.create(round, 1)
        await store.close(round.id, time.strftime("%Y-%m", time.gmtime(closes / 1000)))
    await site.services.clubs.seasons.run_job(club.id)
    await club.open()
    assert (await club.get())["rounds"] == 30
    return club, redis


async def cpu_of_a_read(club: Club, redis: RedisWithClock, *, afresh: bool) -> float:
    """Milliseconds, in this process and in Redis."""

    def spent() -> float:
        stats = redis.client.info("cpu")
        return stats["used_cpu_sys"] + stats["used_cpu_user"]

    if afresh:
        await ExclusionStore(club.site.database).new_generation()
    in_redis, here = spent(), time.process_time()
    await club.site.fetch(f"clubs/{club.id}", club.organiser)
    return (time.process_time() - here + spent() - in_redis) * 1000


async def measure(sizes: tuple[int, int], members: int, reads: int) -> bool:
    async with AsyncExitStack() as stack:
        clubs, holds = [await club_with(stack, size, members) for size in sizes], True
        for afresh in (False, True):
            samples = [[await cpu_of_a_read(*club, afresh=afresh) for club in clubs] for _ in range(reads)]
            few, many = map(statistics.median, zip(*samples, strict=True))
            label = "After a void" if afresh else "As usual"
            click.echo(
                f"{label:12}  {few:6.2f} ms of CPU after {sizes[0]:,} rounds, "
                f"{many:6.2f} after {sizes[1]:,}: {many / few:.2f} times"
            )
            holds &= many / few <= MOST_GROWTH
        return holds


@click.command(help=__doc__)
@click.option("--rounds", default=3650, type=click.IntRange(30), show_default=True)
@click.option("--members", default=8, show_default=True)
@click.option("--reads", default=200, show_default=True)
def main(rounds: int, members: int, reads: int) -> None:
    sys.exit(0 if asyncio.run(measure((30, rounds), members, reads)) else 1)


if __name__ == "__main__":
    main()
