import random

import pytest

from samedeal.errors import Refused
from samedeal.features.tournaments import model
from samedeal.protocol.settings import SettingsChanges
from tests.features.tournaments.evenings import ABSENT, NOW, entered, raced, started


def drawn(tournament):
    return [" ".join(heat.players) for heat in tournament.stages[-1].heats]


@pytest.mark.parametrize("absence", [0, 0.2, 0.95])
def test_every_field_comes_down_to_exactly_one_winner(absence):
    chance = random.Random(absence)
    for count in range(4, 257):
        heat_size = chance.randint(2, 16)
        advance = chance.randint(1, heat_size - 1)
        tournament = entered(count, heat_size, advance)
        ratings = {player: chance.randint(990, 1010) for player in tournament.entrants}
        left = set(tournament.entrants)
        while not tournament.finished:
            assert model.winner(tournament, ()) is None
            tournament = started(tournament, ratings=ratings)
            stage = tournament.under_way
            sizes = [len(heat.players) for heat in stage.heats]
            assert sorted(stage.players) == sorted(left)
            assert max(sizes) <= min(heat_size, min(sizes) + 1)
            top_seeds = sorted((ratings[player] for player in left), reverse=True)[: len(sizes)]
            assert [ratings[heat.players[0]] for heat in stage.heats] == top_seeds

            # So few scores that most heats have a tie.
            cards = {p: None if chance.random() < absence else chance.randint(0, 3) for p in stage.players}
            tournament = raced(tournament, **cards)
            through = set(model.qualifiers(tournament, ()))
            assert through < left
            for heat in stage.heats:
                came = {player for player in heat.players if cards[player] is not None}
                assert len(came & through) == min(len(came), model.cut(tournament, stage))
                assert all(cards[a] >= cards[b] for a in came & through for b in came - through)
            assert all(cards[player] is not None for player in through)
            last_field, left = left, through

        assert len(left) <= 1
        assert model.winner(tournament, ()) in (left or last_field)
        if not absence:
            assert [len(stage.heats) for stage in tournament.stages] == model.plan(count, heat_size, advance)


def test_every_setting_ends_in_a_final():
    for heat_size in range(2, 17):
        for advance in range(1, heat_size):
            for count in (*range(4, 35), 255, 256):
                assert model.plan(count, heat_size, advance)[-1] == 1


def test_heats_are_dealt_there_and_back_by_rating_and_then_by_entry():
    ratings = {f"p{number}": 1000 for number in range(1, 11)} | {"p10": 1200, "p1": 900}
    assert drawn(started(entered(10), ratings=ratings)) == ["p10 p6 p7", "p2 p5 p8", "p3 p4 p9 p1"]


def test_the_top_seed_races_alone_when_pairs_do_not_come_out_even():
    tournament = started(entered(5, heat_size=2, advance=1))
    assert drawn(tournament) == ["p1", "p2 p5", "p3 p4"]
    assert model.qualifiers(raced(tournament, p5=1), ()) == ["p1", "p3", "p5"]


def test_the_cut_is_lowered_when_it_would_let_everyone_through():
    tournament = raced(started(entered(5, heat_size=4, advance=3)))
    assert model.qualifiers(tournament, ()) == ["p1", "p2", "p3", "p4"]


def test_a_tie_at_the_cut_goes_to_the_better_seed():
    tournament = raced(started(entered(8)), p8=9, p4=5, p5=5)
    assert drawn(tournament)[0] == "p1 p4 p5 p8"
    assert model.finishing_order(tournament.stages[0].heats[0]) == [3, 1, 2, 0]
    assert model.qualifiers(tournament, ()) == ["p2", "p3", "p4", "p8"]


def test_a_no_show_is_last_and_never_goes_through():
    tournament = raced(started(entered(8)), p1=None, p4=None, p5=None)
    assert model.finishing_order(tournament.stages[0].heats[0])[0] == 3
    assert model.qualifiers(tournament, ()) == ["p2", "p3", "p8"]


def test_the_only_one_to_come_wins_and_with_nobody_the_best_seed():
    nobody = dict.fromkeys(entered(8).entrants)
    assert model.winner(raced(started(entered(8)), **nobody | {"p7": 0}), ()) == "p7"
    assert model.winner(raced(started(entered(8)), **nobody), ()) == "p1"


def test_whoever_is_excluded_makes_way_for_the_next():
    tournament = raced(started(entered(8)))
    excluded = {"p1", "race1-2/1"}
    assert model.qualifiers(tournament, excluded) == ["p2", "p4", "p5", "p6"]
    tournament = raced(started(tournament, excluded), p6=3, p5=2)
    assert [model.winner(tournament, excluded) for excluded in ((), {"p6"})] == ["p6", "p5"]
    assert model.winner(tournament, {f"race2-1/{seat}" for seat in range(4)}) is None


def test_a_heat_ends_once():
    tournament = started(entered(8))
    once = model.end_heat(tournament, "race1-1", raced(tournament).stages[0].heats[0].results, NOW)
    assert once.under_way is not None
    assert model.end_heat(once, "race1-1", [ABSENT] * 4, NOW) == once


def test_the_next_stage_is_due_after_the_pause_unless_put_off():
    tournament = raced(started(entered(8, pause=45)))
    assert tournament.starts == NOW + 45_000
    assert model.put_off(tournament, "organiser", NOW + 1).starts == NOW + 300_001
    with pytest.raises(Refused, match="Only the organiser"):
        model.put_off(tournament, "p1", NOW)


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"heat_size": 1}, "heat size must be from 2 to 16"),
        ({"heat_size": 17}, "heat size must be from 2 to 16"),
        ({"advance": 0}, "From 1 to 3 may advance from a heat of 4"),
        ({"advance": 4}, "From 1 to 3 may advance from a heat of 4"),
        ({"name": " \u200b "}, "needs a name"),
        ({"name": "x" * 61}, "at most 60"),
        ({"settings": SettingsChanges(seed=7)}, "cannot have a seed"),
        ({"starts": NOW - 1}, "within the next 60 days"),
    ],
)
def test_impossible_settings_name_their_cause(fields, cause):
    with pytest.raises(Refused, match=cause):
        entered(0, **fields)


def test_entries():
    tournament = entered(4)
    assert model.enter(tournament, "p2") == tournament
    assert model.enter(model.withdraw(tournament, "p1", "p1"), "p1").entrants == ("p2", "p3", "p4", "p1")
    for cause, attempt in {
        "removed you": lambda: model.enter(model.withdraw(tournament, "organiser", "p1"), "p1"),
        "Only the organiser": lambda: model.withdraw(tournament, "p2", "p1"),
        "entries are closed": lambda: model.enter(started(tournament), "late"),
        "it takes 256": lambda: entered(257),
        "at least 4 entrants, and this one has 3": lambda: started(tournament, excluded={"p4"}),
        "under way": lambda: started(started(tournament)),
        "is over": lambda: started(raced(started(tournament))),
    }.items():
        with pytest.raises(Refused, match=cause):
            attempt()
