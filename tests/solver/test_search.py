import itertools

import pytest

from samedeal.rules.games import GAMES
from samedeal.rules.notation import write_move
from samedeal.solver import search, trigon
from samedeal.solver.search import Budget, Solution, decide, solve
from tests.rules.tables import table
from tests.solver.endgames import every_game, played
from tests.solver.verdicts import start, verdicts

TRIGON, THOUGHTFUL, SPLIT = GAMES["trigon"], GAMES["thoughtful"], GAMES["thoughtful-split"]
STUBBORN = start(SPLIT, 50046)
"""Takes about 700,000 states to decide."""


def line(game, position):
    return " ".join(map(write_move, solve(game, position, Budget()).moves))


def test_every_trigon_verdict_matches_solvitaire():
    rows = verdicts(TRIGON)
    assert len(rows) == 1000
    assert [decide(TRIGON, start(TRIGON, row["deal"]), Budget()) for row in rows] == [
        row["verdict"] for row in rows
    ]


@pytest.mark.parametrize("name", ["thoughtful", "thoughtful-split", "thoughtful-draw1-split"])
def test_no_thoughtful_verdict_goes_against_other_solvers(name):
    game = GAMES[name]
    pairs = [
        (row["verdict"], decide(game, start(game, row["deal"]), Budget(states=4000)))
        for row in verdicts(game)[:40]
    ]
    assert ("winnable", "unwinnable") not in pairs
    assert ("unwinnable", "winnable") not in pairs
    assert ("unwinnable", "unwinnable") in pairs
    assert sum(ours == "unknown" for _, ours in pairs) <= 12


@every_game
def test_a_win_comes_with_moves_that_the_rules_accept(game):
    solution = solve(game, start(game, 1), Budget())
    assert solution.verdict == "winnable"
    assert played(game, start(game, 1), solution.moves).won


@every_game
def test_a_won_game_needs_no_moves(game):
    won = table(foundations="KC KD KH KS", cells="- " * game.cells, width=len(game.piles))
    assert solve(game, won, Budget()) == Solution("winnable", ())


@pytest.mark.parametrize("entry", [solve, decide])
def test_a_line_that_does_not_win_is_never_passed_on(entry, monkeypatch):
    winning_steps = trigon.winning_steps
    monkeypatch.setattr(search.trigon, "winning_steps", lambda position: winning_steps(position)[:-1])
    with pytest.raises(AssertionError, match="does not win"):
        entry(TRIGON, start(TRIGON, 1), Budget())


def test_the_states_run_out():
    assert solve(SPLIT, STUBBORN, Budget(states=2000)) == Solution("unknown", ())


def test_the_memory_runs_out():
    assert solve(SPLIT, STUBBORN, Budget(megabytes=1)).verdict == "unknown"


def test_the_time_runs_out_by_the_callers_clock():
    ticks = itertools.count(100)
    assert solve(SPLIT, STUBBORN, Budget(seconds=3, clock=lambda: next(ticks))).verdict == "unknown"
    assert next(ticks) == 104


def test_a_time_limit_needs_a_clock():
    with pytest.raises(ValueError, match="clock"):
        Budget(seconds=1)
