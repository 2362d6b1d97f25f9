"""Runs a whole tournament on one node, with the default limits and everyone at one address.

    python -m benchmarks.tournament

Each entrant is a Python client that follows the tournament and plays a known win, at a pace of its own around
`--rate`. While it is not racing, it reads the bracket as often as a browser may. Times are taken in this
process, so they include its own waits for a core.
"""

import asyncio
import contextlib
import gzip
import json
import os
import random
import statistics
import tempfile
import time
from pathlib import Path

import click

from samedeal.bench.hosting import allow_open_files, run
from samedeal.bench.meters import ProcessMeter
from samedeal.client import connect
from samedeal.features.games import Sealed, SharedDeals
from samedeal.race.occasions import stage_deal
from samedeal.storage.opening import open_database
from tests.support.samples import shortest_win
from tests.support.server import ROOMY_LIMITS, Server
from tests.support.waiting import wait_until

WIN = shortest_win()
READ_S_AN_ENTRANT = 0.02


class Evening:
    def __init__(self, server, id, entrants, rate):
        self.server, self.id, self.entrants, self.rate = server, id, entrants, rate
        self.chance = random.Random(1)
        self.racing = set()
        self.reads = []

    async def bracket(self):
        reply = await self.server.get(f"/api/tournaments/{self.id}", {"Accept-Encoding": "gzip"})
        assert reply.status == 200, reply.text
        self.reads.append(len(reply.body))
        return reply

    async def read(self):
        reply = await self.bracket()
        return json.loads(gzip.decompress(reply.body) if reply.headers["Content-Encoding"] else reply.body)

    async def keep_reading(self, entrant):
        every = READ_S_AN_ENTRANT * len(self.entrants)
        await asyncio.sleep(self.chance.uniform(0, every))
        while True:
            if entrant not in self.racing:
                await self.bracket()
            await asyncio.sleep(every)

    async def stage(self, organiser):
        """Plays one, and gives its line of the table."""
        asked = time.perf_counter()
        await organiser.request("start_stage", tournament=self.id)
        heats = (await self.read())["stages"][-1]["heats"]
        racers = [self.entrants[racer["player"]] for heat in heats for racer in heat["racers"]]
        self.racing = set(racers)
        await asyncio.gather(*map(self.sit_down, racers))
        dealt = time.perf_counter() - asked
        starts = [racer.room["race"]["starts"] for racer in racers]
        acks = [ack for some in await asyncio.gather(*map(self.play, racers)) for ack in some]
        last_move = time.perf_counter()

        async def is_over():
            return (await self.read())["stages"][-1]["ended"]

        await wait_until(is_over)
        percentiles = statistics.quantiles(acks, n=100)
        times = dealt, percentiles[49], percentiles[98], time.perf_counter() - last_move
        return len(racers), len(heats), max(starts) - min(starts), *(round(each * 1000) for each in times)

    async def sit_down(self, racer):
        await racer.join((await racer.request("heat", tournament=self.id))["code"])
        await racer.started()

    async def play(self, racer):
        pace, acks = self.chance.uniform(0.8, 1.2) / self.rate, []
        for move in WIN.moves:
            await asyncio.sleep(pace)
            sent = time.perf_counter()
            await racer.play(move)
            acks.append(time.perf_counter() - sent)
        self.racing.remove(racer)
        return acks


async def measure(count, rate):
    async with contextlib.AsyncExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        server = stack.enter_context(contextlib.closing(Server(folder, **dict.fromkeys(ROOMY_LIMITS))))
        await server.start()
        deals = SharedDeals(
            await stack.enter_async_context(open_database(None, server.data_dir, attach=True))
        )
        meter = ProcessMeter(server.pid)
        await meter.settle()
        before, began = await meter.read(), time.perf_counter()

        organiser = await stack.enter_async_context(connect(server.url, name="organiser"))
        made = await organiser.request("create_tournament", name="Cup", settings={"countdown": 0}, pause=3600)
        evening = Evening(server, made["tournament"], {}, rate)

        async def enter(number):
            entrant = await stack.enter_async_context(connect(server.url, name=f"racer {number}"))
            for kind in ("enter_tournament", "follow_tournament"):
                await entrant.request(kind, tournament=evening.id)
            evening.entrants[entrant.id] = entrant

        await asyncio.gather(*map(enter, range(count)))
        print("racers  heats  starts apart  all dealt  ack p50  ack p99  stage noted  (ms)")
        async with asyncio.TaskGroup() as tasks:
            readers = [tasks.create_task(evening.keep_reading(each)) for each in evening.entrants.values()]
            while (bracket := await evening.read())["phase"] != "finished":
                await deals.propose(
                    stage_deal(evening.id, len(bracket["stages"]) + 1), Sealed(int(WIN.deal), "0")
                )
                print("{:6} {:6} {:13} {:10} {:8} {:8} {:12}".format(*await evening.stage(organiser)))
            for reader in readers:
                reader.cancel()

        after = await meter.read()
        assert bracket["winner"] is not None
        assert "Traceback" not in server.log, server.log
        print(f"{bracket['winner']} won, after {time.perf_counter() - began:.0f} s.")
        print(f"{len(evening.reads):,} reads of the bracket, of at most {max(evening.reads):,} bytes.")
        print(f"Server CPU {after.server_seconds - before.server_seconds:.1f} s, ", end="")
        print(f"Redis CPU {after.redis_seconds - before.redis_seconds:.1f} s, ", end="")
        print(f"server memory {after.memory / 1e6:.0f} MB, load average {os.getloadavg()[0]:.1f}.")


@click.command(help=__doc__)
@click.option("--entrants", default=256, type=click.IntRange(4, 256))
@click.option("--rate", default=2.0, help="Moves a second, for each racer.")
def main(entrants, rate):
    allow_open_files(2 * entrants)
    run(lambda report: measure(entrants, rate))


if __name__ == "__main__":
    main()
