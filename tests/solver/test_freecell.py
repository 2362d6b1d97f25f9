"""What only FreeCell asks of the solver. The other files here cover it with every game."""

import random
from dataclasses import replace
from itertools import count, islice

import pytest

from samedeal.rules.board import Board
from samedeal.rules.games import FREECELL
from samedeal.rules.moves import FOUNDATION
from samedeal.rules.options import legal_moves
from samedeal.solver import freecell
from samedeal.solver.advice import out_of_moves, undos_to_winnable
from samedeal.solver.casual import CasualPlayer, play_casually
from samedeal.solver.hints import hint_line
from samedeal.solver.packing import unpacked
from samedeal.solver.search import Budget, decide, solve
from samedeal.solver.steps import SPACE, steps_of
from tests.rules.variants import TWO_CELLS
from tests.solver.endgames import played
from tests.solver.verdicts import start
from tests.support.samples import FREECELL_DEALS


@pytest.mark.parametrize("row", FREECELL_DEALS, ids=lambda row: row["deal"])
def test_the_verdict_is_fc_solves(row):
    assert solve(FREECELL, start(FREECELL, row["deal"]), Budget()).verdict == row["verdict"]


@pytest.mark.parametrize("game", [FREECELL, TWO_CELLS], ids=lambda game: game.id)
def test_the_kernel_offers_the_moves_that_the_rules_allow(game):
    """A move that it missed could prove a false loss. One kernel state follows the whole of each game."""
    openings = (start(game, number) for number in count(1))
    for position in islice((each for each in openings if decide(game, each, Budget()) == "winnable"), 3):
        mover, _, state = freecell.prepared(game, position, freecell.DECIDING)
        for move in solve(game, position, Budget()).moves:
            steps = list(mover.steps(state))
            offered = dict(zip(unpacked(steps), steps, strict=True))
            legal = {steps_of(game, position, [each])[0] for each in legal_moves(game, position)}
            assert set(offered) == legal - {(pile[0], SPACE) for pile in position.tableau if pile}
            mover.take(state, offered[steps_of(game, position, [move])[0]])
            position = played(game, position, [move])


def test_fewer_cells_lose_deals_that_four_win():
    verdicts = {decide(TWO_CELLS, start(TWO_CELLS, number), Budget()) for number in range(1, 15)}
    assert verdicts == {"winnable", "unwinnable"}


def test_other_house_rules_are_refused_rather_than_misjudged():
    game = replace(FREECELL, builds_in_suit=True)
    with pytest.raises(ValueError, match="differs from FreeCell"):
        decide(game, start(game, 1), Budget())


def test_careless_play_reaches_a_dead_end_and_undos_lead_out_of_it():
    chance, board = random.Random(1), Board.dealt(FREECELL, FREECELL.deal(1))
    while not out_of_moves(FREECELL, board.position):
        board = board.play(chance.choice(list(legal_moves(FREECELL, board.position))))
    assert hint_line(board).verdict == "unwinnable"
    positions = board.undoable()
    assert decide(FREECELL, positions[undos_to_winnable(FREECELL, positions)], Budget()) == "winnable"


def test_the_casual_player_carries_on_when_its_cards_are_sent_home_for_it():
    number = next(n for n in count(1) if play_casually(FREECELL, FREECELL.deal(n), 0)[0].position.won)
    board, player = Board.dealt(FREECELL, FREECELL.deal(number)), CasualPlayer()
    while move := player.choose(board):
        board = board.play(move)
        moves = legal_moves(FREECELL, board.position)
        if board.position.banked > 30 and (home := [each for each in moves if each.target == FOUNDATION]):
            board = board.play(home[-1])
    assert board.position.won
