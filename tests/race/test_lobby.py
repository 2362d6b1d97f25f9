"""Gathering, hosting and starting."""

import msgpack
import pytest

from samedeal.errors import Refused
from samedeal.features.rankings.model import Tally
from samedeal.protocol.occasions import DailyAttempt
from samedeal.protocol.settings import Settings, SettingsChanges
from samedeal.race import events as ev
from samedeal.race import lobby, membership, views
from samedeal.race.codes import ALPHABET, read_code
from samedeal.race.days import Calendar, day_of
from samedeal.race.results import result_of
from samedeal.race.settings import changed
from samedeal.transport.decoding import Unusable, decode
from samedeal.transport.limits import Limits
from tests.race.rooms import CODE, Evening
from tests.support.samples import shortest_win


def configure(evening, player, **changes):
    changes = SettingsChanges(**changes)
    settings = changed(evening.room.settings, changes)
    evening.store(lobby.configure(evening.room, player, changes, None, settings))


def settle_absences(evening, is_lost=lambda link: False):
    evening.store(membership.absences(evening.room, evening.now, is_lost))


def test_the_race_waits_for_everyone_even_if_offline():
    evening = Evening("north", "south")
    evening.drop("north")
    evening.ready("south")
    assert not lobby.wants_start(evening.room, evening.now)
    evening.ready("north")
    assert lobby.wants_start(evening.room, evening.now)


def test_a_forced_start_leaves_out_only_those_both_absent_and_unready():
    evening = Evening("north", "present", "ready", "gone")
    evening.ready("ready")
    evening.drop("ready")
    evening.drop("gone")
    evening.store(lobby.call(evening.room, "north"))
    evening.store(lobby.start(evening.room, evening.now, evening.prepared()))
    assert list(evening.race.seats) == ["north", "present", "ready"]


def test_a_start_prepared_for_other_settings_is_dropped():
    evening = Evening("north")
    prepared = evening.prepared()
    configure(evening, "north", game="thoughtful")
    evening.ready("north")
    assert lobby.start(evening.room, evening.now, prepared) == []


def test_changing_the_race_but_not_its_listing_clears_ready():
    evening = Evening("north", "south")
    evening.ready("south")
    configure(evening, "north", public=False)
    assert evening.room.members["south"].ready
    configure(evening, "north", undo=False)
    assert not evening.room.members["south"].ready


@pytest.mark.parametrize(
    "command",
    [
        lambda room: lobby.call(room, "south"),
        lambda room: lobby.add_bot(room, "south", "bot", "fast", 16),
        lambda room: lobby.configure(room, "south", SettingsChanges(), None, room.settings),
        lambda room: membership.kick(room, "south", "north"),
        lambda room: membership.promote(room, "south", "south"),
    ],
)
def test_only_the_host_runs_the_room(command):
    with pytest.raises(Refused, match="Only the host"):
        command(Evening("north", "south").room)


@pytest.mark.parametrize(
    "changes", [{"time_limit": 0}, {"game": "spider"}, {"undo": "no"}, {"colour": "red"}, {"watching": None}]
)
def test_an_impossible_setting_is_refused(changes):
    with pytest.raises(Refused):
        request = decode(msgpack.packb({"type": "configure", "id": 1, "settings": changes}), Limits())
        if isinstance(request, Unusable):
            raise request.refusal
        changed(Settings(), request.settings)


def test_settings_take_what_people_type():
    assert changed(Settings(), SettingsChanges(game=" Thoughtful Split", seed="  ")) == Settings(
        game="thoughtful-split"
    )


def test_a_full_room_refuses_newcomers_but_not_its_members():
    evening = Evening("north", "south")
    evening.join("south", most=2)
    with pytest.raises(Refused, match="full"):
        evening.join("east", most=2)


def test_a_tab_that_wakes_up_does_not_take_the_seat_back():
    evening = Evening("north")
    evening.join("north", tab="newer")
    with pytest.raises(Refused, match="another tab"):
        evening.join("north", resume=True)
    evening.join("north", tab="newer", resume=True)
    assert evening.room.members["north"].tab == "newer"


def test_a_kicked_racer_resigns_and_stays_out():
    evening = Evening("north", "south").start()
    evening.store(membership.kick(evening.room, "north", "south"))
    assert evening.places()["south"][1] == "resigned"
    with pytest.raises(Refused, match="removed"):
        evening.join("south")


