from samedeal.rules.games import GAMES
from samedeal.rules.notation import write_move
from samedeal.rules.options import finishing_moves, legal_moves
from tests.rules.tables import table


def finish(game, position):
    moves = finishing_moves(GAMES[game], position)
    return None if moves is None else " ".join(map(write_move, moves))


def test_face_down_cards_are_no_part_of_a_run():
    moves = legal_moves(GAMES["trigon"], table("[8H] 7H|9H|AS"))
    assert list(map(write_move, moves)) == ["AS:3>F"]


def test_a_finish_banks_from_tableau_and_waste():
    position = table("KS QH|KH", waste="QS", foundations="KC KD JH JS")
    assert finish("thoughtful", position) == "QH:1>F KH:2>F QS:W>F KS:1>F"


def test_a_finish_redeals_as_often_as_it_makes_progress():
    position = table(waste="KS QS JS", foundations="KC KD KH TS")
    assert finish("trigon", position) == "JS:W>F QS:W>F KS:W>F"
    position = table(waste="TS KS 9S QS 8S JS", foundations="KC KD KH 7S")
    assert finish("trigon", position) == (
        "D D D D D D 8S:W>F D D D D D 9S:W>F D D D D TS:W>F D D D JS:W>F QS:W>F KS:W>F"
    )


def test_a_card_that_draws_of_three_never_reach_is_no_finish():
    position = table(stock="JS QS KS", foundations="KC KD KH TS")
    assert finish("thoughtful", position) is None
    assert finish("thoughtful-draw1", position) == "D JS:W>F D QS:W>F D KS:W>F"


def test_a_card_that_needs_a_tableau_move_is_no_finish():
    assert finish("thoughtful", table("QS KS", foundations="KC KD KH JS")) is None
