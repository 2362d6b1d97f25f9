"""What is told of a running race, and when. The solver is real, and the clock is the test's."""

import asyncio
import random

import pytest
from msgspec.structs import replace

from samedeal.features.analysis.story import LiveStory
from samedeal.protocol.commentary import Outlook
from samedeal.rules.games import GAMES
from samedeal.rules.notation import read_move, write_move
from samedeal.rules.options import legal_moves
from samedeal.solver.budget import Budget
from samedeal.solver.search import solve
from tests.browser.rooms import TRIGON
from tests.features.analysis.games import BLUNDER, LOST, SOUND, analyst
from tests.race.rooms import Evening
from tests.support.samples import shortest_win

ANALYST = analyst()


def racing(seed="113", game="thoughtful", deal=113, **settings):
    evening = Evening("north", "south", game=game, seed=seed, **settings).start(deal)
    return evening, LiveStory(evening.race)


async def told(evening, live, analyst=ANALYST):
    for seat, moves in live.questions(evening.now):
        await live.answer(seat, moves, analyst.judge(evening.race, seat))
    return live.advance(evening.now)


def kinds(story):
    return [(moment.seat, moment.kind) for moment in story.moments]


def latest(story, seat):
    last = [outlook for outlook in story.outlooks if outlook.seat == seat][-1]
    return last.moves, last.verdict


async def test_the_move_that_lost_a_game_is_named_and_so_is_the_way_back():
    evening, live = racing()
    assert [outlook.left > 52 for outlook in (await told(evening, live)).outlooks] == [True, True]
    evening.wait(1)
    evening.play("north", *LOST)
    evening.wait(1)
    story = await told(evening, live)
    assert latest(story, 0) == (len(LOST), "unwinnable")
    assert [(m.kind, m.number, m.move) for m in story.moments] == [
        ("slip", len(SOUND) + 1, BLUNDER),
        ("lead", None, None),
    ]
    evening.play("north", "U", "U", "U")
    assert kinds(await told(evening, live)) == []
    evening.play("north", "U")
    assert kinds(await told(evening, live)) == [(0, "recovery")]


async def test_a_restart_is_one_line_and_hands_the_lead_over():
    evening, live = racing()
    evening.play("north", *LOST)
    evening.play("south", *SOUND[:9])
    await told(evening, live)
    evening.wait(1)
    evening.play("north", "R", "R", "D", "R")
    evening.wait(1)
    assert kinds(await told(evening, live)) == [(0, "restart"), (1, "lead")]
    assert kinds(live.so_far()) == [(0, "slip"), (0, "lead"), (0, "restart"), (1, "lead")]


async def test_finishes_are_told_and_the_chart_ends_with_the_race():
    win = shortest_win()
    evening, live = racing(win.deal, "trigon", win.deal)
    evening.wait(3)
    evening.play("south", *win.moves)
    evening.wait(2.5)
    evening.resign("north")
    evening.wait(60)
    story = await told(evening, live)
    assert [(m.ms, m.seat, m.kind) for m in story.moments] == [(3000, 1, "won"), (5500, 0, "resigned")]
    assert [(s.ms, s.progress) for s in story.chart] == [
        (0, [0, 0]),
        (2000, [0, 0]),
        (4000, [0, 100]),
        (5500, [0, 100]),
    ]
    assert not (await told(evening, live)).chart


@pytest.mark.parametrize(
    ("settings", "shared", "late"),
    [
        ({}, False, 0),
        ({"seed": None, "hints": True}, False, 0),
        ({"seed": None}, False, 30),
        ({"watching": "delayed"}, False, 30),
        ({"seed": None, "watching": "delayed"}, False, 30),
        ({}, True, 30),
    ],
)
async def test_a_verdict_waits_wherever_it_could_help_a_racer(settings, shared, late):
    evening, live = racing(**settings)
    if shared:
        evening.race.policy = replace(evening.race.policy, shared_deal="heats")
    evening.wait(1)
    evening.play("north", *LOST)
    if late:
        assert not (await told(evening, live)).outlooks
        evening.wait(late - 0.001)
        assert latest(await told(evening, live), 0) == (0, "winnable")
        assert (0, "slip") not in kinds(live.so_far())
        evening.wait(0.001)
    assert (0, "slip") in kinds(await told(evening, live))


