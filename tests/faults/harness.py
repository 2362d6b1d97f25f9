"""Runs races through a seeded series of faults, then checks that nothing was lost."""

import asyncio
import contextlib
import os
import sys
import time
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path
from random import Random

from tests.faults.clubs import Club
from tests.faults.parties import Party
from tests.faults.stage import staged
from tests.support.waiting import wait_until

EARLY_ACK = {"PYTHONPATH": os.pathsep.join([str(Path(__file__).with_name("early_ack")), *sys.path])}


@dataclass
class Report:
    faults: Counter = field(default_factory=Counter)
    promotions: int = 0
    """Faults after which a replica had become a primary."""
    acked: int = 0
    races: int = 0
    mistimed: int = 0
    """Races whose times do not rank, and so are not checked."""
    rounds: int = 0
    stages: int = 0
    connections: int = 0
    seconds: float = 0
    problems: list[str] = field(default_factory=list)


async def run(
    setup, folder, *, seed, faults, moves, parties, clubs, longest, pause, only=(), early_ack=False, say=print
):
    """Strikes `faults` times, spread over at least `moves` acked moves. `only` narrows the kinds of fault."""
    report, began = Report(), time.monotonic()
    async with contextlib.AsyncExitStack() as stack:
        env = EARLY_ACK if early_ack else {}
        stage = await stack.enter_async_context(staged(setup, folder, Random(seed), longest=longest, env=env))
        database = stage.database
        league = [Club(database, Random(f"{seed}/club {n}"), pause, stage.nodes) for n in range(clubs)]
        crowd = [*league, *(Party(database, Random(f"{seed}/{n}"), pause) for n in range(parties))]
        for party in crowd:
            await stack.enter_async_context(party.connected(stage.balancer.url))

        def acked():
            return sum(racer.acks for party in crowd for racer in party.racers)

        async def play_on():
            """Every fault must meet races that have picked up again since the last."""
            goal = acked() + moves / faults
            await wait_until(lambda: acked() >= goal, seconds=180, what="play to go on")

        kinds = [fault for fault in stage.faults if not only or fault.__name__ in only]
        async with asyncio.TaskGroup() as playing:
            for party in crowd:
                playing.create_task(party.play())
            for number, fault in zip(
                range(1, faults + 1), _shuffled_rounds(kinds, Random(seed)), strict=False
            ):
                await play_on()
                say(f"{time.monotonic() - began:6.1f} s {acked():8,} moves  fault {number}: {fault.__name__}")
                primaries = stage.primaries()
                await fault()
                await stage.settle()
                report.faults[fault.__name__] += 1
                report.promotions += stage.primaries() != primaries
            for party in crowd:
                party.closing = True

        for party in crowd:
            report.problems += await party.check(stage.nodes)
        report.problems += [
            f"{node.folder.name} logged a traceback: {node.log.partition('Traceback')[2][:4000]}"
            for node in stage.nodes
            if "Traceback" in node.log
        ]
        report.acked, report.races = acked(), sum(len(party.races) for party in crowd)
        report.mistimed = sum(party.mistimed for party in crowd)
        report.rounds = sum(len(club.rounds) for club in league)
        report.stages = sum(len(stages) for club in league for stages in club.tournaments.values())
        report.connections, report.seconds = stage.balancer.accepted, time.monotonic() - began
    return report


def _shuffled_rounds(kinds, random):
    while True:
        yield from random.sample(kinds, len(kinds))
