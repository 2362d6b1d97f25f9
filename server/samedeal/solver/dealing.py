"""Picks deals worth racing on."""

from collections.abc import Iterable
from typing import Final, NamedTuple

from samedeal.rules.deals import next_number, seed_number, typed_number
from samedeal.rules.games import Game
from samedeal.rules.moves import Move
from samedeal.rules.position import opening
from samedeal.solver.advice import is_instant
from samedeal.solver.casual import play_casually
from samedeal.solver.difficulty import TRIES, Difficulty, is_fair, is_graded
from samedeal.solver.search import Budget, Verdict, decide
from samedeal.solver.shortest import short_win

_QUICK: Final = Budget(states=20_000)
"""Which deal a phrase means depends on this, and on the order in which the kernel searches."""
_THOROUGH: Final = Budget.about(seconds=2)
_BOT_SHORTENING: Final = Budget.about(seconds=0.05)
"""A race waits for this before it starts."""


class Appraisal(NamedTuple):
    number: int
    verdict: Verdict
    next_winnable: int | None
    """On offer when `number` is not known to be winnable."""


def first_graded(game: Game, difficulty: Difficulty, numbers: Iterable[int]) -> int | None:
    """The first of these deals that is proved winnable, has this difficulty, and is fair."""

    def winnable(number: int) -> bool:
        return _verdict(game, number, _QUICK) == "winnable"

    def graded(number: int) -> bool:
        return is_graded(game, game.deal(number), difficulty)

    def fair(number: int) -> bool:
        return is_fair(game, game.deal(number))

    # The cheaper test goes first: Trigon is decided in less time than one casual game takes.
    first, second = (winnable, graded) if is_instant(game) else (graded, winnable)
    return next(filter(fair, filter(second, filter(first, numbers))), None)


def appraise(game: Game, seed: str) -> Appraisal:
    """A phrase moves on to a winnable deal; a typed number stays. Raises Unreadable."""
    number = typed_number(seed)
    if number is None:
        return Appraisal(_first_winnable(game, seed_number(seed)), "winnable", None)
    verdict = _verdict(game, number, _THOROUGH)
    offer = None if verdict == "winnable" else _first_winnable(game, next_number(number))
    return Appraisal(number, verdict, offer)


def bot_line(game: Game, number: int) -> tuple[Move, ...]:
    """A short win if the solver finds one, else the casual game that got furthest."""
    deal = game.deal(number)
    if win := short_win(game, opening(game, deal), _THOROUGH, _BOT_SHORTENING).moves:
        return win
    tries = (play_casually(game, deal, seed) for seed in range(TRIES))
    return max(tries, key=lambda each: each[0].position.banked)[1]


def _first_winnable(game: Game, number: int) -> int:
    while _verdict(game, number, _QUICK) != "winnable":
        number = next_number(number)
    return number


def _verdict(game: Game, number: int, budget: Budget) -> Verdict:
    return decide(game, opening(game, game.deal(number)), budget)