def test_a_host_cannot_hand_out_defeats_by_kicking_or_forcing_a_start():
    evening = Evening("north", "kicked", "idle", "forced", "willing")
    evening.ready("north", "kicked", "willing")
    evening.start().play("kicked", "D")
    evening.play("forced", "D")
    evening.store(membership.kick(evening.room, "north", "kicked"))
    evening.wait(900)
    tally = Tally([result_of(evening.race)], excluded=(), calendar=Calendar())
    assert {player for _, player in tally.career_ids} == {"north", "forced", "willing"}


def test_ready_after_the_finish_asks_for_the_rematch():
    evening = Evening("north").start()
    evening.resign("north")
    evening.ready("north")
    assert lobby.wants_start(evening.room, evening.now)


def test_a_leaving_host_hands_over_to_someone_online():
    evening = Evening("north", "away", "here")
    evening.drop("away")
    evening.store(membership.leave(evening.room, "north"))
    assert evening.room.host == "here"


def test_an_absent_host_is_replaced_only_after_a_while():
    evening = Evening("north", "south")
    evening.drop("north")
    evening.wait(29)
    settle_absences(evening)
    assert evening.room.host == "north"
    evening.wait(1)
    settle_absences(evening)
    assert evening.room.host == "south"


def test_hosting_returns_from_a_stand_in_but_not_from_someone_who_was_handed_it():
    evening = Evening("north", "south", "east")
    evening.drop("north")
    evening.wait(40)
    settle_absences(evening)
    evening.store(membership.promote(evening.room, "south", "east"))
    evening.join("north")
    assert evening.room.host == "north"
    evening.store(membership.promote(evening.room, "north", "south"))
    evening.drop("north")
    evening.join("north")
    assert evening.room.host == "south"


@pytest.mark.parametrize(("stays", "leaves"), [("south", "north"), ("north", "south")])
def test_a_departure_does_not_start_a_race_of_one(stays, leaves):
    evening = Evening("north", "south")
    evening.ready(stays)
    evening.store(membership.leave(evening.room, leaves))
    assert not lobby.wants_start(evening.room, evening.now)


def test_a_departure_starts_the_race_that_the_others_were_waiting_for():
    evening = Evening("north", "south", "east")
    evening.ready("north", "south")
    evening.store(membership.leave(evening.room, "east"))
    assert lobby.wants_start(evening.room, evening.now)


def test_a_score_waits_for_someone_who_leaves_even_in_mid_race():
    evening = Evening("north", "south").start(shortest_win().deal)
    evening.play("north", *shortest_win().moves)
    evening.store(membership.leave(evening.room, "north"))
    evening.resign("south")
    evening.join("north")
    members = views.room_message(evening.room, evening.now).members
    assert {m.id: (m.wins, m.points) for m in members} == {"north": (1, 2), "south": (0, 0)}


def test_the_first_back_in_an_emptied_room_hosts_it():
    evening = Evening("north")
    evening.store(membership.leave(evening.room, "north"))
    evening.join("south")
    assert evening.room.host == "south"


def test_a_dead_node_s_players_go_offline_and_race_on():
    evening = Evening("north").start()
    settle_absences(evening, is_lost=lambda link: True)
    assert not evening.room.members["north"].online
    assert evening.places() == {"north": (1, "racing")}


def test_a_daily_attempt_is_alone_once_and_on_its_day():
    evening = Evening("north", occasion=DailyAttempt(day_of(1_000_000), 86_400_000))
    evening.store(lobby.begin(evening.room, "north"))
    assert lobby.wants_start(evening.room, evening.now)
    assert not lobby.wants_start(evening.room, evening.now + 86_400_000)
    evening.start().resign("north")
    for command in (
        lambda: evening.join("south"),
        lambda: membership.check_may_watch(evening.room),
        lambda: lobby.rematch(evening.room, "north", "race1", is_ready=True),
    ):
        with pytest.raises(Refused, match=r"daily|a day"):
            command()


def test_chat_is_one_line_of_text_without_the_room_s_code():
    typed = f" <b>join</b>\n\u202e{CODE.lower()}\x1b "
    assert membership.say(Evening("north").room, "north", "north", typed, reaction=False) == [
        ev.Said("north", "north", "<b>join</b> ••••••", False)
    ]


@pytest.mark.parametrize(
    "typed",
    ["acdefh", " ACD-EFH\n", "acd efh", "https://x.example/r/acdefh/watch?a=1", "Join: host/cards/r/ACDEFH."],
)
def test_a_code_is_read_as_people_give_it(typed):
    assert read_code(typed) == "ACDEFH"


def test_codes_have_no_look_alikes():
    assert not set(ALPHABET) & set("0O1IL2Z5S8BUV")
