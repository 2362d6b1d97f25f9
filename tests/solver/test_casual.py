from dataclasses import astuple, replace

from samedeal.rules.board import Board
from samedeal.rules.cards import UNSEEN
from samedeal.rules.deals import deal_numbered
from samedeal.rules.games import GAMES
from samedeal.rules.notation import write_move
from samedeal.rules.options import legal_moves
from samedeal.solver.casual import CasualPlayer, play_casually
from tests.solver.endgames import every_game


def face_up_only(board):
    tableau, down, stock, waste, *_ = astuple(board.position)
    position = replace(
        board.position,
        tableau=tuple((UNSEEN,) * hidden + pile[hidden:] for pile, hidden in zip(tableau, down, strict=True)),
        stock=(UNSEEN,) * len(stock),
        waste=(UNSEEN,) * (len(waste) - 1) + waste[-1:],
    )
    return Board(board.game, (UNSEEN,) * 52, position, None, ())


@every_game
def test_hiding_the_unseen_cards_changes_no_choice(game):
    deal = game.deal(1)
    board, player, moves = Board.dealt(game, deal), CasualPlayer(seed=8), []
    while move := player.choose(face_up_only(board)):
        board = board.play(move)
        moves.append(move)
    assert len(moves) > 20
    assert tuple(moves) == play_casually(game, deal, seed=8)[1]


@every_game
def test_every_game_ends_and_nothing_bankable_is_left_on_the_tableau(game):
    for number in range(1, 16):
        board, moves = play_casually(game, game.deal(number), seed=number)
        assert len(moves) < 1000
        assert ">F" not in " ".join(map(write_move, legal_moves(game, board.position)))


def test_players_differ_by_seed():
    games = {play_casually(GAMES["thoughtful"], deal_numbered(1), seed)[1] for seed in range(3)}
    assert len(games) == 3
