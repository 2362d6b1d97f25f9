"""How many deals the solver decides, how fast, and in how much memory.

python -m benchmarks.solver sample       the reference deals, checked against other solvers
python -m benchmarks.solver range GAME   any other deals
python -m benchmarks.solver trigon       the share of Trigon deals that can be won
python -m benchmarks.solver grades       what each difficulty means, and costs to find
python -m benchmarks.solver shortest     the length of the shortest wins found on the reference deals
python -m benchmarks.solver advice       the length and the cost of par, hints, bots' lines and outlooks
"""

import math
import resource
import statistics
import sys
import time
from collections import Counter
from itertools import count, product

import click

from samedeal.rules.deals import deal_numbered
from samedeal.rules.games import GAMES
from samedeal.solver.advice import hint_line, outlook
from samedeal.solver.budget import COMPILED
from samedeal.solver.casual import play_casually
from samedeal.solver.dealing import bot_line, first_graded
from samedeal.solver.difficulty import DIFFICULTIES
from samedeal.solver.search import Budget, decide, solve
from samedeal.solver.shortest import par_line, shortest
from tests.solver.verdicts import start, verdicts

MOST_UNDECIDED = {"trigon": 0, "thoughtful": 15, "thoughtful-split": 9, "thoughtful-draw1-split": 5}
MOST_MOVES = {"trigon": 123, "thoughtful": 105}
MOST_TRIGON_MS = 0.5
MOST_MEGABYTES = 500
PUBLISHED_TRIGON = 0.15996
"""Blake and Gent, arXiv 1906.12314."""

seconds_option = click.option("--seconds", default=2.0, show_default=True, help="CPU time for each deal.")


@click.group()
def main():
    click.echo(f"The kernel is {'compiled' if COMPILED else 'interpreted'}.")


@main.command()
@seconds_option
def sample(seconds):
    """Exits with 1 if a target is missed."""
    misses = []
    for name, most in MOST_UNDECIDED.items():
        rows = verdicts(GAMES[name])
        ours, median = measure(GAMES[name], [int(row["deal"]) for row in rows], seconds)
        click.echo(f"  Solvitaire left {sum(row['solvitaire'] == 'unknown' for row in rows)} undecided")
        for row, verdict in zip(rows, ours, strict=True):
            if {verdict, row["verdict"]} == {"winnable", "unwinnable"}:
                misses.append(f"{name} {row['deal']} is {verdict}, against the data")
        if ours.count("unknown") > most:
            misses.append(f"{name} has more than {most} undecided")
        if name == "trigon" and median >= MOST_TRIGON_MS:
            misses.append(f"trigon's median is not under {MOST_TRIGON_MS} ms")
    if peak_megabytes() >= MOST_MEGABYTES:
        misses.append(f"memory is not under {MOST_MEGABYTES} MB")
    click.echo("\n".join(misses) or "Every target is met, and no verdict goes against the data.")
    sys.exit(bool(misses))


@main.command("range")
@click.argument("game", type=click.Choice(GAMES))
@click.option("--first", default=100_001, show_default=True)
@click.option("--deals", default=300, show_default=True)
@seconds_option
def deal_range(game, first, deals, seconds):
    measure(GAMES[game], range(first, first + deals), seconds)


@main.command()
@click.option("--deals", default=100_000, show_default=True)
def trigon(deals):
    """Exits with 1 if the share is over three standard errors from the published one."""
    game = GAMES["trigon"]
    share = statistics.mean(decide(game, start(game, n), Budget()) == "winnable" for n in range(1, deals + 1))
    error = math.sqrt(PUBLISHED_TRIGON * (1 - PUBLISHED_TRIGON) / deals)
    click.echo(f"{share:.3%} winnable, standard error {error:.3%}; published {PUBLISHED_TRIGON:.3%}")
    sys.exit(abs(share - PUBLISHED_TRIGON) > 3 * error)


