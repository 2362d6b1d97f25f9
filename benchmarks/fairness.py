"""How well the careful player plays, and whether sealed deals are fair and graded as the manual says.

python -m benchmarks.fairness player   the shares of random deals that simulated players win
python -m benchmarks.fairness grades   who wins each grade of each game, and what such a deal costs to find
python -m benchmarks.fairness traps    whether harder grades of the open games punish more moves
python -m benchmarks.fairness starts   how long the first race of each game and grade waits on a new server

Each exits with 1 unless the whole 95% interval of every figure meets its target. The deals come from a fixed
seed, and none was used to tune the player. The players have other seeds than those that pick a deal.
"""

import asyncio
import math
import random
import statistics
import sys
import tempfile
import time
from collections.abc import Iterator
from itertools import count, islice, product
from pathlib import Path
from typing import NamedTuple

import click

from samedeal.client import connect
from samedeal.rules import referee
from samedeal.rules.board import Board
from samedeal.rules.deals import LAST_DEAL
from samedeal.rules.games import GAMES
from samedeal.rules.moves import CELL, FOUNDATION, MAX_PILES, Transfer
from samedeal.rules.options import legal_moves
from samedeal.solver.careful import play_carefully
from samedeal.solver.casual import play_casually
from samedeal.solver.dealing import first_graded
from samedeal.solver.difficulty import DIFFICULTIES
from samedeal.solver.search import Budget, decide
from samedeal.solver.shortest import short_win
from tests.support.server import Server

LEAST_OF_RANDOM_DEALS = {"klondike": 0.55, "klondike-draw3": 0.25}
LEAST_OF_SEALED_DEALS = {"trigon": 0.95, "klondike": 0.85, "klondike-draw3": 0.85}
MOST_BY_RANDOM_MOVES = 0.6
MOST_BY_CASUAL_PLAY_IF_HARD = 0.25
MOST_CPU_SECONDS = 10
MOST_WAIT_SECONDS = 2
MOST_RANDOM_MOVES = 2000
SEARCH = Budget(states=20_000)


class Share(NamedTuple):
    """Wins in games that were each on a different deal, with Wilson's 95% interval."""

    mean: float
    low: float
    high: float

    @classmethod
    def of(cls, boards):
        won = [board.position.won for board in boards]
        games, mean, z = len(won), statistics.mean(won), 1.96
        middle = mean + z * z / (2 * games)
        reach = z * math.sqrt(mean * (1 - mean) / games + (z / (2 * games)) ** 2)
        return cls(mean, *((middle + side * reach) / (1 + z * z / games) for side in (-1, 1)))

    def __str__(self):
        return f"{100 * self.mean:.1f}% ({100 * self.low:.1f}–{100 * self.high:.1f})"  # noqa: RUF001


def random_numbers(seed) -> Iterator[int]:
    chance = random.Random(seed)
    return (chance.randint(1, LAST_DEAL) for _ in count())


def careful_wins(game, numbers):
    return Share.of(play_carefully(Board.dealt(game, game.deal(number)), number) for number in numbers)


def casual_wins(game, numbers, tries=1):
    return Share.of(best_casual_game(game, number, tries) for number in numbers)


def best_casual_game(game, number, tries):
    """A player who is stuck restarts, and has learnt nothing."""
    for seed in range(number, number + tries):
        if (board := play_casually(game, game.deal(number), seed)[0]).position.won:
            break
    return board


def play_at_random(game, number):
    """Picks among the draw and the moves that go forward, all alike."""
    board, choose = Board.dealt(game, game.deal(number)), random.Random(number).choice
    idle = 0
    for _ in range(MOST_RANDOM_MOVES):
        moves = [move for move in legal_moves(game, board.position) if goes_forward(board, move)]
        idle = 0 if any(isinstance(move, Transfer) for move in moves) else idle + 1
        # Two passes of the stock with nothing to play: every later pass would be the same.
        if not moves or idle > 2 * (game.stock_size + 1):
            break
        board = board.play(choose(moves))
    return board


def goes_forward(board, move):
    """No card leaves a foundation, no run is split, and no King leaves one space for another."""
    if not isinstance(move, Transfer) or move.target == FOUNDATION:
        return True
    if move.source >= MAX_PILES:
        return move.source != FOUNDATION
    tableau = board.position.tableau
    depth = tableau[move.source].index(move.card)
    whole_run = depth == referee.block_start(board.game, board.position, move.source)
    return move.target == CELL or (whole_run and bool(depth or tableau[move.target]))


@click.group()
def main():
    pass


@main.command()
@click.option("--deals", default=4000, show_default=True)
def player(deals):
    missed = False
    click.echo("| Game | Careful | Casual | CPU for a careful game |\n|---|---|---|---|")
    for game in (game for game in GAMES.values() if game.dealt_face_down):
        numbers, began = list(islice(random_numbers(f"player {game.id}"), deals)), time.process_time()
        careful = careful_wins(game, numbers)
        ms = 1000 * (time.process_time() - began) / deals
        click.echo(f"| `{game.id}` | {careful} | {casual_wins(game, numbers)} | {ms:.0f} ms |")
        missed |= careful.low < LEAST_OF_RANDOM_DEALS.get(game.id, 0)
    sys.exit(missed)


