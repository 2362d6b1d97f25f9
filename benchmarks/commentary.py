"""How soon a spectator has the verdict on a move, and what commentary does to ack times.

One room races casually on a server of its own, with and without commentary by turns. It fails if the median
verdict takes over 2 s, or if commentary adds over 1 ms to the median ack.
Run it from the root: python -m benchmarks.commentary
"""

import asyncio
import contextlib
import itertools
import os
import random
import statistics
import sys
import tempfile
import time
from pathlib import Path

import click
from websockets.asyncio.client import connect as dial

from samedeal.client import connect
from samedeal.rules.deals import deal_numbered
from samedeal.rules.games import GAMES
from samedeal.rules.notation import write_move
from samedeal.solver.casual import play_casually
from tests.support.server import Server
from tests.support.sockets import Wire, start_race

DEALS = {"trigon": 3713, "thoughtful": 113}
MOST_WAIT_S = 2
MOST_ACK_RISE_S = 0.001
TIMEOUT_S = 60
"""A machine too busy to give every verdict by then fails the run."""


def endless(game, seat):
    """Casual games that differ by seat. Each stops short of a win, and is followed by a restart."""
    for number in itertools.count():
        _, moves = play_casually(GAMES[game], deal_numbered(DEALS[game]), seed=seat * 100 + number)
        yield from map(write_move, moves[:-1])
        yield "R"


async def play(racer, moves, rate, chance, sent, acks):
    """Notes when each move went out, and how long its ack took."""
    for move in moves:
        await asyncio.sleep(chance.uniform(0.2, 1.8) / rate)
        sent.append(time.monotonic())
        await racer.play(move)
        acks.append(time.monotonic() - sent[-1])


async def listen(spectator, sent, waits, total):
    """A move has its verdict once there is one on it, or on a later move of the same board."""
    judged = [0] * len(sent)
    while len(waits) < total:
        for outlook in (await spectator.next("commentary"))["story"]["outlooks"]:
            seat, moves = outlook["seat"], outlook["moves"]
            waits += (time.monotonic() - at for at in sent[seat][judged[seat] : moves])
            judged[seat] = max(judged[seat], moves)


async def one_race(server, game, racers, moves, rate, commentary):
    timeout = TIMEOUT_S + 2 * len(moves[0]) / rate
    async with asyncio.timeout(timeout), contextlib.AsyncExitStack() as stack:
        field = [await stack.enter_async_context(connect(server.url, name="racer")) for _ in range(racers)]
        code = await start_race(*field, game=game, seed=str(DEALS[game]), watching="live")
        spectator = Wire(
            await stack.enter_async_context(dial(server.socket_url, subprotocols=["samedeal.v1"]))
        )
        await spectator.ok("hello")
        await spectator.ok("watch", room=code)
        sent, acks, waits = [[] for _ in field], [], []
        if commentary:
            await spectator.ok("follow_commentary")
            await spectator.next("commentary", where=lambda push: push["story"]["outlooks"])
        await asyncio.gather(
            listen(spectator, sent, waits, sum(map(len, moves)) if commentary else 0),
            *(
                play(racer, moves[seat], rate, random.Random(seat), sent[seat], acks)
                for seat, racer in enumerate(field)
            ),
        )
        return acks, waits


def spread(seconds):
    cuts = statistics.quantiles(seconds, n=20)
    return f"median {cuts[9] * 1000:.1f} ms, 95th percentile {cuts[18] * 1000:.1f} ms, of {len(seconds)}"


async def measure(game, racers, count, rate, rounds):
    games = [endless(game, seat) for seat in range(racers)]
    acks, waits = {False: [], True: []}, []
    with tempfile.TemporaryDirectory() as folder, contextlib.closing(Server(Path(folder))) as server:
        await server.start()
        for _ in range(rounds):
            moves = [list(itertools.islice(moves, count)) for moves in games]
            for commentary in (False, True):
                answered, judged = await one_race(server, game, racers, moves, rate, commentary)
                acks[commentary] += answered
                waits += judged
            for moves in games:
                # The next round starts a new game, whose positions the server has not judged before.
                next(move for move in moves if move == "R")
    click.echo(f"{game}, {racers} racers at {rate} moves a second; load average {os.getloadavg()[0]:.1f}")
    click.echo(f"  move to verdict:          {spread(waits)}")
    click.echo(f"  acks without commentary:  {spread(acks[False])}")
    click.echo(f"  acks with commentary:     {spread(acks[True])}")
    rise = statistics.median(acks[True]) - statistics.median(acks[False])
    return statistics.median(waits) <= MOST_WAIT_S and rise <= MOST_ACK_RISE_S


@click.command(context_settings={"show_default": True})
@click.option("--game", type=click.Choice(list(DEALS)), default="trigon")
@click.option("--racers", default=16)
@click.option("--moves", default=60, help="For each racer in each race.")
@click.option("--rate", default=1.5, help="Moves a second, for each racer.")
@click.option("--rounds", default=2, help="Pairs of races.")
def main(game, racers, moves, rate, rounds):
    sys.exit(0 if asyncio.run(measure(game, racers, moves, rate, rounds)) else 1)


if __name__ == "__main__":
    main()