@main.command()
@click.option("--deals", default=10, show_default=True, help="How many of each kind.")
def grades(deals):
    """Wins are counted on 20 fresh casual players, not on those that gave the grade."""
    for game in GAMES.values():
        for difficulty in DIFFICULTIES:
            numbers, began = count(200_001), time.process_time()
            found = [first_graded(game, difficulty, numbers) for _ in range(deals)]
            cost = (time.process_time() - began) / deals
            won = statistics.mean(
                play_casually(game, deal_numbered(number), seed)[0].position.won
                for number in found
                for seed in range(100, 120)
            )
            click.echo(f"{game.id} {difficulty}: {won:.0%} won, {cost:.2f} s to find")


@main.command("shortest")
@seconds_option
def shortest_wins(seconds):
    """Exits with 1 if a median is too long, or a win that the exhaustive search finds is missed."""
    budget, missed = Budget(seconds=seconds, clock=time.process_time), False
    for name, most in MOST_MOVES.items():
        game = GAMES[name]
        positions = [start(game, number) for number in winnable(game)]
        plain = [solve(game, position, budget).moves for position in positions]
        found = [shortest(game, position, budget, budget) for position in positions]
        lost = sum(bool(moves and not ours.moves) for moves, ours in zip(plain, found, strict=True))
        lengths = [len(ours.moves) for ours in found if ours.moves]
        click.echo(
            f"{name}: {len(lengths)} of {len(found)} won, median {statistics.median(lengths)}, longest "
            f"{max(lengths)}, {sum(ours.proved for ours in found)} proved; the exhaustive search's median is "
            f"{statistics.median(len(moves) for moves in plain if moves)}, and it alone won {lost}; "
            f"peak so far {peak_megabytes():.0f} MB"
        )
        missed |= lost > 0 or statistics.median(lengths) > most
    sys.exit(missed)


@main.command()
@click.option("--deals", default=40, show_default=True, help="How many winnable deals of each game.")
def advice(deals):
    kinds = {
        "par": lambda game, number: len(par_line(game, deal_numbered(number)).moves),
        "hint": lambda game, number: len(hint_line(game, start(game, number)).moves),
        "bot": lambda game, number: len(bot_line(game, number)),
        "outlook": lambda game, number: outlook(game, start(game, number)).moves,
    }
    for game, (kind, length_of) in product(map(GAMES.get, MOST_MOVES), kinds.items()):
        lengths, ms = [], []
        for number in winnable(game)[:deals]:
            began = time.process_time()
            lengths.append(length_of(game, number))
            ms.append((time.process_time() - began) * 1000)
        lines = list(filter(None, lengths))
        click.echo(
            f"{game.id} {kind}: {len(lines)} lines, median {statistics.median(lines)} moves; "
            f"median {statistics.median(ms):.0f} ms, slowest {max(ms):.0f} ms"
        )


def winnable(game):
    return [int(row["deal"]) for row in verdicts(game) if row["verdict"] == "winnable"]


def measure(game, numbers, seconds):
    """Times the whole of `solve`: search, tidying and replay."""
    budget = Budget(seconds=seconds, clock=time.process_time)
    ours, ms = [], []
    for number in numbers:
        position = start(game, number)
        began = time.process_time()
        ours.append(solve(game, position, budget).verdict)
        ms.append((time.process_time() - began) * 1000)
    tally, median = Counter(ours), statistics.median(ms)
    click.echo(
        f"{game.id}: {len(ours)} deals, {tally['winnable']} winnable, {tally['unwinnable']} unwinnable, "
        f"{tally['unknown']} undecided; median {median:.2f} ms, mean {statistics.mean(ms):.1f} ms, "
        f"slowest {max(ms):.0f} ms; peak so far {peak_megabytes():.0f} MB"
    )
    return ours, median


def peak_megabytes():
    unit = 1 if sys.platform == "darwin" else 1024
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit / 10**6


if __name__ == "__main__":
    main()
