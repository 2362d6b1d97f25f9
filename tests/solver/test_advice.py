from dataclasses import replace
from itertools import islice

import pytest

from samedeal.rules.deals import deal_numbered
from samedeal.rules.games import GAMES
from samedeal.rules.moves import Action
from samedeal.rules.notation import read_move
from samedeal.rules.options import legal_moves
from samedeal.solver.advice import Outlook, out_of_moves, outlook, undos_to_winnable
from samedeal.solver.casual import play_casually
from samedeal.solver.search import Budget, decide
from tests.rules.tables import dealt, play, table
from tests.solver.endgames import played
from tests.solver.verdicts import start, verdicts
from tests.support.samples import DEAD_END_140, WINS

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
    assert outlook(TRIGON, position).verdict == "unwinnable"
    assert not out_of_moves(TRIGON, position)


def test_a_card_that_drawing_three_never_shows_is_no_way_out():
    position = table("QC JC|QD JD|QH JH|QS JS|TC KC|TD KD|TH KH", stock="TS KS", foundations="9C 9D 9H 9S")
    assert out_of_moves(THOUGHTFUL, position)
    assert not out_of_moves(GAMES["thoughtful-draw1"], position)


@pytest.mark.parametrize("game", [TRIGON, THOUGHTFUL], ids=lambda game: game.id)
def test_an_outlook_never_goes_against_other_solvers(game):
    pairs = {(outlook(game, start(game, row["deal"])).verdict, row["verdict"]) for row in verdicts(game)[:20]}
    assert {("winnable", "winnable"), ("unwinnable", "unwinnable")} <= pairs
    assert not {("winnable", "unwinnable"), ("unwinnable", "winnable")} & pairs


def test_an_outlook_does_not_count_the_long_win_of_the_exhaustive_search():
    # A glance at this position finds only a win of 231 moves. The deal's par is 110.
    game, number = GAMES["klondike"], 39209655586956017050
    position = played(game, start(game, number), map(read_move, ["4C:1>2", "D"]))
    assert outlook(game, position).moves <= 120


def test_an_outlook_counts_the_moves_left():
    assert outlook(TRIGON, table("KH", stock="KS", foundations="KC KD QH QS")) == Outlook("winnable", 3)
    assert outlook(TRIGON, table(foundations="KC KD KH KS")) == Outlook("winnable", 0)
    assert outlook(TRIGON, start(TRIGON, 2)) == Outlook("unwinnable", None)
    assert outlook(GAMES["thoughtful-split"], start(THOUGHTFUL, 50046)) == Outlook("unknown", None)


def undone(board, undos):
    return board.play_all([Action.UNDO] * undos).position


def test_the_way_back_from_a_dead_end_passes_the_moves_that_only_lead_to_it_again():
    board = play(dealt("trigon", 140), " ".join(DEAD_END_140))
    assert out_of_moves(TRIGON, board.position)
    assert out_of_moves(TRIGON, undone(board, 1))
    assert undos_to_winnable(TRIGON, board.undoable()) == 34
    assert outlook(TRIGON, undone(board, 34)).verdict == "winnable"


def test_there_is_no_way_back_in_a_deal_that_cannot_be_won():
    stuck = table("[TH] [QH] JH|[TS] [QS] JS|9S", stock="KH KS", foundations="KC KD 9H 8S")
    board = play(replace(dealt("trigon"), position=stuck), "D 9S:3>F D")
    assert out_of_moves(TRIGON, board.position)
    assert undos_to_winnable(TRIGON, board.undoable()) is None


@pytest.mark.parametrize("game", [TRIGON, THOUGHTFUL], ids=lambda game: game.id)
def test_from_the_dead_ends_of_winnable_deals_there_is_always_a_way_back(game):
    numbers = (int(row["deal"]) for row in verdicts(game) if row["verdict"] == "winnable")
    ends = (play_casually(game, deal_numbered(number), seed=0)[0] for number in numbers)
    for board in islice((board for board in ends if out_of_moves(game, board.position)), 8):
        check_way_back(board)


def check_way_back(board):
    undos = undos_to_winnable(board.game, board.undoable())
    verdicts = [decide(board.game, undone(board, count), Budget()) for count in (undos, undos - 1)]
    assert verdicts == ["winnable", "unwinnable"]


def test_the_way_back_passes_positions_that_get_further_but_are_lost():
    moves = """
        QH:5>2 JC:5>2 6D:5>1 4S:7>6 8S:7>3 D AC:W>F D D 3S:W>5 D 2H:W>5 D 7H:W>3 AD:W>F 6C:6>3 TD:6>2 3H:W>3
        D D AS:W>F 7D:W>7 D JH:W>6 D D D TC:W>6 9D:3>6 9S:W>2 AH:W>F 2H:5>F 3H:6>F 8H:W>2 4H:W>F 7C:1>2
        KS:2>1 2C:2>F 6S:W>7 D D D TH:W>3 5S:W>1 4D:5>1 KH:W>2 QS:6>2
    """
    board = play(dealt("thoughtful", 2), moves)
    assert out_of_moves(THOUGHTFUL, board.position)
    check_way_back(board)
