import random
from dataclasses import astuple, replace
from itertools import accumulate, pairwise
from statistics import fmean

from samedeal.rules.board import Board
from samedeal.rules.games import GAMES
from samedeal.rules.moves import Action
from samedeal.rules.position import Position
from samedeal.rules.progress import progress
from tests.rules.casual_wins import casual_wins, shares
from tests.rules.tables import every_game, every_stock_game

NEVER_FITTED_ON = 500_001


def a_win(game):
    dealt, moves = next(casual_wins(GAMES[game], NEVER_FITTED_ON, 1))
    return list(accumulate(moves, Board.play, initial=dealt))


def with_faces(board, faces):
    """The same table, with each card swapped for the one that `faces` gives."""
    tableau, down, stock, waste, foundations, cells = astuple(board.position)

    def swapped(pile):
        return tuple(faces[card] for card in pile)

    def all_swapped(piles):
        return tuple(map(swapped, piles))

    position = Position(
        all_swapped(tableau),
        down,
        swapped(stock),
        swapped(waste),
        all_swapped(foundations),
        all_swapped(cells),
    )
    return replace(board, deal=swapped(board.deal), position=position, seen=swapped(board.seen))


@every_game
def test_it_is_within_eight_points_of_the_share_of_own_moves(game):
    wins = casual_wins(GAMES[game], NEVER_FITTED_ON, 30)
    assert fmean(abs(progress(board) - share) for win in wins for board, share in shares(*win)) < 8


@every_game
def test_it_runs_from_0_at_the_deal_to_100_at_the_win_and_only_then(game):
    first, *between, last = map(progress, a_win(game))
    assert (first, last) == (0, 100)
    assert 0 <= min(between) < 90 < max(between) < 100


@every_game
def test_an_undo_and_a_restart_send_it_back(game):
    for before, after in pairwise(a_win(game)[:-1]):
        assert progress(after.play(Action.UNDO)) == progress(before)
        assert progress(after.play(Action.RESTART)) == 0


@every_stock_game
def test_a_draw_says_nothing_of_the_card_that_it_turns(game):
    for board in a_win(game):
        if board.position.stock or board.position.waste:
            assert progress(board.play(Action.DRAW)) == progress(board)


@every_game
def test_shuffling_the_cards_changes_nothing(game):
    """Not the unseen cards alone: a rival on the same deal may not have seen the others yet."""
    chance = random.Random(game)
    for board in a_win(game):
        assert progress(with_faces(board, chance.sample(range(52), 52))) == progress(board)
