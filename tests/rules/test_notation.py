import pytest

from samedeal.errors import Unreadable
from samedeal.rules.games import game_named
from samedeal.rules.moves import FIRST_FOUNDATION, FOUNDATION, WASTE, Action, Transfer
from samedeal.rules.notation import read_move, write_move
from tests.rules.tables import read_card


@pytest.mark.parametrize(
    ("name", "card"), [("AC", 0), ("AD", 1), ("AH", 2), ("2S", 7), ("10d", 37), ("K♠", 51)]
)
def test_cards(name, card):
    assert read_card(name) == card


@pytest.mark.parametrize(
    ("text", "move"),
    [
        ("D", Action.DRAW),
        ("U", Action.UNDO),
        ("R", Action.RESTART),
        ("AC:1>7", Transfer(0, 0, 6)),
        ("AD:W>F", Transfer(1, WASTE, FOUNDATION)),
        ("KS:F1>F4", Transfer(51, FIRST_FOUNDATION, FIRST_FOUNDATION + 3)),
    ],
)
def test_moves(text, move):
    assert read_move(text) == move
    assert write_move(move) == text


@pytest.mark.parametrize(
    "text", ["th:w>f", "10H:W>F", "10♥\ufe0f:W>F", " T♡ : W -> F ", "TH:W→F", "TH\uff1aW\uff1eF"]
)
def test_a_move_as_people_type_it(text):
    assert write_move(read_move(text)) == "TH:W>F"


@pytest.mark.parametrize("text", ["", "DD", "7H", "7H:3", "1H:3>5", "7X:3>5", "7H:0>5", "7H:3>9", "AS:W>F5"])
def test_what_is_no_move(text):
    with pytest.raises(Unreadable, match="is not a move"):
        read_move(text)


def test_what_is_no_card():
    with pytest.raises(Unreadable, match="'11H:1>2' is not a move"):
        read_card("11H")


def test_games_by_name():
    assert game_named(" Thoughtful draw1_SPLIT ").id == "thoughtful-draw1-split"
    assert game_named("Thoughtful, draw one, split blocks").id == "thoughtful-draw1-split"
    assert game_named("Klondike, draw three").id == game_named("klondike draw 3").id == "klondike-draw3"
    assert game_named("Free Cell").id == "freecell"
    with pytest.raises(Unreadable, match=r"no game 'spider'\. The games are trigon, thoughtful, "):
        game_named("spider")
