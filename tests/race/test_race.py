"""How a race ends, and who wins it."""

import hashlib
from types import SimpleNamespace

import pytest

from samedeal.errors import Refused
from samedeal.race import events as ev
from samedeal.race import lobby, membership, views
from samedeal.race.race import Race
from samedeal.race.racer import Racer
from samedeal.race.results import result_of
from samedeal.race.standings import standings
from samedeal.rules.notation import read_move
from samedeal.rules.options import finishing_moves
from tests.race.rooms import Evening
from tests.support.races import Run, finished_race
from tests.support.samples import shortest_win

WIN = shortest_win()
ONE_ACE = ("D", "D", "AC:W>F")


def test_a_race_ends_when_everyone_is_done():
    evening = Evening("north", "south").start(WIN.deal)
    evening.wait(60)
    evening.play("north", *WIN.moves)
    assert evening.room.phase(evening.now) == "racing"
    evening.wait(5)
    evening.resign("south")
    assert evening.race.ended == evening.race.starts + 65_000
    assert evening.places() == {"north": (1, "won"), "south": (2, "resigned")}


def test_a_race_ends_at_fifteen_minutes_however_late_it_is_closed():
    evening = Evening("north").start()
    evening.wait(899.999)
    assert evening.race.ended is None
    evening.wait(3600)
    assert evening.race.ended == evening.race.starts + 900_000
    assert evening.places() == {"north": (1, "unfinished")}


@pytest.mark.parametrize(
    ("settings", "won_at", "ends_at"),
    [({}, 100, 400), ({"grace": 20}, 100, 120), ({"grace": None}, 100, 900), ({}, 800, 900)],
    ids=["five minutes", "the host's choice", "off", "never past the limit"],
)
def test_the_grace_follows_the_first_win(settings, won_at, ends_at):
    evening = Evening("north", "south", "east", **settings).start(WIN.deal)
    evening.wait(won_at)
    evening.play("north", *WIN.moves)
    evening.wait(10)
    evening.play("south", *WIN.moves)
    assert evening.race.deadline == evening.race.starts + ends_at * 1000


def test_undo_restart_and_absence_leave_the_clock_running():
    evening = Evening("north", countdown=3).start(WIN.deal)
    evening.wait(13)
    evening.play("north", "D", "U", "D", "R")
    evening.drop("north")
    evening.wait(20)
    evening.join("north")
    evening.play("north", *WIN.moves)
    assert standings(evening.race, evening.now)[0].ms == 30_000


def test_those_who_did_not_win_rank_by_their_best_then_by_who_had_it_first():
    evening = Evening("late", "early", "tied", "none", "most").start()
    evening.wait(1)
    evening.play("early", *ONE_ACE, "R")
    evening.play("tied", *ONE_ACE)
    evening.resign("tied")
    evening.wait(1)
    evening.play("late", *ONE_ACE)
    evening.play("early", *ONE_ACE)
    evening.play("most", *ONE_ACE, "AH:6>F")
    assert {name: place for name, (place, _) in evening.places().items()} == {
        "most": 1,
        "early": 2,
        "tied": 2,
        "late": 4,
        "none": 5,
    }


@pytest.mark.parametrize(
    ("placed_by", "expected"),
    [
        ("progress", [(2, 14, 14, 1000), (1, 20, 20, 2000)]),
        ("cards", [(1, 14, None, 1000), (2, 0, None, 1500)]),
    ],
)
def test_a_race_is_placed_by_its_bars_unless_it_began_under_the_rule_of_cards(placed_by, expected):
    """Both get five cards home. South then digs further, and restarts."""
    north, south = (SimpleNamespace(id=name, name=name, bot=False) for name in ("north", "south"))
    runs = Run(north, 1000, 15), Run(south, 2100, (*WIN.moves[:20], "R"))
    race = finished_race(*runs, placed_by=placed_by)
    shown = standings(race, race.ended)
    assert [(each.place, each.progress, each.best_progress, each.ms) for each in shown] == expected
    stored = [(each.place, each.best_progress) for each in result_of(race).outcomes]
    assert stored == [(each.place, each.best_progress) for each in shown]


def test_the_room_keeps_a_running_score():
    evening = Evening("north", "south", "east").start(WIN.deal)
    evening.play("north", *WIN.moves)
    evening.resign("south", "east")
    evening.store(lobby.rematch(evening.room, "east", "race1", is_ready=True))
    evening.start().play("south", *ONE_ACE)
    evening.resign("north", "south", "east")
    scores = {name: (member.wins, member.points) for name, member in evening.room.members.items()}
    assert scores == {"north": (1, 3), "south": (0, 2), "east": (0, 0)}


def test_the_commitment_is_the_salted_hash_of_the_number():
    assert Evening("north").start(77).race.commitment == hashlib.sha256(b"77:salt").hexdigest()


def test_a_race_folds_again_from_its_own_entries():
    evening = Evening("north", "south").start(WIN.deal)
    for move in WIN.moves:
        evening.wait(0.5)
        evening.play("north", move)
    evening.wait(1000)
    assert standings(Race.folded(evening.race.entries), 0) == standings(evening.race, evening.now)


