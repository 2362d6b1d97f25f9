import random
from contextlib import suppress
from statistics import median

import pytest

from samedeal.rules.deals import deal_numbered
from samedeal.rules.games import GAMES
from samedeal.rules.options import legal_moves
from samedeal.solver.search import Budget, solve
from samedeal.solver.shortest import Shortest, par_line, shortest
from tests.rules.tables import table
from tests.solver.endgames import TooBig, every_endgame, every_game, fewest_moves, played, random_endgame
from tests.solver.verdicts import start, verdicts

THOUGHTFUL = GAMES["thoughtful"]
LITTLE = Budget(states=5_000)


def winnable(game):
    return [start(game, row["deal"]) for row in verdicts(game) if row["verdict"] == "winnable"]


def exactly(game, position):
    return shortest(game, position, Budget(), Budget())


@every_endgame
def test_a_line_proved_shortest_is_as_short_as_a_plain_search_finds(game):
    rng = random.Random(game.id)
    agreed = 0
    while agreed < 10:
        position = random_endgame(game, rng)
        found = exactly(game, position)
        # With no more than a move for each card, a win is plainly the shortest.
        if len(found.moves) > 52 - position.banked:
            assert found.proved
            assert played(game, position, found.moves).won
            with suppress(TooBig):
                assert len(found.moves) == fewest_moves(game, position, most=300), position
                agreed += 1


@pytest.mark.parametrize(
    ("name", "position"),
    [
        ("thoughtful", table("QS KC|JH QH KD|9H TH JD QD QC JC KS KH", foundations="TC TD 8H JS")),
        ("thoughtful-split", table("QC TD JD KS KH QS|KC|QD QH KD", waste="9D", foundations="JC 8D JH JS")),
    ],
    ids=["a card taken back", "a block split"],
)
def test_the_rarer_moves_count_too(name, position):
    assert len(exactly(GAMES[name], position).moves) == fewest_moves(GAMES[name], position, most=1500)


@every_game
def test_no_move_leads_to_a_shorter_win_than_one_proved_shortest(game):
    """Late in a real game, with more of a stock than a plain search could cope with."""
    win = shortest(game, start(game, 1), LITTLE, LITTLE).moves
    proofs = 0
    for left in range(40, 70, 6):
        position = played(game, start(game, 1), win[:-left])
        if (here := shortest(game, position, LITTLE, LITTLE)).proved:
            proofs += 1
            afters = (played(game, position, [move]) for move in legal_moves(game, position))
            onward = [shortest(game, after, LITTLE, LITTLE).moves for after in afters]
            assert min(len(moves) for moves in onward if moves) >= len(here.moves) - 1
    assert proofs


def test_a_search_cut_short_claims_no_proof():
    game = GAMES["trigon"]
    whole, brief = exactly(game, start(game, 1)), shortest(game, start(game, 1), Budget(), Budget(states=0))
    assert whole.proved
    assert not brief.proved
    assert len(whole.moves) < len(brief.moves)


def test_a_search_out_of_memory_keeps_its_win():
    found = shortest(THOUGHTFUL, start(THOUGHTFUL, 1), Budget(), Budget(megabytes=2))
    assert not found.proved
    assert played(THOUGHTFUL, start(THOUGHTFUL, 1), found.moves).won


@pytest.mark.parametrize("name", ["thoughtful", "thoughtful-split", "thoughtful-draw1-split"])
def test_it_wins_wherever_the_exhaustive_search_does_and_never_in_more_moves(name):
    game = GAMES[name]
    for position in winnable(game)[:12]:
        plain, found = solve(game, position, LITTLE), shortest(game, position, LITTLE, LITTLE)
        if plain.verdict == "winnable":
            assert played(game, position, found.moves).won
            assert len(found.moves) <= len(plain.moves)


@pytest.mark.parametrize(("name", "most"), [("thoughtful", 105), ("trigon", 123)])
def test_the_median_is_short_even_on_a_small_budget(name, most):
    game = GAMES[name]
    found = (shortest(game, position, LITTLE, Budget(states=20_000)) for position in winnable(game)[:25])
    assert median(len(each.moves) or 999 for each in found) <= most


def test_a_deal_that_cannot_be_won_has_no_par():
    assert par_line(GAMES["trigon"], deal_numbered(2)) == Shortest("unwinnable", (), proved=False)


@pytest.mark.parametrize(
    ("name", "number", "par"), [("trigon", 1, 115), ("thoughtful", 1, 90), ("freecell", 1, 83)]
)
def test_par_is_the_same_on_every_machine(name, number, par):
    """Fails if the order of search changes, which would set new results against a different par."""
    assert len(par_line(GAMES[name], GAMES[name].deal(number)).moves) == par
