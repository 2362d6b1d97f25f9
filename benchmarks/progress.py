"""Fits the weights of `progress`, and prints its errors on wins that it was not fitted on.

Races hold a casual player's wins, and the short ones that bots and hints follow, so both kinds are used.

python -m benchmarks.progress [GAME...]
"""

import statistics
import time
from itertools import count, islice, product

import click

from samedeal.rules.board import Board
from samedeal.rules.games import GAMES, Weights
from samedeal.rules.progress import counts, progress, weighed
from samedeal.solver.budget import Budget
from samedeal.solver.shortest import shortest
from tests.rules.casual_wins import casual_wins, shares

FITTED_FROM, HELD_OUT_FROM = 300_001, 400_001
LEAST = Weights(home=0, dug=0, thinned=0)
"""No weight is negative, so no gain sends the bar back."""
STRIDES = Weights(home=10, dug=10, thinned=1)
SEARCH = Budget(states=20_000)


@click.command()
@click.option("--wins", default=100, show_default=True, help="To fit on, and as many to check on, a game.")
@click.argument("names", metavar="[GAME]...", nargs=-1, type=click.Choice(GAMES))
def main(wins, names):
    """Fits one set of weights for all the games named; by default, for those with a stock."""
    games = [GAMES[name] for name in names] or [game for game in GAMES.values() if game.stock_size]
    kinds = {"casual": casual_wins, "solver's": solver_wins}
    pooled = [
        row for game, kind in product(games, kinds.values()) for row in sample(kind(game, FITTED_FROM, wins))
    ]
    click.echo(f"Fitted: {fit(counted(pooled[::20]))}")
    for game, (name, kind) in product(games, kinds.items()):
        held_out = sample(kind(game, HELD_OUT_FROM, wins))
        home = statistics.fmean(abs(100 * board.position.banked / 52 - share) for board, share in held_out)
        began = time.process_time()
        for board, _ in held_out:
            progress(board)
        microseconds = (time.process_time() - began) / len(held_out) * 10**6
        click.echo(
            f"{game.id}, {name} wins, {game.weights}: off by {error(game.weights, counted(held_out)):.1f} "
            f"points, and cards home by {home:.1f}; {microseconds:.1f} µs a call"
        )


def solver_wins(game, first, wins):
    boards = (Board.dealt(game, game.deal(number)) for number in count(first))
    lines = ((board, shortest(game, board.position, SEARCH, SEARCH).moves) for board in boards)
    return islice(((board, moves) for board, moves in lines if moves), wins)


def counted(boards):
    return [(counts(board), share) for board, share in boards]


def sample(wins):
    return [each for win in wins for each in shares(*win)]


def error(weights, rows):
    return statistics.fmean(abs(weighed(weights, *row) - share) for row, share in rows)


def fit(rows):
    """Walks downhill in ever smaller strides. The counts rise together, so weights also change in pairs."""
    best = LEAST
    for scale in (16, 4, 1):
        while (nearby := min(neighbours(best, scale), key=lambda each: error(each, rows))) != best:
            best = nearby
    return best


def neighbours(weights, scale):
    """The weights themselves come first, so that they win a tie."""
    for signs in product((0, -1, 1), repeat=len(weights)):
        if sum(map(abs, signs)) <= 2:
            moved = zip(weights, signs, STRIDES, LEAST, strict=True)
            yield Weights(
                *(max(weight + sign * stride * scale, least) for weight, sign, stride, least in moved)
            )


if __name__ == "__main__":
    main()
