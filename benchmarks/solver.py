"""How many deals the solver decides, how fast, and in how much memory.

python -m benchmarks.solver sample       the reference deals, checked against other solvers
python -m benchmarks.solver range GAME   any other deals
python -m benchmarks.solver trigon       the share of Trigon deals that can be won
python -m benchmarks.solver klondike     the shares of Klondike deals that are won and left undecided
python -m benchmarks.solver freecell     Microsoft's first 32,000 deals, and the known losses
python -m benchmarks.solver fc-solve     the length of FreeCell wins, beside those of fc-solve
python -m benchmarks.solver shortest     the length of the shortest wins found on the reference deals
python -m benchmarks.solver advice       the length and the cost of par, bots' lines and outlooks
"""

import math
import resource
import statistics
import subprocess
import sys
import time
from collections import Counter
from itertools import count, islice, product

import click

from samedeal.rules.board import Board
from samedeal.rules.cards import card_name
from samedeal.rules.games import FREECELL, GAMES
from samedeal.rules.standard import is_standard, read_standard
from samedeal.solver.advice import outlook
from samedeal.solver.budget import COMPILED
from samedeal.solver.dealing import bot_line
from samedeal.solver.search import Budget, decide, solve
from samedeal.solver.shortest import par_line, shortest
from tests.solver.verdicts import start, verdicts

MOST_UNDECIDED = {"trigon": 0, "thoughtful": 15, "thoughtful-split": 9, "thoughtful-draw1-split": 5}
MOST_MOVES = {"trigon": 123, "thoughtful": 105}
MOST_TRIGON_MS = 0.5
MOST_MEGABYTES = 500
MOST_UNDECIDED_SHARE = {"klondike": 0.005, "klondike-draw3": 0.01}
MOST_FREECELL_MS = 3
LEAST_SAVING = 0.07
"""How much shorter than fc-solve's our FreeCell wins must be."""
PUBLISHED = {"trigon": 0.15996, "klondike": 0.9048, "klondike-draw3": 0.81945}
"""The shares of deals that can be won, from Blake and Gent, arXiv 1906.12314."""
FREECELL_LOSSES = (11982, 146692, 186216, 455889, 495505, 512118, 517776, 781948)
"""All of Microsoft's deals under a million that cannot be won."""

seconds_option = click.option("--seconds", default=2.0, show_default=True, help="CPU time for each deal.")
games_argument = click.argument("names", metavar="[GAME]...", nargs=-1, type=click.Choice(GAMES))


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
    finish(misses)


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
    published = PUBLISHED[game.id]
    error = standard_error(published, deals)
    click.echo(f"{share:.3%} winnable, standard error {error:.3%}; published {published:.3%}")
    sys.exit(abs(share - published) > 3 * error)


@main.command()
@click.argument("listed", metavar="[LIST]", type=click.File(), required=False)
@click.option("--first", default=32_000, show_default=True)
@click.option("--deals", default=5_000, show_default=True)
@seconds_option
def klondike(listed, first, deals, seconds):
    """Exits with 1 if a target is missed. LIST holds numbers of draw-one deals known to be winnable."""
    numbers, misses = range(first, first + deals), []
    for name, most in MOST_UNDECIDED_SHARE.items():
        ours, _ = measure(GAMES[name], numbers, seconds)
        won, undecided = ours.count("winnable") / deals, ours.count("unknown") / deals
        published, error = PUBLISHED[name], standard_error(PUBLISHED[name], deals)
        noise = 2 * standard_error(undecided, deals)
        click.echo(
            f"  {undecided:.2%} ± {noise:.2%} undecided; {won:.2%} to {won + undecided:.2%} winnable, "
            f"standard error {error:.2%}; published {published:.2%}"
        )
        if undecided + noise > most:
            misses.append(f"{name} is not clearly under {most:.1%} undecided")
        if not won - 2 * error <= published <= won + undecided + 2 * error:
            misses.append(f"{name} is over two standard errors from the published share")
        if listed and name == "klondike":
            known = set(map(int, listed.read().split()))
            tally = Counter(verdict for number, verdict in zip(numbers, ours, strict=True) if number in known)
            click.echo(f"  Of the {len(known)} listed deals: {dict(tally)}")
            if tally["unwinnable"] or tally.total() < len(known):
                misses.append("a listed deal is called lost, or is outside the range")
    finish(misses)


