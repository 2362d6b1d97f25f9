import pytest
from msgspec.structs import replace

from samedeal.race.results import Outcome
from samedeal.race.scoring import HeadToHead, Score, counts, places, points, ranked, sort_keys

SOLVED = Outcome(1, "north", None, "person", False, "won", 1, 52, 60_000, 120, 100)


def test_progress_beats_cards_and_a_sooner_time_and_ties_share_a_place():
    scores = [Score(9, 1, 44), Score(0, 9, 63), Score(3, 5, 63), Score(1, 5, 63)]
    assert places(sort_keys(scores)) == [4, 3, 1, 1]


def test_one_score_from_before_progress_counted_puts_all_in_order_of_cards():
    assert places(sort_keys([Score(9, 1, 44), Score(0, 9, 63), Score(3, 5)])) == [1, 3, 2]


def test_totals_rank_highest_first_and_ties_keep_their_order():
    assert list(ranked({"a": 1, "b": 7, "c": 7, "d": 0})) == [(1, "b"), (1, "c"), (3, "a"), (4, "d")]


def test_a_point_for_solving_and_one_for_each_rival_beaten():
    assert points([(1, True), (1, True), (3, True), (4, False)]) == [3, 3, 2, 0]


def test_a_meeting_goes_to_the_better_place():
    assert HeadToHead().after(1, 2).after(1, 3).after(2, 1).after(2, 2) == (2, 1, 1)


@pytest.mark.parametrize(
    ("changes", "excluded", "expected"),
    [
        ({}, {"south", "race/0", "other/1"}, True),
        ({}, {"north"}, False),
        ({}, {"race/1"}, False),
        ({"kind": "bot"}, (), False),
        ({"kind": "ghost", "scripted": True}, (), False),
        ({"excused": True}, (), False),
    ],
)
def test_only_a_persons_own_game_counts_and_only_until_it_is_excluded(changes, excluded, expected):
    assert counts("race", replace(SOLVED, **changes), excluded) is expected
