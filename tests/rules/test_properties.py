"""What holds in every position that play can reach."""

import itertools

from hypothesis import given, settings
from hypothesis import strategies as st

from samedeal.errors import IllegalMove
from samedeal.rules.deals import LAST_DEAL, PILES
from samedeal.rules.games import GAMES
from samedeal.rules.moves import FOUNDATION, Action, Transfer
from samedeal.rules.options import finishing_moves, legal_moves
from tests.rules.tables import dealt, play
from tests.support.samples import WINS

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=100)


@st.composite
def boards(draw):
    """Random play from a new deal, or from part way through a win, since random play seldom gets far."""
    if draw(st.booleans()):
        board = dealt(draw(st.sampled_from(list(GAMES))), draw(st.integers(1, LAST_DEAL)))
    else:
        win = draw(st.sampled_from(WINS))
        board = play(dealt(win.game, int(win.deal)), " ".join(win.moves[: -draw(st.integers(1, 80))]))
    choose = draw(st.randoms(use_true_random=True)).choice
    for _ in range(draw(st.integers(0, 60))):
        ahead = [after for after in map(board.play, options(board)) if not after.position.won]
        board = choose([*ahead, board.play(Action.UNDO) if board.earlier else board])
    return board._replace(earlier=None)  # or a failure would print the whole history


def options(board):
    return list(legal_moves(board.game, board.position))


def accepts(board, move):
    try:
        board.play(move)
    except IllegalMove:
        return False
    return True


@seeded
@given(boards())
def test_all_52_cards_are_always_there(board):
    for move in options(board):
        tableau, down, stock, waste, foundations = board.play(move).position
        assert sorted(itertools.chain(*tableau, stock, waste, *foundations)) == list(range(52))
        assert all(hidden < max(len(pile), 1) for pile, hidden in zip(tableau, down, strict=True))


@seeded
@given(boards())
def test_undo_restores_the_exact_position(board):
    for after in map(board.play, options(board)):
        assert after.position.won or after.play(Action.UNDO).position == board.position


@seeded
@given(boards())
def test_every_face_up_card_has_been_seen(board):
    tableau, down, _, waste, foundations = board.position
    face_up = (pile[hidden:] for pile, hidden in zip(tableau, down, strict=True))
    assert set(itertools.chain(*face_up, waste, *foundations)) <= set(board.seen)
    assert len(set(board.seen)) == len(board.seen)


@settings(seeded, max_examples=60)
@given(boards())
def test_the_listed_moves_are_those_that_the_referee_accepts(board):
    places = itertools.product(range(52), range(FOUNDATION + 1), [*range(PILES), FOUNDATION])
    transfers = [Transfer(card, source, target) for card, source, target in places if source != target]
    listed = options(board)
    assert set(listed) == {move for move in [Action.DRAW, *transfers] if accepts(board, move)}
    assert len(set(listed)) == len(listed)


@seeded
@given(boards())
def test_a_finish_wins(board):
    moves = finishing_moves(board.game, board.position)
    assert moves is None or board.play_all(moves).position.won
