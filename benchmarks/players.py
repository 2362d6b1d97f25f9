"""Shows what a player's page and a club's leaderboard cost after years of play.

    python -m benchmarks.players

Each day, every member of a club of eight plays its round and the daily deal, and all race once in its room.
"""

import asyncio
import random
import statistics
import tempfile
import time
from datetime import date, timedelta
from pathlib import Path

from samedeal.protocol.occasions import ClubRoom, DailyAttempt, RoundAttempt
from samedeal.protocol.settings import Settings
from samedeal.race.days import DAY_MS
from samedeal.race.results import Outcome, Result
from samedeal.storage.remote import connect
from tests.support.clubs import Club
from tests.support.redis import RedisServer
from tests.support.site import Site

MEMBERS, READS = 8, 200
DAYS = 30, 5 * 365


def results_of(day, club, members, chance):
    def result(name, occasion, players):
        times = sorted(chance.randrange(60_000, 600_000) for _ in players)
        outcomes = tuple(
            Outcome(seat, player.id, None, "person", False, status, seat + 1, 52, ms, 130, 100)
            for seat, (player, ms) in enumerate(zip(players, times, strict=True))
            for status in chance.choices(("won", "resigned"), (4, 1))
        )
        return Result(f"{day}-{name}", day * DAY_MS, "sealed", occasion, "1", Settings(), outcomes)

    daily = DailyAttempt(str(date(1970, 1, 1) + timedelta(day)), (day + 1) * DAY_MS)
    yield result("room", ClubRoom(club), chance.sample(members, len(members)))
    for member in members:
        yield result(f"round-{member.id}", RoundAttempt(str(day), club), [member])
        yield result(f"daily-{member.id}", daily, [member])


async def milliseconds(site, path, viewer, **query):
    """The median CPU time of this process and Redis together."""

    async def cpu():
        used = await site.database.redis.info("cpu")
        return time.process_time() + used["used_cpu_sys"] + used["used_cpu_user"]

    rounds = []
    for _ in range(READS // 20):
        before = await cpu()
        for _ in range(20):
            await site.fetch(path, viewer, **query)
        rounds.append((await cpu() - before) / 20 * 1000)
    return statistics.median(rounds)


async def measure(database):
    site, chance, played = Site(database), random.Random(1), 0
    members = [await site.join(f"member {number}") for number in range(MEMBERS)]
    club, me = await Club.of(site, *members), members[0]
    print("| Days | Games each | The page | Its times | The club's leaderboard |\n|---|---|---|---|---|")
    for days in DAYS:
        for day in range(played, days):
            results = results_of(day, club.id, members, chance)
            await asyncio.gather(*map(site.context.node.results.append, results))
        played = days
        await site.settle()
        costs = (
            await milliseconds(site, f"players/{me.id}", me),
            await milliseconds(site, f"players/{me.id}/times/trigon", me, of="all"),
            await milliseconds(site, f"clubs/{club.id}/leaderboard", me, game="trigon"),
        )
        games = (await site.get(f"players/{me.id}", me))["games"]["trigon"]["played"]
        print(f"| {days:,} | {games:,} |", " | ".join(f"{cost:.1f} ms" for cost in costs), "|")


async def main():
    with tempfile.TemporaryDirectory() as folder, RedisServer(Path(folder)) as redis:
        database = await connect(redis.url)
        try:
            await measure(database)
        finally:
            await database.aclose()


if __name__ == "__main__":
    asyncio.run(main())
