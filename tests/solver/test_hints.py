from dataclasses import replace
from itertools import accumulate

import pytest

from samedeal.rules.board import Board
from samedeal.rules.cards import DECK_SIZE, card_name
from samedeal.rules.games import GAMES
from samedeal.rules.notation import read_move
from samedeal.rules.options import legal_moves
from samedeal.solver.careful import careful_line, play_carefully
from samedeal.solver.hints import HintLine, explained, hint_line
from samedeal.solver.search import Budget, decide
from tests.rules.casual_wins import casual_wins
from tests.rules.tables import dealt, table
from tests.solver.endgames import every_game

TRIGON, THOUGHTFUL = GAMES["trigon"], GAMES["thoughtful"]


def followed(board):
    """The hints from `board`, and the boards before, between and after them."""
    hints = hint_line(board).hints
    return hints, list(accumulate((hint.move for hint in hints), Board.play, initial=board))


def winnable_deal(game, *, carefully):
    boards = (dealt(game, number) for number in range(1, 500))
    winnable = (board for board in boards if decide(board.game, board.position, Budget(20_000)) == "winnable")
    return next(board for board in winnable if play_carefully(board).position.won == carefully)


@every_game
def test_following_hints_ends_in_a_win_and_no_reason_names_an_unseen_card(game):
    board = dealt(game.id)
    hints, boards = followed(board.play(list(legal_moves(game, board.position))[-1]))
    assert boards[-1].position.won
    assert all(hint.card in (None, *board.seen) for hint, board in zip(hints, boards, strict=False))
    assert sum(hint.kind == "win" for hint in hints) < len(hints) / 5


def test_where_the_careful_player_wins_the_hints_are_its_moves():
    hints, boards = followed(winnable_deal("trigon", carefully=True))
    assert not any(hint.unseen for hint in hints)
    kings = [(hint, board) for hint, board in zip(hints, boards, strict=False) if hint.kind == "king"]
    assert kings
    assert all(hint.move == careful_line(board)[0].move for hint, board in [(hints[0], boards[0]), *kings])


@pytest.mark.parametrize("game", ["trigon", "klondike"])
def test_where_the_careful_player_loses_a_hint_says_that_it_relies_on_an_unseen_card(game):
    hints, boards = followed(winnable_deal(game, carefully=False))
    assert boards[-1].position.won
    relying = [board for hint, board in zip(hints, boards, strict=False) if hint.unseen]
    assert 0 < len(relying) < len(hints) / 2
    assert not any(board.all_seen for board in relying)


@pytest.mark.parametrize(
    ("position", "line", "reason"),
    [
        (table("[2C] 7H|8H"), "7H:1>2", ("uncover", None)),
        (table("7H|8H"), "7H:1>2", ("space", None)),
        (table("AC 7H|8H"), "7H:1>2 AC:1>F", ("free", "AC")),
        (table("2S AC"), "AC:1>F", ("home", None)),
        (table("6H|8H", waste="7H"), "7H:W>2 6H:1>2", ("base", "6H")),
        (table("8H", waste="7H"), "7H:W>1", ("stock", None)),
        (table("8H", stock="2C 7H"), "D D 7H:W>1", ("reach", "7H")),
    ],
)
def test_a_move_is_explained_by_what_it_does(position, line, reason):
    board = replace(dealt("trigon"), position=position, seen=tuple(range(DECK_SIZE)))
    hint = explained(board, list(map(read_move, line.split())))
    assert (hint.kind, None if hint.card is None else card_name(hint.card)) == reason


def test_hints_are_shorter_than_casual_wins():
    for board, moves in casual_wins(THOUGHTFUL, 1, 3):
        assert len(hint_line(board).hints) < len(moves)


def test_a_lost_game_gets_a_notice_and_no_moves_to_cycle_through():
    assert hint_line(dealt("trigon", 2)) == HintLine("unwinnable", ())
