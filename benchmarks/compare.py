"""Measures Same Deal against Colyseus and against itself, and prints a Markdown table.

Every run gets a new server. The runs of one repeat follow each other closely, and each ratio is taken
within a repeat, so that a slow spell on the machine weighs on both sides of it.
"""

import json
import math
import statistics
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import click

from benchmarks import balanced, colyseus_rooms
from samedeal.bench.hosting import allow_open_files, on_own_server, run
from samedeal.bench.load import Workload
from samedeal.errors import SameDealError

STEADY = Workload(rooms=100, racers=4, spectators=4, rate=2)
SATURATED = replace(STEADY, rate=0)
CROWD = replace(STEADY, rooms=1, spectators=1000)
FEW_FAST_ROOMS = replace(STEADY, rooms=10, rate=20)


class Run(NamedTuple):
    workload: Workload
    nodes: int = 1
    colyseus: bool = False

    def measure(self, seconds, label):
        workload = replace(self.workload, seconds=seconds)
        if self.colyseus:
            return run(partial(colyseus_rooms.on_own_server, workload), label)
        if self.nodes > 1:
            return run(partial(balanced.on_own_nodes, workload, self.nodes), label)
        return run(partial(on_own_server, workload, 1), label)


RUNS = {
    "steady": Run(STEADY),
    "steady on Colyseus": Run(STEADY, colyseus=True),
    "steady on 2 nodes": Run(STEADY, nodes=2),
    "100 rooms": Run(replace(STEADY, played=2)),
    "1,000 rooms": Run(replace(STEADY, played=2, rooms=1000, rate=0.2)),
    "saturated": Run(SATURATED),
    "saturated on Colyseus": Run(SATURATED, colyseus=True),
    "crowd": Run(CROWD),
    "crowd on Colyseus": Run(CROWD, colyseus=True),
    "idle": Run(Workload(rooms=0, idle=10_000)),
    "short games": Run(replace(FEW_FAST_ROOMS, played=100)),
    "long games": Run(replace(FEW_FAST_ROOMS, played=1600)),
}


class Row(NamedTuple):
    """`most` bounds the figure itself, or its ratio to that of the run `against`."""

    run: str
    figure: str
    against: str | None = None
    most: float | None = None


FIGURES = {
    "server_us_per_move": "server CPU per move, µs",
    "redis_us_per_move": "Redis CPU per move, µs",
    "generator_us_per_move": "load generator's CPU per move, µs",
    "moves_per_second": "moves a second",
    "ack_p99_ms": "ack p99, ms",
    "rival_p99_ms": "a rival sees the move, p99, ms",
    "spectator_max_ms": "a spectator sees the move, worst, ms",
    "bytes_per_move": "bytes sent per move",
    "kib_per_connection": "memory per connection, KiB",
}
WORKLOADS = {
    "steady": [
        Row("steady", "server_us_per_move", "steady on Colyseus", 0.6),
        Row("steady", "redis_us_per_move"),
        Row("steady", "ack_p99_ms", most=25),
        Row("steady", "rival_p99_ms", most=100),
        Row("steady", "bytes_per_move", "steady on Colyseus", 1.0),
    ],
    "saturated": [
        Row("saturated", "server_us_per_move", "saturated on Colyseus", 1.0),
        Row("saturated", "redis_us_per_move"),
        Row("saturated", "moves_per_second", "saturated on Colyseus"),
        Row("saturated", "generator_us_per_move", "saturated on Colyseus"),
    ],
    "crowd": [
        Row("crowd", "server_us_per_move", "crowd on Colyseus", 0.4),
        Row("crowd", "spectator_max_ms", most=300),
    ],
    "idle": [Row("idle", "kib_per_connection", most=9)],
    "rooms": [Row("1,000 rooms", "server_us_per_move", "100 rooms", 1.3)],
    "long": [Row("long games", "server_us_per_move", "short games", 1.3)],
    "nodes": [Row("steady on 2 nodes", "server_us_per_move", "steady", 1.15)],
}


@click.command(help=__doc__, context_settings={"show_default": True})
@click.argument("workloads", nargs=-1, type=click.Choice(list(WORKLOADS)))
@click.option("--repeats", type=click.IntRange(min=1), default=5)
@click.option("--seconds", type=click.FloatRange(min=0.1), default=4.0, help="How long each run measures.")
@click.option(
    "--raw", type=click.File("w", lazy=False), help="Also write each run's figures here, as JSON lines."
)
def compare(workloads, repeats, seconds, raw):
    rows = [row for name in workloads or WORKLOADS for row in WORKLOADS[name]]
    results = {name: [] for name in RUNS if any(name in (row.run, row.against) for row in rows)}
    try:
        allow_open_files(max(RUNS[name].workload.connections for name in results))
        if any(RUNS[name].colyseus for name in results):
            colyseus_rooms.install()
        for repeat in range(1, repeats + 1):
            # Neither side of a ratio always goes first.
            for name in results if repeat % 2 else reversed(results):
                figures = RUNS[name].measure(seconds, f"{repeat}/{repeats} {name}. ")._asdict()
                results[name].append(figures)
                if raw:
                    print(json.dumps({"run": name, **figures}), file=raw, flush=True)
    except SameDealError as error:
        raise click.ClickException(str(error)) from None
    print("| Run | Figure | Median (range) | Against | Ratio | Target | Met |\n" + "|---" * 7 + "|")
    for row in rows:
        print(f"| {' | '.join(cells(row, results))} |")


def cells(row, results):
    ours = judged = [figures[row.figure] for figures in results[row.run]]
    against = ratio = target = met = ""
    if row.against:
        theirs = [figures[row.figure] for figures in results[row.against]]
        judged = [our / their for our, their in zip(ours, theirs, strict=True)]
        against, ratio = f"{row.against}: {spread(theirs)}", spread(judged)
    if row.most is not None:
        target, met = f"≤ {row.most}", verdict(judged, row.most)
    return row.run, FIGURES[row.figure], spread(ours), against, ratio, target, met


def verdict(values, most):
    """A sign test: it takes so many repeats on one side that chance would give them once in 20 or less."""
    if None in values:
        return "not measured"
    within = sum(value <= most for value in values)
    for count, answer in (within, "yes"), (len(values) - within, "**no**"):
        if sum(math.comb(len(values), k) for k in range(count, len(values) + 1)) <= 2 ** len(values) / 20:
            return answer
    return "**within noise**" if len(values) >= 5 else "too few repeats"


def spread(values):
    if None in values:
        return "not measured"
    median = statistics.median(values)
    form = ",.0f" if median >= 100 else ".1f" if median >= 10 else ".2f"
    return f"{median:{form}} ({min(values):{form}} to {max(values):{form}})"


if __name__ == "__main__":
    compare()
