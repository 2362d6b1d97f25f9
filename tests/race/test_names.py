from contextlib import suppress

import pytest
from hypothesis import given, seed, settings
from hypothesis import strategies as st

from samedeal.errors import Refused
from samedeal.race.events import Entrant
from samedeal.race.names import LONGEST_NAME, ghost_id, name_key, player_behind, suffixed, tidy_name
from samedeal.race.text import one_line

SCOTLAND = "🏴\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f"
DISGUISES = [
    "north ",
    "\tnorth\n",
    "NORTH",
    "nor th",
    "north\u00a0",
    "\uff4e\uff4f\uff52\uff54\uff48",
    "\U0001d427orth",
    "nor\u200bth",
    "nor\u200dth",
    "nor\u00adth",
    "\u202enorth",
    "north\u3164",
    "north\u2800",
    "north\ufe0f",
    "no\u034frth",
    "north\U000e0041",
    "north\x00",
]


@pytest.mark.parametrize("disguise", DISGUISES, ids=ascii)
def test_spacing_case_width_and_invisible_characters_make_no_new_name(disguise):
    assert name_key(tidy_name(disguise)) == "north"


def test_an_accent_makes_one_new_name_however_it_is_typed():
    assert name_key("n\u00f6rth") == name_key("no\u0308rth") == name_key("no\u200d\u0308rth") != "north"


@pytest.mark.parametrize("name", ["<b>north</b>", "{north}:*", "北", "👩\u200d🚀", "N'orth & Co"])
def test_markup_and_other_scripts_are_kept_as_typed(name):
    assert tidy_name(name) == name


@pytest.mark.parametrize(
    "name", ["", "  ", "\u200b", "\u200d", "\u3164", "\ufe0f", "\u0301", "n" * 25], ids=ascii
)
def test_a_name_that_cannot_be_seen_or_is_too_long_is_refused(name):
    with pytest.raises(Refused) as refusal:
        tidy_name(name)
    assert refusal.value.code == "bad_name"


def test_a_suffix_always_shows_in_full():
    assert suffixed("north", 2) == "north #2"
    assert suffixed("n" * LONGEST_NAME, 123) == "n" * 19 + " #123"


@pytest.mark.parametrize(
    "emoji", ["🇳🇴", "👨\u200d👩\u200d👧\u200d👦", "👍🏽", "1\ufe0f\u20e3", SCOTLAND], ids=ascii
)
def test_an_emoji_sequence_is_one_character_and_stays_whole(emoji):
    assert one_line(f" go {emoji}\u202e") == f"go {emoji}"
    assert tidy_name(emoji * LONGEST_NAME) == emoji * LONGEST_NAME
    assert suffixed(emoji * LONGEST_NAME, 2) == emoji * (LONGEST_NAME - 3) + " #2"


def test_tags_outside_a_flag_and_towers_of_accents_get_no_such_favour():
    assert one_line("a" + SCOTLAND[1:]) == "a"
    with pytest.raises(Refused):
        tidy_name("x" + "\u0301" * LONGEST_NAME)


@seed(1)
@settings(max_examples=200, deadline=None, database=None)
@given(st.text(st.characters(), max_size=30))
def test_a_tidy_name_is_one_storable_line_that_stays_as_it_is(typed):
    with suppress(Refused):
        name = tidy_name(typed)
        assert name.encode().decode().splitlines() == [name]
        assert name_key(name) == name_key(typed)
        assert name_key(tidy_name(name)) == name_key(name)


def test_a_ghost_carries_its_players_name_and_a_hosts_bot_its_own():
    player = "0123456789"
    assert player_behind(Entrant(player, "north", "person")) == player
    assert player_behind(Entrant(ghost_id(ghost_id(player)), "north", "ghost", ())) == player
    assert player_behind(Entrant("bot-1", "Slow bot", "bot", ())) is None
    assert player_behind(Entrant(ghost_id("bot-1"), "Slow bot", "ghost", ())) is None
