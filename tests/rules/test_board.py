from dataclasses import replace

import pytest

from samedeal.errors import IllegalMove
from tests.rules.tables import cards, dealt, every_stock_game, play, table
from tests.support.samples import WINS, shortest_win


@pytest.mark.parametrize("win", WINS, ids=str)
def test_a_game_won_elsewhere_is_won_here_by_its_last_move(win):
    board = play(dealt(win.game, int(win.deal)), " ".join(win.moves[:-1]))
    assert not board.position.won
    board = play(board, win.moves[-1])
    assert board.position.won
    assert board.all_seen


@pytest.mark.parametrize("move", ["U", "R", "KS:F>1"])
def test_a_won_game_takes_no_more_moves(move):
    win = shortest_win()
    with pytest.raises(IllegalMove, match="already solved"):
        play(dealt(win.game, int(win.deal)), " ".join([*win.moves, move]))


@every_stock_game
def test_undo_steps_back_one_move_at_a_time(game):
    assert play(dealt(game), "D D D U U").position == play(dealt(game), "D").position


@every_stock_game
def test_restart_returns_to_the_opening(game):
    assert play(dealt(game), "D AH:6>F R").position == dealt(game).position


@pytest.mark.parametrize("moves", ["U", "D U U", "D R U"])
def test_undo_stops_at_the_opening_and_at_a_restart(moves):
    with pytest.raises(IllegalMove, match="no move to undo"):
        play(dealt("trigon"), moves)


def test_undo_turns_a_card_back_down():
    board = replace(dealt("trigon"), position=table("[2C] AH"))
    assert play(board, "AH:1>F U").position == table("[2C] AH")


class TestSeenCards:
    def test_trigon_opens_with_the_top_cards(self):
        assert dealt("trigon").seen == cards("QH TS 5C 4C 3C AH AS")
        assert not dealt("trigon").all_seen

    def test_thoughtful_opens_with_the_tableau(self):
        board = dealt("thoughtful")
        assert board.seen == sum(board.position.tableau, ())

    def test_a_draw_shows_every_card_that_it_turns(self):
        assert play(dealt("thoughtful"), "D").seen[28:] == cards("4H AC 4D")

    @pytest.mark.parametrize("then", ["", "U U", "R", "U U AH:6>F D"])
    def test_a_card_stays_seen_and_is_listed_once(self, then):
        assert play(dealt("trigon"), f"AH:6>F D {then}").seen[7:] == cards("QD 4H")
