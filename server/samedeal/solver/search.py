"""Whether a position can be won, and how."""

from typing import Literal, NamedTuple, TypeAlias

from samedeal.rules import referee
from samedeal.rules.games import Game
from samedeal.rules.moves import Move, Transfer
from samedeal.rules.position import Position
from samedeal.solver import freecell, thoughtful, trigon
from samedeal.solver.budget import Budget, Meter, OverBudget
from samedeal.solver.steps import Line, Step, play_step, tidied

__all__ = ["Budget", "Solution", "Verdict", "decide", "solve"]

Verdict: TypeAlias = Literal["winnable", "unwinnable", "unknown"]


class Solution(NamedTuple):
    verdict: Verdict
    moves: tuple[Move, ...] = ()
    """The way to win, if there is one."""


def solve(game: Game, position: Position, budget: Budget) -> Solution:
    """Sees every card, face down or not. A win has been replayed by the rules engine."""
    verdict, steps = _search(game, position, budget)
    if verdict != "winnable":
        return Solution(verdict)
    if game.solver == "freecell":
        # This search counts moves, so its lines have few detours, and tidying would cost more than it did.
        line = Line(game, position, steps)
        check_won(line.played[-1].position)
        return Solution(verdict, line.moves)
    moves = tidied(game, position, steps)
    for move in moves:
        position = (
            referee.transfer(game, position, move)
            if isinstance(move, Transfer)
            else referee.draw(game, position)
        )
    check_won(position)
    return Solution(verdict, moves)


def decide(game: Game, position: Position, budget: Budget) -> Verdict:
    """The verdict of `solve`, replayed likewise, without the cost of tidying a line that nobody will read."""
    verdict, steps = _search(game, position, budget)
    if verdict == "winnable":
        for step in steps:
            position = play_step(game, position, step).position
        check_won(position)
    return verdict


def _search(game: Game, position: Position, budget: Budget) -> tuple[Verdict, list[Step]]:
    try:
        if game.solver == "trigon":
            steps = trigon.winning_steps(position)
        elif game.solver == "freecell":
            steps = freecell.winning_steps(game, position, Meter(budget))
        else:
            steps = thoughtful.winning_steps(game, position, Meter(budget))
    except OverBudget:
        return "unknown", []
    return ("unwinnable", []) if steps is None else ("winnable", steps)


def check_won(position: Position) -> None:
    if not position.won:
        raise AssertionError("The solver's line does not win.")
