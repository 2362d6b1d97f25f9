"""A short run of the harness, and proof that its checks can fail."""

import copy

import pytest

from tests.faults import checks, scoring
from tests.faults.harness import run
from tests.faults.witness import Account, Command, Sight


async def test_no_acked_move_is_lost_through_one_fault_of_each_kind(tmp_path):
    report = await run(
        "standalone", tmp_path, seed=1, faults=18, moves=600, parties=2, clubs=1, longest=0.4, pause=0.03
    )
    assert report.problems == []
    assert len(report.faults) == 18 and report.acked >= 600 and report.races - report.mistimed >= 3
    assert report.rounds >= 1 and report.stages >= 2


@pytest.mark.parametrize(("setup", "faults"), [("memory", 9), ("private", 12)])
async def test_no_acked_move_is_lost_from_a_data_directory(tmp_path_factory, setup, faults):
    folder = tmp_path_factory.mktemp(setup)  # On a longer path, the socket would move at each restart.
    report = await run(
        setup, folder, seed=1, faults=faults, moves=200, parties=1, clubs=1, longest=0.4, pause=0.03
    )
    assert report.problems == []
    assert len(report.faults) == faults and report.acked >= 200 and report.rounds >= 1


async def test_a_node_that_acks_before_the_append_is_caught(tmp_path):
    options = {"faults": 1, "moves": 10, "parties": 1, "clubs": 0, "longest": 0, "pause": 0.03}
    report = await run(
        "standalone", tmp_path, seed=1, only=["kill_redis_and_nodes"], early_ack=True, **options
    )
    assert "lost" in kinds(report.problems)


DRAW, UNDO, REDRAW = Command(11, "D"), Command(12, "U"), Command(13, "D")


def logged(*commands, **facts):
    facts = {"ends": 1, "archivals": 1} | facts
    return checks.LoggedRace("race", "trigon", True, 1, ["north"], [list(commands)], **facts)


def kinds(problems):
    return {problem.partition(":")[0] for problem in problems}


@pytest.mark.parametrize(
    ("log", "expected"),
    [
        ([DRAW, UNDO, REDRAW], set()),
        ([DRAW, UNDO], {"lost"}),
        ([REDRAW, UNDO, DRAW], {"lost"}),
        ([DRAW, UNDO, REDRAW, REDRAW], {"doubled", "never acked"}),
    ],
)
def test_the_log_must_be_exactly_the_acked_moves(log, expected):
    seen = Account(acked={1: DRAW, 2: UNDO, 3: REDRAW})
    assert kinds(checks.check_acks(logged(*log), 0, seen)) == expected


@pytest.mark.parametrize(("ms", "wrong"), [(8000, False), (0, True), (3_608_000, True)])
def test_a_time_must_be_true_or_not_rank(ms, wrong):
    seen = Account(acked={1: DRAW}, spans={1: (108, 108.1)}, start=(100, 100.1))
    assert kinds(checks.check_times(logged(DRAW, times={DRAW: ms}), seen)) == ({"time"} if wrong else set())
    assert not kinds(checks.check_times(logged(DRAW, times={DRAW: ms}, mistimed=True), seen))


def test_a_view_must_match_the_log_in_moves_cards_and_standings():
    race = logged(DRAW)
    good = Account(watched={0: Sight(["D"], checks.face(race.position(0)))}, standings=[("unfinished", 1, 0)])
    assert not kinds(checks.check_view(race, None, good))
    for spoil in (
        lambda seen: seen.watched.clear(),
        lambda seen: seen.watched[0].moves.append("D"),
        lambda seen: seen.watched[0].position["waste"].clear(),
        lambda seen: seen.watched[0].position["stock"].reverse(),
        lambda seen: seen.standings.clear(),
    ):
        spoil(bad := copy.deepcopy(good))
        assert kinds(checks.check_view(race, None, bad)) == {"view"}


