import json

import pytest
from click.testing import CliRunner

from samedeal.cli import main
from samedeal.rules.deals import LAST_DEAL, seed_number
from samedeal.rules.games import KLONDIKE
from samedeal.solver.dealing import first_graded
from tests.support.samples import DEALS, FREECELL_DEALS


def deal(*arguments):
    return CliRunner().invoke(main, ["deal", *arguments])


def rows(*arguments):
    return [json.loads(line) for line in deal(*arguments, "--json").stdout.splitlines()]


def test_json_lists_deals_from_the_seed_up():
    assert rows("#1", "--count", "3", "--game", "Thoughtful") == [
        {"game": "thoughtful", **d} for d in DEALS[:3]
    ]


def test_freecell_has_eight_piles_and_no_stock():
    expected = {"game": "freecell", "deal": "1", "tableau": FREECELL_DEALS[0]["tableau"], "stock": []}
    assert rows("1", "--game", "FreeCell") == [expected]
    lines = deal("1", "--game", "freecell").stdout.splitlines()
    assert (lines[1].split(), lines[-1].split()) == (list("12345678"), ["6S", "9C", "2H", "6H"])


def test_a_phrase_is_dealt_by_its_number():
    assert rows("Friday night") == rows(str(seed_number("friday night")))


def test_a_phrase_is_said_to_be_one():
    assert "taken as a phrase" in deal("1234x").stderr
    assert deal("ms12345").output == deal("12345").output


def test_counting_wraps_after_the_last_deal():
    assert [row["deal"] for row in rows(str(LAST_DEAL), "--count", "2")] == [str(LAST_DEAL), "1"]


def test_a_difficulty_picks_random_deals_as_a_server_does():
    numbers = [int(row["deal"]) for row in rows("--game", "klondike", "--difficulty", "Hard", "--count", "2")]
    assert len(set(numbers)) == 2
    for number in numbers:
        assert number > 2**32
        assert first_graded(KLONDIKE, "hard", [number]) == number


@pytest.mark.parametrize("arguments", [[], ["1", "--difficulty", "easy"]])
def test_it_takes_either_a_seed_or_a_difficulty(arguments):
    result = deal(*arguments)
    assert (result.exit_code, result.stdout) == (2, "")
    assert "either SEED or --difficulty" in result.stderr


def test_text_shows_the_table():
    assert deal("1").stdout.splitlines()[:4] == [
        "trigon, deal 1",
        " 1    2    3    4    5    6    7",
        " QH  [7H] [5D] [JC] [9H] [2D] [JD]",
        "      TS  [9S] [KC] [KD] [5H] [7C]",
    ]


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [(["0"], "Deal numbers run"), ([""], "is empty"), (["1", "--game", "spider"], "no game 'spider'")],
)
def test_bad_input_gets_one_line(arguments, reason):
    result = deal(*arguments)
    assert (result.exit_code, result.stdout) == (2, "")
    (line,) = result.stderr.splitlines()
    assert reason in line