@main.command()
@click.argument("games", nargs=-1, type=click.Choice(list(GAMES)))
@click.option("--deals", default=200, show_default=True, help="How many of each grade.")
def grades(games, deals):
    """A star marks a game's default grade."""
    missed = False
    click.echo("| Game | Grade | Careful | Casual | Casual, three tries | Random | CPU to find: mean, most |")
    click.echo("|---" * 7 + "|")
    for name, difficulty in product(games or GAMES, DIFFICULTIES):
        game, candidates = GAMES[name], random_numbers(f"grades {name} {difficulty}")
        numbers, costs = [], []
        for _ in range(deals):
            began = time.process_time()
            numbers.append(first_graded(game, difficulty, candidates))
            costs.append(time.process_time() - began)
        careful, casual = careful_wins(game, numbers), casual_wins(game, numbers)
        at_random = Share.of(play_at_random(game, number) for number in numbers)
        restarting = casual_wins(game, numbers, tries=3)
        is_default, cost = difficulty == game.default_difficulty, statistics.mean(costs)
        click.echo(
            f"| `{name}` | {difficulty}{' ★' * is_default} | {careful} | {casual} | {restarting} "
            f"| {at_random} | {cost:.2f} s, {max(costs):.1f} s |"
        )
        missed |= careful.low < LEAST_OF_SEALED_DEALS.get(name, 0) or cost > MOST_CPU_SECONDS
        missed |= difficulty == "easy" and casual.low < 0.5
        missed |= difficulty == "hard" and casual.high > MOST_BY_CASUAL_PLAY_IF_HARD
        missed |= is_default and (
            min(careful.low, restarting.low) < 0.5 or at_random.high > MOST_BY_RANDOM_MOVES
        )
    sys.exit(missed)


@main.command()
@click.option("--deals", default=60, show_default=True, help="How many of each grade.")
def traps(deals):
    """Checks the grades of the open games without the casual player, who gives them."""
    missed = False
    click.echo("| Game | Grade | Moves that lose | Moves in a short win |\n|---|---|---|---|")
    for game in (GAMES["thoughtful"], GAMES["freecell"]):
        means = {}
        for difficulty in DIFFICULTIES:
            candidates = random_numbers(f"traps {game.id} {difficulty}")
            rows = [traps_in(game, first_graded(game, difficulty, candidates)) for _ in range(deals)]
            means[difficulty] = [mean_and_noise(column) for column in zip(*rows, strict=True)]
            cells = " | ".join(f"{mean:.1f} ± {noise:.1f}" for mean, noise in means[difficulty])
            click.echo(f"| `{game.id}` | {difficulty} | {cells} |")
        for (easy, easy_noise), (hard, hard_noise) in zip(means["easy"], means["hard"], strict=True):
            missed |= easy + easy_noise >= hard - hard_noise
    sys.exit(missed)


def traps_in(game, number):
    """The percentage of the moves on offer early in a short win that are proved to lose, and its length."""
    board, verdicts = Board.dealt(game, game.deal(number)), []
    win = short_win(game, board.position, SEARCH, SEARCH).moves
    for index, played in enumerate(win[:40]):
        if index % 4 == 0:
            moves = [move for move in legal_moves(game, board.position) if goes_forward(board, move)]
            verdicts += [decide(game, board.play(move).position, SEARCH) for move in moves]
        board = board.play(played)
    return 100 * verdicts.count("unwinnable") / len(verdicts), len(win)


def mean_and_noise(values):
    return statistics.mean(values), 2 * statistics.stdev(values) / math.sqrt(len(values))


@main.command()
@click.option("--races", default=2, show_default=True, help="How many in a row, of each game and grade.")
def starts(races):
    """Starts a server on loopback, leaves it for a minute, and then starts races one after another."""
    waits = asyncio.run(waits_for_starts(races))
    for race in range(races):
        seconds = waits[race::races]
        click.echo(
            f"race {race + 1}: median {statistics.median(seconds):.2f} s, longest {max(seconds):.2f} s"
        )
    sys.exit(max(waits) > MOST_WAIT_SECONDS)


async def waits_for_starts(races):
    waits = []
    with tempfile.TemporaryDirectory() as folder:
        server = await Server(Path(folder), stock=True).start()
        try:
            await asyncio.sleep(60)
            for game, difficulty, _ in product(GAMES, DIFFICULTIES, range(races)):
                async with connect(server.url, name=f"racer {len(waits)}") as client:
                    began = time.perf_counter()
                    await client.create_room(game=game, difficulty=difficulty, countdown=0)
                    await client.ready()
                    await client.started()
                    waits.append(time.perf_counter() - began)
        finally:
            await server.stop()
    return waits


if __name__ == "__main__":
    main()
