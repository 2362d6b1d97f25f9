"""`samedeal solve`: whether a deal, or the end of a record, can be won."""

import json
import math
import sys
import textwrap
import time
from collections.abc import Iterator
from itertools import islice
from typing import Final, NamedTuple

import click

from samedeal.cli.deal import deals_from
from samedeal.cli.verify import load_record
from samedeal.errors import IllegalMove, Unreadable
from samedeal.rules.board import Board
from samedeal.rules.games import GAMES, game_named
from samedeal.rules.notation import write_move
from samedeal.rules.record import replay
from samedeal.rules.standard import has_standard_notation, write_standard
from samedeal.solver import search
from samedeal.solver.shortest import Shortest, shortest

_QUIET_SECONDS: Final = 1.0
_REDRAW_SECONDS: Final = 0.1
_BAR_WIDTH: Final = 30


class _Puzzle(NamedTuple):
    deal: int
    board: Board


@click.command()
@click.argument("seed", required=False)
@click.option("--game", "name", metavar="GAME", help=f"{', '.join(GAMES)}.  [default: trigon]")
@click.option("--count", type=click.IntRange(min=1), help="Solve this many deals, from SEED up.")
@click.option(
    "--record", metavar="FILE", help="Solve the position at the end of a game record (- for stdin)."
)
@click.option(
    "--seconds",
    type=click.FloatRange(min=0, min_open=True),
    default=10,
    show_default=True,
    help="CPU time for each deal, after which its verdict is unknown.",
)
@click.option("--shortest", "fewest", is_flag=True, help="Use the time to look for the shortest win.")
@click.option("--standard", is_flag=True, help="Write FreeCell's moves in its standard notation.")
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object per deal.")
def solve(
    seed: str | None,
    name: str | None,
    count: int | None,
    record: str | None,
    seconds: float,
    fewest: bool,
    standard: bool,
    as_json: bool,
) -> None:
    """Say whether a deal can be won, and how.

    SEED is a deal number, or a phrase in quotes.
    """
    if math.isnan(seconds):
        raise click.BadParameter("nan is not a time.", param_hint="'--seconds'")
    if record is not None:
        if (seed, name, count) != (None, None, None):
            raise click.UsageError(
                "A record names its own game and deal: leave out SEED, --game and --count."
            )
        puzzles: Iterator[_Puzzle] = iter([_end_of(record)])
    elif seed is None:
        raise click.UsageError("Give a SEED, or --record FILE.")
    else:
        named, numbers = game_named(name or "trigon"), islice(deals_from(seed, quiet=as_json), count or 1)
        puzzles = (_Puzzle(number, Board.dealt(named, named.deal(number))) for number in numbers)

    progress = _Progress(count or 1, seconds)
    budget = search.Budget(seconds=seconds, clock=progress.clock)
    try:
        for puzzle in puzzles:
            game, position = puzzle.board.game, puzzle.board.position
            if standard and not has_standard_notation(game):
                raise click.UsageError(f"--standard is FreeCell's notation, and cannot write {game.id}.")
            solution = (
                shortest(game, position, budget, budget) if fewest else search.solve(game, position, budget)
            )
            ms = progress.finish_deal() * 1000
            moves = solution.moves
            words = write_standard(puzzle.board, moves) if standard else list(map(write_move, moves))
            if as_json:
                progress.echo(_as_json(puzzle, solution, ms, words))
            else:
                progress.echo(_as_text(puzzle, solution, ms, [] if count else words))
    finally:
        progress.erase()


def _end_of(path: str) -> _Puzzle:
    try:
        record = load_record(path)
    except Unreadable as refusal:
        raise Unreadable(f"Cannot read {path!r}. {refusal}") from None
    board, _, error = replay(record)
    if error:
        raise IllegalMove(error)
    return _Puzzle(record.deal, board)


def _as_json(puzzle: _Puzzle, solution: search.Solution | Shortest, ms: float, words: list[str]) -> str:
    return json.dumps(
        {
            "game": puzzle.board.game.id,
            "deal": str(puzzle.deal),
            "verdict": solution.verdict,
            "moves": words,
            "ms": round(ms, 3),
        }
        | ({"proved_shortest": solution.proved} if isinstance(solution, Shortest) else {})
    )


def _as_text(puzzle: _Puzzle, solution: search.Solution | Shortest, ms: float, words: list[str]) -> str:
    moves = len(solution.moves)
    verdict = {
        "winnable": f"winnable in {moves} move{'s' * (moves != 1)}" if moves else "already won",
        "unwinnable": "unwinnable",
        "unknown": "unknown: the search ran out of time or memory",
    }[solution.verdict]
    if isinstance(solution, Shortest) and moves:
        verdict += ", proved shortest" if solution.proved else ", the shortest found"
    lines = textwrap.wrap(" ".join(words), 100)
    return "\n".join([f"{puzzle.board.game.id}, deal {puzzle.deal}: {verdict} ({ms:,.1f} ms)", *lines])


class _Progress:
    """A bar on a terminal's stderr, once a run proves long.

    click's bar can neither wait before it appears nor make way for the results that share its terminal.
    """

    def __init__(self, deals: int, seconds: float) -> None:
        self._deals = deals
        self._seconds = seconds
        self._done = 0
        self._deal_started = time.process_time()
        self._next_draw = time.monotonic() + _QUIET_SECONDS if sys.stderr.isatty() else math.inf
        self._shown = ""

    def clock(self) -> float:
        """CPU seconds. The solver asks often, which keeps the bar moving within one deal."""
        now = time.process_time()
        if time.monotonic() >= self._next_draw:
            self._next_draw = time.monotonic() + _REDRAW_SECONDS
            spent = now - self._deal_started
            filled = int(_BAR_WIDTH * (self._done + min(spent / self._seconds, 1)) / self._deals)
            tally = (
                f"{self._done:,} of {self._deals:,} deals"
                if self._deals > 1
                else f"{spent:.0f} of {self._seconds:g} s"
            )
            self._shown = f"[{'#' * filled:-<{_BAR_WIDTH}}] {tally}"
            click.echo(f"\r{self._shown}", nl=False, err=True)
        return now

    def finish_deal(self) -> float:
        """The CPU seconds that it took."""
        self._done += 1
        started, self._deal_started = self._deal_started, time.process_time()
        return self.clock() - started

    def echo(self, result: str) -> None:
        bar = self._shown if sys.stdout.isatty() else ""
        if bar:
            self.erase()
        click.echo(result)
        if bar:
            click.echo(bar, nl=False, err=True)

    def erase(self) -> None:
        if self._shown:
            click.echo(f"\r{' ' * len(self._shown)}\r", nl=False, err=True)