@main.command()
@click.option("--deals", default=32_000, show_default=True)
@seconds_option
def freecell(deals, seconds):
    """Exits with 1 if a target is missed."""
    ours, median = measure(FREECELL, range(1, deals + 1), seconds)
    losses, _ = measure(FREECELL, FREECELL_LOSSES, seconds)
    misses = [
        f"deal {number} is {verdict}"
        for number, verdict in (
            dict(enumerate(ours, 1)) | dict(zip(FREECELL_LOSSES, losses, strict=True))
        ).items()
        if verdict != ("unwinnable" if number in FREECELL_LOSSES else "winnable")
    ]
    if median > MOST_FREECELL_MS:
        misses.append(f"the median is over {MOST_FREECELL_MS} ms")
    finish(misses)


@main.command("fc-solve")
@click.option("--deals", default=40, show_default=True)
@seconds_option
def beside_fc_solve(deals, seconds):
    """Needs fc-solve on PATH. Both solvers' wins are replayed, and counted as the rules count moves."""
    budget = Budget(seconds=seconds, clock=time.process_time)
    ours, theirs, proofs = [], [], 0
    for number in range(1, deals + 1):
        found = shortest(FREECELL, start(FREECELL, number), budget, budget)
        ours.append(len(found.moves) if found.verdict == "winnable" else math.inf)
        proofs += found.proved
        theirs.append(fc_solve_moves(number))
    savings = [other - own for own, other in zip(ours, theirs, strict=True)]
    saving = sum(savings) / sum(theirs)
    noise = 2 * statistics.stdev(savings) / math.sqrt(deals) / statistics.mean(theirs)
    their_ms = resource.getrusage(resource.RUSAGE_CHILDREN).ru_utime * 1000 / deals
    click.echo(
        f"Mean moves: {statistics.mean(ours):.1f} here, {proofs} of {deals} proved shortest; "
        f"{statistics.mean(theirs):.1f} from fc-solve, in {their_ms:.0f} ms a deal. "
        f"{saving:.1%} ± {noise:.1%} shorter, and longer on {sum(each < 0 for each in savings)} deals"
    )
    finish([f"the wins are not clearly {LEAST_SAVING:.0%} shorter"] * (saving - noise < LEAST_SAVING))


def fc_solve_moves(number):
    board = Board.dealt(FREECELL, FREECELL.deal(number))
    piles = "".join(" ".join(map(card_name, pile)) + "\n" for pile in board.position.tableau)
    command = ["fc-solve", "-l", "ve", "-m", "-snx", "-"]
    output = subprocess.run(command, input=piles, capture_output=True, text=True, check=True).stdout
    words = list(filter(is_standard, output.partition("This game")[0].split()))
    for word in words:
        board = board.play(read_standard(FREECELL, board.position, word))
    if not board.position.won:
        raise click.ClickException(f"fc-solve did not win deal {number}.")
    return len(words)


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
@games_argument
def advice(deals, names):
    kinds = {
        "par": lambda game, number: len(par_line(game, game.deal(number)).moves),
        "bot": lambda game, number: len(bot_line(game, number)),
        "outlook": lambda game, number: outlook(game, start(game, number)).moves,
    }
    for game, (kind, length_of) in product(map(GAMES.get, names or GAMES), kinds.items()):
        lengths, ms = [], []
        for number in islice(winnable(game), deals):
            began = time.process_time()
            lengths.append(length_of(game, number))
            ms.append((time.process_time() - began) * 1000)
        lines = list(filter(None, lengths))
        click.echo(
            f"{game.id} {kind}: {len(lines)} lines, median {statistics.median(lines)} moves; "
            f"median {statistics.median(ms):.0f} ms, slowest {max(ms):.0f} ms"
        )


def finish(misses):
    click.echo("\n".join(misses) or "Every target is met.")
    sys.exit(bool(misses))


def standard_error(share, deals):
    return math.sqrt(share * (1 - share) / deals)


def winnable(game):
    """The winnable reference deals; or, for a game that has none, the winnable deals from 1 up."""
    if rows := verdicts(game):
        return [int(row["deal"]) for row in rows if row["verdict"] == "winnable"]
    return (n for n in count(1) if decide(game, start(game, n), Budget(states=500_000)) == "winnable")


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
