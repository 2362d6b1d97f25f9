"""FreeCell's deals, moves and standard notation."""

import pytest

from samedeal.errors import Unreadable
from samedeal.rules.deals import freecell_deal
from samedeal.rules.games import FREECELL
from samedeal.rules.notation import read_move, write_move
from samedeal.rules.options import finishing_moves
from samedeal.rules.record import Record, read_record, replay, write_record
from tests.rules.tables import after, dealt, names, play, refusal, table
from tests.support.samples import FREECELL_DEALS

WON = [row for row in FREECELL_DEALS if row["verdict"] == "winnable"]
RUN = "2C 9S 8H 7S 6H 5S 4H"


def freecell(piles, cells="- - - -", foundations=""):
    return table(piles, cells=cells, foundations=foundations, width=8)


def record(moves, deal=1, game="freecell"):
    return read_record(f"game: {game}\ndeal: {deal}\n{moves}")


@pytest.mark.parametrize("row", FREECELL_DEALS, ids=lambda row: row["deal"])
def test_a_deal_is_microsofts(row):
    board = dealt("freecell", int(row["deal"]))
    assert list(map(names, board.position.tableau)) == row["tableau"]
    assert board.all_seen


def test_deals_past_microsofts_do_not_repeat_them():
    assert sorted(freecell_deal(2**31 + 1)) == list(range(52))
    assert freecell_deal(2**31 + 1) != freecell_deal(1)


@pytest.mark.parametrize("row", WON, ids=lambda row: row["deal"])
def test_fc_solves_wins_are_read_and_written_in_both_notations(row):
    ours, standard = record(" ".join(row["moves"]), row["deal"]), record(row["standard"], row["deal"])
    assert standard == ours
    assert replay(ours).board.position.won
    assert write_record(ours, standard=True).split()[4:] == row["standard"].split()


@pytest.mark.parametrize(
    ("cells", "others", "most"),
    [
        ("KC KD KH KS", "|JD|QC|QD|QH|QS|JC", 1),
        ("KC - KH -", "|JD|QC|QD|QH|QS|JC", 3),
        ("- - - -", "|JD|QC|QD|QH|QS|JC", 5),
        ("KC KD KH -", "|JD|QC|QD|QH|QS", 4),
        ("KC KD KH KS", "|JD|QC|QD|QH", 4),
    ],
)
def test_a_run_needs_room_and_the_pile_that_it_goes_to_gives_none(cells, others, most):
    position = freecell(f"{RUN}|{others}", cells)
    fits, too_long = RUN.split()[-most], RUN.split()[-most - 1]
    assert len(after("freecell", position, f"{fits}:1>2").tableau[1]) == most
    assert f"has {most + 1} cards, and only {most} can" in refusal("freecell", position, f"{too_long}:1>2")


def test_every_empty_pile_doubles_a_run_that_goes_onto_a_card():
    position = freecell(f"{RUN}|TD|QC|QD|QH|QS|JC", "KC KD - -")
    assert names(after("freecell", position, "9S:1>2").tableau[0]) == ["2C"]


def test_c_is_the_leftmost_empty_cell_or_the_one_with_the_card():
    position = after("freecell", freecell("2C 9S|TD", "KC - KH -"), "9S:1>C 2C:1>C4 9S:C>2 KC:C1>C")
    assert list(map(names, position.cells)) == [[], ["KC"], ["KH"], ["2C"]]


@pytest.mark.parametrize(
    ("cells", "move", "why"),
    [
        ("- - - -", "AS:F>2", "cannot leave its foundation"),
        ("- - - -", "AS:F>C", "cannot leave its foundation"),
        ("- - - -", "5S:1>C", "holds only one card"),
        ("KC - - -", "4H:1>C1", "holds only one card"),
        ("KC KD KH KS", "4H:1>C", "Every cell is full"),
        ("KC KD - -", "KC:C2>3", "King of clubs is not in that cell"),
        ("- - - -", "4H:1>2", "alternating colours"),
        ("- - - -", "4H:W>3", "no place called W"),
        ("- - - -", "D", "no cards left to draw"),
    ],
)
def test_refusals(cells, move, why):
    assert why in refusal("freecell", freecell(f"{RUN}|2H", cells, "AS"), move)


@pytest.mark.parametrize("move", ["AH:6>8", "AH:6>C", "AH:C1>F"])
def test_other_games_have_no_eighth_pile_and_no_cells(move):
    assert "no place called" in refusal("trigon", dealt("trigon").position, move)
    with pytest.raises(Unreadable, match=r"Line 3: .* is not a move"):
        record(move, game="trigon")


def test_a_variant_with_two_cells():
    position = play(dealt("freecell-cells2"), "6C:5>C 8H:5>C").position
    assert refusal("freecell-cells2", position, "4H:5>C") == "Every cell is full."
    assert refusal("freecell-cells2", position, "4H:5>C3") == "This game has no place called C3."


def test_the_rules_send_no_card_home_by_themselves():
    board = play(dealt("freecell"), "6C:5>C 8H:5>C 4H:5>C JS:5>C")
    assert (names(board.position.tableau[4])[-1], board.position.banked) == ("AD", 0)


def test_the_finish_empties_the_cells():
    moves = finishing_moves(FREECELL, freecell("KS", "- QS - -", "KC KD KH JS"))
    assert list(map(write_move, moves)) == ["QS:C>F", "KS:1>F"]
    assert finishing_moves(FREECELL, freecell("QS KS", foundations="KC KD KH JS")) is None


def test_all_that_fc_solve_prints_can_be_pasted():
    printed = (
        "-=-=-=-=-=-=-=-=-=-=-=-\n\n5a 5b 5c \n5d \n\nThis game is solveable.\n"
        "Total number of states checked is 96.\nThis scan generated 161 states.\n"
    )
    assert record(printed) == record("5a 5b 5c 5d")


def test_standard_notation_as_people_type_it():
    assert record("5A, 5b;8H:C2>2 # mixed\nU\nB2").moves == record("6C:5>C1 8H:5>C2 8H:C2>2 U 8H:C2>2").moves


@pytest.mark.parametrize(
    ("moves", "error"),
    [
        ("5a b1 5b", "Move 2 (b1): There are too few cards in C2 for that move."),
        ("5a 12v9", "Move 2 (12v9): There are too few cards in 1 for that move."),
        ("5a 5a 5b", "Move 2 (5a): A cell holds only one card."),
    ],
)
def test_an_illegal_move_in_standard_notation_ends_the_replay(moves, error):
    assert replay(record(moves))[1:] == (1, error)


@pytest.mark.parametrize(("game", "word"), [("trigon", "12"), ("freecell", "h1"), ("freecell", "19")])
def test_what_is_not_standard_notation(game, word):
    with pytest.raises(Unreadable, match="is not a move"):
        record(word, game=game)


def test_standard_notation_leaves_out_what_was_taken_back():
    moves = tuple(map(read_move, ["TC:8>C", "R", "6C:5>C3", "6S:1>C", "U", "8H:5>C", "8H:C>2"]))
    assert write_record(Record(FREECELL, 1, moves), standard=True).endswith("\n5c 5a a2\n")
