"""What holds in every position that play can reach."""

import itertools
from dataclasses import astuple, replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from samedeal.errors import IllegalMove
from samedeal.rules.deals import LAST_DEAL
from samedeal.rules.moves import CELL, FOUNDATION, MAX_PILES, WASTE, Action, Transfer
from samedeal.rules.options import finishing_moves, legal_moves
from tests.rules.tables import dealt, play
from tests.rules.variants import TESTED_GAMES
from tests.support.samples import wins

every_game = pytest.mark.parametrize("game", TESTED_GAMES)
seeded = settings(derandomize=True, database=None, deadline=None, max_examples=20)


@st.composite
def boards(draw, game):
    """Random play from a new deal, or from part way through a win, since random play seldom gets far."""
    if not wins(game) or draw(st.booleans()):
        board = dealt(game, draw(st.integers(1, LAST_DEAL)))
    else:
        win = draw(st.sampled_from(wins(game)))
        board = play(dealt(win.game, int(win.deal)), " ".join(win.moves[: -draw(st.integers(1, 80))]))
    choose = draw(st.randoms(use_true_random=True)).choice
    for _ in range(draw(st.integers(0, 60))):
        ahead = [after for after in map(board.play, options(board)) if not after.position.won]
        board = choose([*ahead, board.play(Action.UNDO) if board.earlier else board])
    return replace(board, earlier=None)  # or a failure would print the whole history


def options(board):
    return list(legal_moves(board.game, board.position))


def accepts(board, move):
    try:
        board.play(move)
    except IllegalMove:
        return False
    return True


@every_game
@seeded
@given(data=st.data())
def test_all_52_cards_are_always_there(game, data):
    board = data.draw(boards(game))
    for move in options(board):
        tableau, down, stock, waste, foundations, cells = astuple(board.play(move).position)
        assert sorted(itertools.chain(*tableau, stock, waste, *foundations, *cells)) == list(range(52))
        assert all(hidden < max(len(pile), 1) for pile, hidden in zip(tableau, down, strict=True))


@every_game
@seeded
@given(data=st.data())
def test_undo_restores_the_exact_position(game, data):
    board = data.draw(boards(game))
    for after in map(board.play, options(board)):
        assert after.position.won or after.play(Action.UNDO).position == board.position


@every_game
@seeded
@given(data=st.data())
def test_every_face_up_card_has_been_seen(game, data):
    board = data.draw(boards(game))
    tableau, down, _, waste, foundations, cells = astuple(board.position)
    face_up = (pile[hidden:] for pile, hidden in zip(tableau, down, strict=True))
    assert set(itertools.chain(*face_up, waste, *foundations, *cells)) <= set(board.seen)
    assert len(set(board.seen)) == len(board.seen)


@every_game
@settings(seeded, max_examples=10)
@given(data=st.data())
def test_the_listed_moves_are_those_that_the_referee_accepts(game, data):
    board = data.draw(boards(game))
    anywhere = [*range(MAX_PILES), WASTE, FOUNDATION, CELL]
    places = itertools.product(range(52), anywhere, anywhere)
    transfers = [Transfer(card, source, target) for card, source, target in places if source != target]
    listed = options(board)
    assert set(listed) == {move for move in [Action.DRAW, *transfers] if accepts(board, move)}
    assert len(set(listed)) == len(listed)


@every_game
@seeded
@given(data=st.data())
def test_a_finish_wins(game, data):
    board = data.draw(boards(game))
    moves = finishing_moves(board.game, board.position)
    assert moves is None or board.play_all(moves).position.won
