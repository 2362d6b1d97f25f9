from samedeal.rules.games import GAMES
from samedeal.rules.notation import write_move
from samedeal.solver.search import Budget, solve
from samedeal.solver.steps import BANK, SPACE, Line, Step, tidied
from tests.rules.tables import read_card, table
from tests.solver.endgames import every_game, played
from tests.solver.verdicts import start


def planned(plan):
    """A plan is pairs like `QH>KS`, where `F` is a foundation and `-` a space."""
    pairs = [word.split(">") for word in plan.split()]
    return [
        Step(read_card(card), {"F": BANK, "-": SPACE}.get(onto) or read_card(onto)) for card, onto in pairs
    ]


def tidy(position, plan):
    return " ".join(map(write_move, tidied(GAMES["thoughtful-split"], position, planned(plan))))


def test_a_card_banked_and_brought_back_stays_put():
    position = table("KS QH|KH", foundations="KC KD JH QS")
    assert tidy(position, "QH>F QH>KS QH>F KH>F KS>F") == "QH:1>F KH:2>F KS:1>F"


def test_a_card_on_its_way_to_a_foundation_goes_straight_there():
    position = table("KS|KH", stock="QH", foundations="KC KD JH QS")
    assert tidy(position, "QH>KS QH>F KH>F KS>F") == "D QH:W>F KH:2>F KS:1>F"


def test_a_detour_that_is_needed_stays():
    position = table("KS|JH QH|KH", foundations="KC KD TH QS")
    assert tidy(position, "QH>KS JH>F QH>F KH>F KS>F") == "QH:2>1 JH:2>F QH:1>F KH:3>F KS:1>F"


def test_a_run_moves_to_the_twin_of_a_card_that_is_banked():
    position = table("KS QH|KC|KH", foundations="QC KD JH QS")
    assert tidy(position, "KS>F QH>F KH>F KC>F") == "QH:1>2 KS:1>F QH:2>F KH:3>F KC:2>F"


def test_what_is_on_the_table_is_played_before_drawing():
    position = table("JH QH|KS", stock="KH", foundations="KC KD TH QS")
    line = Line(GAMES["thoughtful"], position, planned("KH>- QH>KS JH>F QH>F KH>F KS>F"))
    line.put_draws_last()
    assert " ".join(map(write_move, line.moves)) == "QH:1>2 JH:1>F QH:2>F KS:2>F D KH:W>1 KH:1>F"


@every_game
def test_a_solution_never_comes_back_to_a_position(game):
    positions = [start(game, 1)]
    for move in solve(game, positions[0], Budget()).moves:
        positions.append(played(game, positions[-1], [move]))
    assert len(set(positions)) == len(positions) > 52