@pytest.mark.parametrize(
    ("facts", "ends"),
    [
        ({"ends": 2}, {5}),
        ({"archivals": 0}, {5}),
        ({"late_moves": 1}, {5}),
        ({}, {6}),
        ({}, {5, 6}),
        ({}, set()),
    ],
)
def test_a_race_must_end_once(facts, ends):
    assert not kinds(checks.check_end(logged(), [Account(ends={5}), Account(ends={5})]))
    assert kinds(checks.check_end(logged(**facts), [Account(ends={5}), Account(ends=ends)])) == {"end"}


@pytest.mark.parametrize(("history", "races"), [([], 1), (["race", "race"], 1), (["race"], 2)])
def test_a_race_must_count_once(history, races):
    career = {"races": 1, "wins": 0, "wins board": 0}
    assert not kinds(checks.check_boards("north", [logged()], ["race"], career))
    assert kinds(checks.check_boards("north", [logged()], history, career | {"races": races})) == {"boards"}


def raced(id, *players):
    return checks.LoggedRace(id, "trigon", True, 1, list(players), [[DRAW] for _ in players])


def racer(player, **more):
    return {"player": player, "name": player, "status": "unfinished", "best": 0, "best_progress": 0, **more}


def scored_wrongly(check, good, spoil):
    assert not kinds(check(*good))
    spoil(*(bad := copy.deepcopy(good)))
    return kinds(check(*bad)) == {"scored"}


@pytest.mark.parametrize(
    "spoil",
    [
        lambda attempts, pages, rows: rows.extend(rows),
        lambda attempts, pages, rows: rows.pop(),
        lambda attempts, pages, rows: rows[0].update(points="2"),
        lambda attempts, pages, rows: attempts.append(raced("second try", "north")),
        lambda attempts, pages, rows: setattr(attempts[0], "deal", 2),
        lambda attempts, pages, rows: pages[0]["standings"].reverse(),
    ],
)
def test_a_round_must_be_scored_once(spoil):
    standings = [racer("north", race="a", ms=1, honours=[]), racer("south", race="b", ms=2, honours=[])]
    page = {"deal": "1", "standings": standings}
    rows = [{"name": "north", "points": "1"}, {"name": "south", "points": "0"}]
    good = [raced("a", "north"), raced("b", "south")], [copy.deepcopy(page), page], rows
    assert scored_wrongly(scoring.check_round, good, spoil)


@pytest.mark.parametrize(
    "spoil",
    [
        lambda club, rounds, rows: club.update(rounds=2),
        lambda club, rounds, rows: club["table"][0].update(points=6),
        lambda club, rounds, rows: club["table"][0].update(played=2),
    ],
)
def test_a_season_must_count_each_round_once(spoil):
    club = {"rounds": 1, "table": [{"name": "north", "played": 1, "points": 3}]}
    assert scored_wrongly(scoring.check_season, (club, 1, [{"name": "north", "points": "3"}]), spoil)


@pytest.mark.parametrize(
    "spoil",
    [
        lambda stages, bracket: bracket["stages"].append(bracket["stages"][-1]),
        lambda stages, bracket: stages[0].append(raced("run again", "north", "south")),
        lambda stages, bracket: bracket["stages"][0]["heats"][0]["racers"].reverse(),
        lambda stages, bracket: bracket["stages"][1]["heats"][0]["racers"][0].update(status="won"),
        lambda stages, bracket: setattr(stages[0][0], "deal", 2),
        lambda stages, bracket: bracket.update(winner="east"),
    ],
)
def test_a_stage_must_be_scored_once(spoil):
    def heat(race):
        return {"race": race.id, "racers": list(map(racer, race.players))}

    stages = [[raced("a", "north", "south"), raced("b", "east", "west")], [raced("final", "north", "east")]]
    bracket = {
        "entrants": list(map(racer, ("north", "south", "east", "west"))),
        "stages": [{"heats": list(map(heat, stage))} for stage in stages],
        "winner": "north",
    }
    assert scored_wrongly(scoring.check_bracket, (stages, bracket), spoil)
