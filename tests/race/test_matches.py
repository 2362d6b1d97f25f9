import msgspec
import pytest

from samedeal.protocol.rooms import Match
from samedeal.protocol.settings import Settings, SettingsChanges
from samedeal.race import events as ev
from samedeal.race import lobby
from samedeal.race.settings import changed
from tests.race.rooms import Evening
from tests.support.samples import shortest_win

WIN = shortest_win()


def race(evening, *winners):
    """They clear the deal in the same instant, and everyone else resigns."""
    evening.start(WIN.deal)
    evening.wait(1)
    for winner in winners:
        evening.play(winner, *WIN.moves)
    evening.resign(*(player for player in evening.race.seats if player not in winners))
    evening.store(lobby.rematch(evening.room, evening.room.host, evening.race.id, is_ready=False))
    return evening.room.match


def aim_for(evening, first_to):
    evening.store([ev.Configured(changed(evening.room.settings, SettingsChanges(first_to=first_to)), None)])


def test_the_first_to_the_target_is_champion_and_the_next_race_opens_a_new_match():
    evening = Evening("north", "south", first_to=2)
    assert race(evening, "north") == Match(2, {"north": 1}, None)
    assert race(evening) == Match(2, {"north": 1}, None)
    assert race(evening, "south") == Match(2, {"north": 1, "south": 1}, None)
    assert race(evening, "south") == Match(2, {"north": 1, "south": 2}, "south")
    assert race(evening, "north") == Match(2, {"north": 1}, None)
    assert [member.wins for member in evening.room.members.values()] == [2, 2]


def test_two_who_reach_the_target_in_a_dead_heat_play_on():
    evening = Evening("north", "south", first_to=1)
    assert race(evening, "north", "south").champion is None
    assert race(evening, "north") == Match(1, {"north": 2, "south": 1}, "north")


def test_earlier_wins_do_not_count_and_a_new_target_keeps_the_score_unless_it_is_reached():
    evening = Evening("north", "south")
    assert race(evening, "north") is None
    aim_for(evening, 2)
    race(evening, "south")
    aim_for(evening, 3)
    assert race(evening, "south") == Match(3, {"south": 2}, None)
    aim_for(evening, 2)
    assert race(evening, "north") == Match(2, {"north": 1}, None)
    aim_for(evening, None)
    assert race(evening, "north") is None


def test_a_leavers_wins_wait_for_them():
    evening = Evening("north", "south", first_to=2)
    race(evening, "south")
    evening.store([ev.Left("south", kicked=False)])
    evening.join("south")
    assert race(evening, "south").champion == "south"


@pytest.mark.parametrize("first_to", [0, 100, 2.5, "3", True])
def test_a_target_that_makes_no_sense_is_refused(first_to):
    with pytest.raises(msgspec.ValidationError, match="first_to"):
        msgspec.convert({"first_to": first_to}, SettingsChanges)


def test_settings_stored_before_matches_have_none():
    assert msgspec.convert({"game": "trigon"}, Settings).first_to is None


def test_a_void_win_leaves_the_match_and_the_running_score_until_it_is_restored():
    evening = Evening("north", "south", first_to=2)
    race(evening, "north")
    decided, north = race(evening, "north"), evening.room.members["north"]
    evening.store([ev.Voided((0,))])
    assert evening.room.match == Match(2, {"north": 1}, None)
    assert (north.wins, north.deals_won, north.points) == (1, 1, 2)
    evening.store([ev.Voided(())])
    assert evening.room.match == decided == Match(2, {"north": 2}, "north")
    assert (north.wins, north.deals_won, north.points) == (2, 2, 4)