def test_a_ghost_keeps_its_original_pace_and_holds_nobody_up():
    first = Evening("north").start(WIN.deal)
    for move in WIN.moves:
        first.wait(1)
        first.play("north", move)

    second = Evening("south", seed=WIN.deal)
    second.store([ev.Joined(lobby.ghost_of(first.race, 0))])
    second.start(WIN.deal).wait(10.5)
    assert second.race.started.origin == "ghost"
    assert standings(second.race, second.now)[1].moves == 10
    second.resign("south")
    second.wait(1000)
    ghost = standings(second.race, second.now)[1]
    assert (ghost.moves, ghost.status, ghost.ms) == (len(WIN.moves), "won", 1000 * len(WIN.moves))
    assert second.places()["south"] == (2, "resigned")
    assert second.room.members["south"].points == 0
    assert lobby.ghost_of(second.race, 1).script == lobby.ghost_of(first.race, 0).script


def test_a_win_in_second_place_is_a_win_in_the_room_too():
    evening = Evening("north", "south").start(WIN.deal)
    for player in ("north", "south"):
        evening.wait(1)
        evening.play(player, *WIN.moves)
    members = views.room_message(evening.room, evening.now).members
    assert [(member.deals_won, member.wins) for member in members] == [(1, 1), (1, 0)]


def against_a_bot(*players, **settings):
    evening = Evening(*players, **settings)
    evening.store(lobby.add_bot(evening.room, players[0], "bot", "fast", 16))
    return evening.start(WIN.deal, bot_line=tuple(map(read_move, WIN.moves)))


def test_a_beaten_bot_has_its_own_finish_unless_time_ran_out_for_a_person_too():
    alone, pair = against_a_bot("north", grace=10), against_a_bot("north", "south", grace=10)
    for evening in (alone, pair):
        evening.wait(14)
        evening.play("north", *WIN.moves)
        evening.wait(10)
    assert alone.places() == {"north": (1, "won"), "bot": (2, "won")}
    assert standings(alone.race, alone.now)[1].ms == alone.race.racers[1].entrant.script[-1][0]
    assert pair.places()["bot"][1] == pair.places()["south"][1] == "unfinished"


def test_a_removed_bot_stops_and_starts_no_grace():
    evening = against_a_bot("north", "south", grace=10)
    evening.wait(20)
    before = standings(evening.race, evening.now)[2]
    for member in ("bot", "south"):
        evening.store(membership.kick(evening.room, "north", member))
    evening.wait(300)
    assert evening.race.ended is None
    north, south, bot = standings(evening.race, evening.now)
    assert (bot.moves, bot.status) == (before.moves, "resigned")
    assert [north.removed, south.removed, bot.removed] == [False, True, True]


def test_a_bot_that_is_removed_after_its_win_keeps_it():
    evening = against_a_bot("north", grace=None)
    evening.wait(300)
    evening.store(membership.kick(evening.room, "north", "bot"))
    assert evening.places()["bot"] == (1, "won")


def test_the_moves_of_a_finish_are_told_apart_in_a_ghost_too():
    evening = Evening("north").start(WIN.deal)
    racer = evening.race.racers[0]
    while not (racer.board.all_seen and finishing_moves(racer.board.game, racer.board.position)):
        evening.wait(1)
        evening.play("north", WIN.moves[racer.moves])
    own = racer.moves
    evening.play("north", None)
    [standing] = standings(evening.race, evening.now)
    assert standing.moves - standing.finish_moves == own < standing.moves
    assert result_of(evening.race).outcomes[0].finish_moves == standing.finish_moves
    ghost = Racer(lobby.ghost_of(evening.race, 0), racer.steps[0].board)
    assert ghost.finish_moves == standing.finish_moves


def test_a_poor_connection_shows_until_its_player_connects_again():
    evening = Evening("north")
    evening.store(lobby.report_lag(evening.room, "north", True))
    assert views.room_message(evening.room, evening.now).members[0].lagging
    evening.join("north")
    assert not views.room_message(evening.room, evening.now).members[0].lagging


def test_faster_bots_win_sooner():
    evening = Evening("north", grace=None, time_limit=7200)
    for speed in ("slow", "medium", "fast"):
        evening.store(lobby.add_bot(evening.room, "north", speed, speed, 16))
    evening.start(WIN.deal, bot_line=tuple(map(read_move, WIN.moves))).wait(7200)
    assert evening.places() == {
        "fast": (1, "won"),
        "medium": (2, "won"),
        "slow": (3, "won"),
        "north": (4, "unfinished"),
    }


def test_a_stalled_race_is_stopped_as_its_time_limit_would_stop_it():
    evening = Evening("north", "south", "east").start(WIN.deal)

    def is_refused():
        with pytest.raises(Refused, match="still playing"):
            lobby.stop(evening.room, "north", evening.now)

    evening.wait(100)
    is_refused()  # The host is still in the race.
    evening.play("south", *WIN.moves[:-5])
    evening.wait(89)
    evening.resign("north")
    is_refused()
    evening.wait(1)
    evening.store(lobby.stop(evening.room, "north", evening.now))
    assert evening.places() == {
        "south": (1, "unfinished"),
        "north": (2, "resigned"),
        "east": (2, "unfinished"),
    }
    assert Race.folded(evening.race.entries).ended == evening.race.starts + 190_000
    assert lobby.stop(evening.room, "north", evening.now) == []
