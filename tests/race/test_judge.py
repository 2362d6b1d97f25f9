"""Which plays count."""

import pytest

from samedeal.errors import Refused
from samedeal.race.judge import Judge, Play, went_through_stock
from tests.race.rooms import Evening
from tests.support.samples import shortest_win


def refusal(evening, *plays):
    length = evening.room.length
    with pytest.raises(Refused) as refused:
        evening.judge(*plays)
    assert evening.room.length == length
    return refused.value.code


def test_an_exact_resend_counts_once_even_after_the_next_race_has_begun():
    evening = Evening("north").start()
    draw = evening.command("north", "D")
    evening.judge(draw, draw)
    evening.judge(draw)
    evening.resign("north")
    evening.judge(draw)
    assert evening.race.racers[0].moves == 1

    evening.room.in_lobby = True
    evening.start().judge(draw)
    assert (evening.race.id, evening.race.racers[0].moves) == ("race2", 0)


@pytest.mark.parametrize("change", [{"id": 999}, {"move": "R"}], ids=["another id", "another move"])
def test_a_different_command_under_a_used_number_is_out_of_step(change):
    evening = Evening("north").start()
    draw = {"move": "D", "id": 1, "seq": 1}
    evening.judge(evening.command("north", **draw))
    assert refusal(evening, evening.command("north", **draw | change)) == "out_of_step"


def test_a_move_must_follow_the_one_that_the_server_has():
    evening = Evening("north").start()
    draw = evening.command("north", "D")
    evening.judge(draw)
    assert refusal(evening, evening.command("north", "D", seq=3)) == "out_of_step"
    assert refusal(evening, evening.command("north", "D", after=draw.id + 100)) == "out_of_step"
    evening.judge(evening.command("north", "D", after=draw.id))
    assert evening.race.racers[0].moves == 2


def test_plays_in_one_batch_build_on_each_other():
    evening = Evening("north").start()
    moves = ["D", "D", "AC:W>F"]
    evening.judge(*(evening.command("north", move, seq=seq) for seq, move in enumerate(moves, start=1)))
    assert evening.race.racers[0].board.position.banked == 1


def test_no_move_in_the_countdown_at_the_deadline_or_without_a_seat():
    evening = Evening("north", countdown=3).start()
    assert refusal(evening, evening.command("north", "D")) == "not_racing"
    evening.wait(3)
    assert refusal(evening, Play("west", evening.race.id, 1, 1, 0, "D")) == "not_racing"
    assert refusal(evening, evening.command("north", "D", race="other")) == "not_racing"
    evening.now = evening.race.deadline
    assert refusal(evening, evening.command("north", "D")) == "not_racing"


@pytest.mark.parametrize("move", ["U", "R"])
def test_undo_off_forbids_undo_and_restart(move):
    evening = Evening("north", undo=False).start()
    evening.play("north", "D")
    assert refusal(evening, evening.command("north", move)) == "illegal"


def test_a_game_has_a_most_moves():
    evening = Evening("north").start()
    evening.play("north", "D", "D")
    with pytest.raises(Refused, match="2 moves at most"):
        Judge(evening.room, evening.now, max_moves=2).consider(evening.command("north", "D"))


def test_the_finish_needs_every_card_to_have_been_seen():
    win = shortest_win()
    evening = Evening("north").start(win.deal)
    racer = evening.race.racers[0]
    for move in win.moves:
        if racer.board.all_seen:
            break
        assert refusal(evening, evening.command("north", None)) == "illegal"
        evening.play("north", move)
    evening.play("north", *win.moves[racer.moves : -3])
    finish = evening.command("north", None)
    evening.judge(finish, finish)
    assert evening.places() == {"north": (1, "won")}


def test_a_dead_end_is_looked_for_only_after_a_pass_with_no_card_played():
    evening = Evening("north").start()
    racer = evening.race.racers[0]
    looks = []
    for move in ["D", "D", "AC:W>F", *["D"] * 22, "D", *["D"] * 23]:
        evening.play("north", move)
        looks.append(went_through_stock(racer, racer.moves - 1))
    assert looks == [False] * (len(looks) - 1) + [True]
