import pytest

from samedeal.rules.games import GAMES
from samedeal.rules.notation import read_move
from samedeal.rules.options import legal_moves
from samedeal.solver.advice import hint_line, out_of_moves
from samedeal.solver.search import Solution
from tests.rules.tables import table
from tests.solver.endgames import every_game, played
from tests.solver.verdicts import start
from tests.support.samples import WINS

TRIGON, THOUGHTFUL = GAMES["trigon"], GAMES["thoughtful"]


@pytest.mark.parametrize("win", WINS[::4], ids=str)
def test_out_of_moves_never_shows_along_a_winning_line(win):
    game = GAMES[win.game]
    position = start(game, win.deal)
    for move in win.moves:
        position = played(game, position, [read_move(move)])
        assert not out_of_moves(game, position)
    assert position.won


def test_moves_that_lead_nowhere_do_not_count():
    position = table("[TH] [QH] JH|[TS] [QS] JS", stock="KH KS", foundations="KC KD 9H 9S")
    assert len(list(legal_moves(TRIGON, position))) > 1
    assert out_of_moves(TRIGON, position)


def test_turning_a_card_up_is_progress_even_in_a_lost_game():
    position = table("[TH] [QH] JH|[TS] [QS] [JS] KS", stock="KH", foundations="KC KD 9H 9S")
    assert hint_line(TRIGON, position).verdict == "unwinnable"
    assert not out_of_moves(TRIGON, position)


def test_a_card_that_drawing_three_never_shows_is_no_way_out():
    position = table("QC JC|QD JD|QH JH|QS JS|TC KC|TD KD|TH KH", stock="TS KS", foundations="9C 9D 9H 9S")
    assert out_of_moves(THOUGHTFUL, position)
    assert not out_of_moves(GAMES["thoughtful-draw1"], position)


@every_game
def test_following_hints_ends_in_a_win(game):
    position = played(game, start(game, 1), [read_move("D")])
    assert played(game, position, hint_line(game, position).moves).won


def test_a_lost_game_gets_a_notice_and_no_moves_to_cycle_through():
    assert hint_line(TRIGON, start(TRIGON, 2)) == Solution("unwinnable", ())