@pytest.mark.parametrize("shared", [False, True])
async def test_the_end_of_a_race_frees_its_verdicts_unless_others_race_the_deal(shared):
    evening, live = racing(seed=None)
    if shared:
        evening.race.policy = replace(evening.race.policy, shared_deal="heats")
    evening.play("north", *LOST)
    evening.resign("north", "south")
    assert bool((await told(evening, live)).outlooks) is not shared


async def test_a_board_that_is_not_shown_gets_no_verdict():
    evening, live = racing(watching="progress")
    evening.play("north", *LOST)
    evening.wait(60)
    story = await told(evening, live)
    assert (story.outlooks, kinds(story)) == ([], [(0, "lead")])


async def test_a_delayed_rooms_ticker_and_chart_keep_pace_with_its_boards():
    evening, live = racing(watching="delayed")
    evening.wait(5)
    evening.resign("south")
    evening.wait(29)
    story = await told(evening, live)
    assert (kinds(story), story.chart[-1].ms) == ([], 4000)
    evening.wait(1)
    assert kinds(await told(evening, live)) == [(1, "resigned")]


def test_another_nodes_finding_waits_for_its_move_and_is_dropped_if_that_move_was_lost():
    evening, live = racing()
    live.learn([Outlook(0, 1, 0, "winnable", 90), Outlook(1, 1, 500, "unwinnable", None)])
    assert not live.advance(evening.now).outlooks
    evening.play("north", "D")
    evening.wait(2)
    evening.play("south", "D")
    assert [outlook.seat for outlook in live.advance(evening.now).outlooks] == [0]


async def test_no_verdict_or_blame_is_false_in_a_game_full_of_undos():
    chance, game = random.Random(3), GAMES["thoughtful"]
    evening, live = racing()
    evening.play("north", *SOUND)
    boards = [step.board for step in evening.race.racers[0].steps]
    outlooks, slips = [], []
    for _ in range(25):
        for _ in range(chance.randint(1, 5)):
            back = len(boards) > len(SOUND) and chance.random() < 0.45
            move = "U" if back else write_move(chance.choice(list(legal_moves(game, boards[-1].position))))
            evening.play("north", move)
            boards.append(boards[-1].play(read_move(move)))
        story = await told(evening, live)
        outlooks += [o for o in story.outlooks if o.seat == 0 and o.verdict != "unknown"]
        slips += [moment.number for moment in story.moments if moment.number]

    def truth(moves):
        return solve(game, boards[moves].position, Budget.about(seconds=5)).verdict

    assert [truth(outlook.moves) for outlook in outlooks] == [outlook.verdict for outlook in outlooks]
    assert slips
    assert {(truth(number - 1), truth(number)) for number in slips} == {("winnable", "unwinnable")}


async def test_a_solver_too_slow_for_any_beat_still_gets_to_every_board_and_to_the_blame():
    evening, live = racing()
    evening.play("north", *LOST)
    evening.play("south", *SOUND[:3])
    slow = analyst()
    for _ in range(20):
        beat = asyncio.create_task(told(evening, live, slow))
        await asyncio.sleep(0)
        beat.cancel()
        await asyncio.gather(beat, return_exceptions=True)
        evening.play("north", "D")
    live.advance(evening.now)
    assert latest(live.so_far(), 1) == (3, "winnable")
    assert [moment.move for moment in live.so_far().moments if moment.kind == "slip"] == [BLUNDER]


async def test_a_newcomer_to_a_long_race_costs_a_few_questions_and_a_short_chart():
    evening, live = racing(TRIGON.seed, "trigon", TRIGON.seed, time_limit=7200)
    for _ in range(700):
        evening.play("north", "D", "U")
        evening.wait(10)
    assert len(live.questions(evening.now)) == 4
    assert len((await told(evening, live)).chart) < 320
