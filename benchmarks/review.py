"""How reviews judge lost games, checked against a larger sample, and what reviews and hints cost.

    python -m benchmarks.review trigon klondike --seconds 120

Casual players lose winnable deals from `--first` up. The check has its own seed, and a bigger budget for each
arrangement. For a mistake, it has the careful player play on from the blamed move and from the better one.
"""

import time
from itertools import count, islice
from statistics import fmean, median

import click

from samedeal.rules.board import Board
from samedeal.rules.games import GAMES
from samedeal.rules.moves import Transfer
from samedeal.solver.careful import arrangements, play_carefully
from samedeal.solver.casual import play_casually
from samedeal.solver.hints import hint_line
from samedeal.solver.review import review
from samedeal.solver.search import Budget, decide

CHECK_SEED = 20_260_101
CHECK_SAMPLES = 300
CHECK_PLAYED_OUT = 100
BUDGET = Budget.about(seconds=0.04)


def timed(work, *args):
    started = time.process_time()
    return work(*args), time.process_time() - started


def check(board, move, found):
    """The move's chance on other samples, and for a mistake the points by which the better move beats it."""
    if board.all_seen or found.chance is None:
        return 0, 100
    winnable, kept = [], 0
    for sample in islice(arrangements(board, CHECK_SEED), 6 * CHECK_SAMPLES):
        after = decide(board.game, sample.play(move).position, BUDGET)
        if after == "winnable" or (
            after == "unwinnable" and decide(board.game, sample.position, BUDGET) == "winnable"
        ):
            winnable.append(sample)
            kept += after == "winnable"
            if len(winnable) == CHECK_SAMPLES:
                break
    chance, samples = 100 * kept / max(len(winnable), 1), winnable[:CHECK_PLAYED_OUT]
    if not found.better or not samples:
        return chance, 0
    reaching = next(index for index, each in enumerate(found.line) if isinstance(each, Transfer))
    better = found.line[: 1 + (reaching if found.better.kind == "reach" else 0)]
    own, other = (
        fmean(play_carefully(sample.play_all(moves)).position.won for sample in samples)
        for moves in ([move], better)
    )
    return chance, 100 * (other - own)


@click.command()
@click.argument("names", nargs=-1, type=click.Choice(list(GAMES)), required=True)
@click.option("--first", default=700_001, show_default=True, help="The first deal.")
@click.option("--seconds", default=120, show_default=True, help="CPU time for each game.")
def main(names, first, seconds):
    for game in map(GAMES.get, names):
        stop, rows, hints = time.process_time() + seconds, [], []
        for number in count(first):
            if time.process_time() > stop:
                break
            dealt = Board.dealt(game, game.deal(number))
            if decide(game, dealt.position, BUDGET) != "winnable":
                continue
            _, moves = play_casually(game, dealt.deal, seed=number)
            found, cost = timed(review, game, dealt.deal, moves)
            if found.losing_move is not None:
                board = dealt.play_all(moves[: found.losing_move])
                rows.append((found, cost, *check(board, moves[found.losing_move], found)))
                hints.append(timed(hint_line, dealt)[1])
        report(game, rows, hints)


def report(game, rows, hints):
    mistakes = [gain for found, _, _, gain in rows if found.outcome == "mistake"]
    unlucky = [chance for found, _, chance, _ in rows if found.outcome == "unlucky"]
    errors = [abs(found.chance - chance) for found, _, chance, _ in rows if found.chance is not None]
    costs = [cost for _, cost, _, _ in rows]
    print(f"{game.id}: {len(mistakes)} mistakes and {len(unlucky)} unlucky in {len(rows)} losing moves")
    print(f"  chance differs from the check by {fmean(errors):.1f} on average, {max(errors):.0f} at most")
    print(f"  points that the better move gains in the check: {sorted(map(round, mistakes))}")
    print(f"  chances of the unlucky moves in the check: {sorted(map(round, unlucky))}")
    print(f"  a review: median {median(costs):.2f} s, most {max(costs):.2f} s")
    print(f"  a first hint: median {median(hints):.2f} s, most {max(hints):.2f} s", flush=True)


if __name__ == "__main__":
    main()
