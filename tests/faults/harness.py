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

from samedeal.storage.remote import connect
from tests.faults import checks
from tests.faults.parties import Party, seat_in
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
    connections: int = 0
    seconds: float = 0
    problems: list[str] = field(default_factory=list)


async def run(
    setup, folder, *, seed, faults, moves, parties, longest, pause, only=(), early_ack=False, say=print
):
    """Strikes `faults` times, spread over at least `moves` acked moves. `only` narrows the kinds of fault."""
    report, began = Report(), time.monotonic()
    async with contextlib.AsyncExitStack() as stack:
        env = EARLY_ACK if early_ack else None
        stage = await stack.enter_async_context(staged(setup, folder, Random(seed), longest=longest, env=env))
        database = await stack.enter_async_context(contextlib.aclosing(await connect(stage.group.url)))
        crowd = [
            await stack.enter_async_context(
                Party(database, Random(f"{seed}/{n}"), pause).connected(stage.balancer.url)
            )
            for n in range(parties)
        ]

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
                primaries = stage.group.primaries()
                await fault()
                await stage.settle()
                report.faults[fault.__name__] += 1
                report.promotions += stage.group.primaries() != primaries
            for party in crowd:
                party.closing = True

        for party in crowd:
            report.problems += await _check_party(party, database, stage.nodes)
        report.problems += [
            f"{node.folder.name} logged a traceback" for node in stage.nodes if "Traceback" in node.log
        ]
        report.acked, report.races = acked(), sum(len(party.races) for party in crowd)
        report.connections, report.seconds = stage.balancer.accepted, time.monotonic() - began
    return report


def _shuffled_rounds(kinds, random):
    while True:
        yield from random.sample(kinds, len(kinds))


async def _check_party(party, database, nodes):
    problems, races = [], []
    for code in dict(party.races):
        races += (await checks.read_races(database, code)).values()
    if [race.id for race in races] != [race_id for _, race_id in party.races]:
        problems.append(f"end: the logs do not have the races that the clients ran: {party.races}")
    for race in races:
        found = list(checks.check_end(race, [client.accounts[race.id] for client in party.clients]))
        for client in party.clients:
            seat, account = seat_in(race, client), client.accounts[race.id]
            found += checks.check_view(race, seat, account)
            found += checks.check_acks(race, seat, account) if seat is not None else ()
        problems += [f"{problem} (race {race.id})" for problem in found]
    for racer, node in zip(party.racers, nodes, strict=True):
        problems += await _check_boards(node, racer.id, races)
    return problems


async def _check_boards(node, player, races):
    history, page = [], 0
    while rows := (await node.get(f"/api/players/{player}/races?size=100&page={(page := page + 1)}")).json()[
        "races"
    ]:
        history += [row["race"] for row in rows]
    career = (await node.get(f"/api/players/{player}")).json()["games"].get("trigon", {})
    entry = (await node.get(f"/api/leaderboards/trigon?board=wins&player={player}")).json()["me"] or {}
    counts = {
        "races": career.get("races", 0),
        "wins": career.get("wins", 0),
        "wins board": entry.get("wins", 0),
    }
    return list(checks.check_boards(player, races, history, counts))
