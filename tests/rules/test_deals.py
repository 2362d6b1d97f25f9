import hashlib

import pytest

from samedeal.errors import Unreadable
from samedeal.rules.deals import LAST_DEAL, deal_numbered, next_number, seed_number, typed_number
from tests.rules.tables import dealt, every_stock_game, names
from tests.support.samples import DEALS


@pytest.mark.parametrize("sample", DEALS, ids=lambda sample: sample["deal"])
def test_a_number_gives_the_cards_of_pysolfc(sample):
    position = dealt("trigon", int(sample["deal"])).position
    assert [names(pile) for pile in position.tableau] == sample["tableau"]
    assert names(position.stock) == sample["stock"]


@every_stock_game
def test_the_opening_position(game):
    position = dealt(game).position
    assert position.down == ((0, 1, 2, 3, 4, 5, 6) if game.startswith(("trigon", "klondike")) else (0,) * 7)
    assert position.tableau == dealt("trigon").position.tableau
    assert (position.waste, position.foundations) == ((), ((), (), (), ()))


@pytest.mark.parametrize("number", [0, -1, 10**20])
def test_numbers_out_of_range_are_refused(number):
    with pytest.raises(Unreadable, match="from 1 to 99,999,999,999,999,999,999"):
        deal_numbered(number)


def test_the_first_deal_follows_the_last():
    assert [next_number(n) for n in (1, LAST_DEAL - 1, LAST_DEAL)] == [2, LAST_DEAL, 1]


@pytest.mark.parametrize(
    "seed",
    [
        "12345",
        "#12,345",
        " # 12 345 ",
        "0012345",
        "ms12345",
        "MS 12345",
        "12.345",
        "12'345",
        "\uff11\uff12\uff13\uff14\uff15",
    ],
)
def test_a_number_as_people_type_it(seed):
    assert typed_number(seed) == seed_number(seed) == 12345


def test_the_first_and_last_numbers_can_be_typed():
    assert (typed_number("1"), typed_number("9" * 20)) == (1, LAST_DEAL)


@pytest.mark.parametrize("seed", ["0", "#000", "1" + "0" * 20, "9" * 5000], ids=len)
def test_a_typed_number_out_of_range_is_no_phrase(seed):
    with pytest.raises(Unreadable, match="Deal numbers run"):
        seed_number(seed)


@pytest.mark.parametrize("seed", ["Friday night", "  FRIDAY \t night\n", "\uff26riday\u00a0night"])
def test_a_phrase_gives_the_hash_of_its_plain_spelling(seed):
    digest = int(hashlib.sha256(b"friday night").hexdigest(), 16)
    assert typed_number(seed) is None
    assert seed_number(seed) == digest % (10**20 - 1) + 1


def test_case_and_accents_fold_beyond_ascii():
    assert seed_number("Straße") == seed_number("STRASSE")
    assert seed_number("caf\u00e9") == seed_number("cafe\u0301") != seed_number("cafe")


@pytest.mark.parametrize("seed", ["1,2", "1.5", "12.3456", "7 up", "ms", "ms pacman"])
def test_digits_that_spell_no_number_are_a_phrase(seed):
    assert typed_number(seed) is None


def test_a_blank_seed_is_refused():
    with pytest.raises(Unreadable, match="empty"):
        seed_number(" \t")
