from samedeal.features.accounts import Player
from samedeal.features.rankings.model import CHART_POINTS, Career, rate
from samedeal.features.rankings.stats import RIVALS_KEPT, add_meeting
from samedeal.race.events import Entrant, Entry, Finished, Moved
from samedeal.race.race import Race
from samedeal.race.results import QUICKEST_HAND_MS, result_of
from tests.support.races import NOON, Run, finished_race, paced
from tests.support.samples import shortest_win

NORTH, SOUTH = Player("north", "north", False), Player("south", "south", False)
MOVES = shortest_win().moves


def flags(race):
    return [outcome.impossibly_fast for outcome in result_of(race).outcomes]


def test_a_win_is_flagged_when_no_hand_could_have_made_it():
    limit = len(MOVES) * QUICKEST_HAND_MS
    assert flags(finished_race(Run(NORTH, limit - 1), Run(SOUTH, limit))) == [True, False]


def test_a_finish_by_the_server_is_one_command():
    by_hand = [Entry(NOON + 200 * n, Moved(0, n, move)) for n, move in enumerate(MOVES[:10], 1)]
    finish = Entry(NOON + 2200, Moved(0, 11, " ".join(MOVES[10:])))
    race = Race.folded(
        [finished_race(Run(NORTH, 1)).entries[0], *by_hand, finish, Entry(finish.at, Finished())]
    )
    (outcome,) = result_of(race).outcomes
    assert (outcome.won, outcome.moves, outcome.commands) == (True, len(MOVES), 11)
    assert not outcome.impossibly_fast


def test_only_a_persons_win_is_flagged():
    ghost = Entrant("ghost:north", "north", "ghost", paced(MOVES, 5))
    race = finished_race(Run(NORTH._replace(bot=True), 10), Run(SOUTH, 10, 20), scripted=[ghost])
    assert flags(race) == [False, False, False]


def test_a_career_keeps_only_its_latest_rivals_and_ratings():
    career, rivals = Career(), {}
    for n in range(CHART_POINTS + 10):
        rate([career, Career()], [1, 2], at=n)
        add_meeting(rivals, "south" if n % 10 == 0 else str(n), 1, 2)
    assert [at for at, _ in career.chart] == list(range(10, CHART_POINTS + 10))
    assert len(rivals) == RIVALS_KEPT
    assert rivals["south"] == (11, 0, 0)
    assert "1" not in rivals
