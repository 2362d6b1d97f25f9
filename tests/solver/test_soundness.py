"""A win proves itself when it is replayed. These tests are about losses, which cannot."""

import random
from collections import Counter
from contextlib import suppress
from itertools import count, islice

from samedeal.rules.options import legal_moves
from samedeal.solver.advice import out_of_moves
from samedeal.solver.search import Budget, decide, solve
from tests.solver.endgames import (
    TooBig,
    can_reach,
    every_endgame,
    every_game,
    losing_moves,
    played,
    random_endgame,
)
from tests.solver.verdicts import start


@every_endgame
def test_the_pruned_search_agrees_with_a_plain_one(game):
    rng = random.Random(game.id)
    agreed = Counter()
    while min(agreed["winnable"], agreed["unwinnable"]) < 20:
        position = random_endgame(game, rng)
        verdict = decide(game, position, Budget())
        if agreed[verdict] < 20:
            with suppress(TooBig):
                wins = can_reach(game, position, lambda reached: reached.won, most=400)
                assert verdict == ("winnable" if wins else "unwinnable"), position
                assert solve(game, position, Budget()).verdict == verdict
                agreed[verdict] += 1


@every_endgame
def test_out_of_moves_agrees_with_a_plain_search(game):
    rng = random.Random(game.id)
    agreed = Counter()
    while min(agreed[True], agreed[False]) < 15:
        position = random_endgame(game, rng)
        if decide(game, position, Budget()) == "winnable":
            continue
        # Wander, so as to meet the last move that makes progress and the dead end after it.
        for _ in range(12):
            with suppress(TooBig):
                stuck = not can_reach(game, position, _is_ahead_of(position), most=200)
                assert out_of_moves(game, position) == stuck, position
                agreed[stuck] += 1
                if stuck:
                    break
            if not (moves := list(legal_moves(game, position))):
                break
            position = played(game, position, [rng.choice(moves)])


@every_game
def test_no_move_leads_from_a_lost_position_to_a_win(game):
    """Looks where an unsound shortcut would show: one move off a winning line, in whole deals."""
    budget = Budget(states=1)
    for lost in islice(_just_lost(game, budget), 2 if game.builds_in_suit else 8):
        for move in legal_moves(game, lost):
            assert decide(game, played(game, lost, [move]), budget) != "winnable", (lost, move)


def _just_lost(game, budget):
    for number in count(1):
        for _, _, lost in losing_moves(game, start(game, number), budget):
            yield lost


def _is_ahead_of(start):
    return lambda reached: reached.banked > start.banked or sum(reached.down) < sum(start.down)
