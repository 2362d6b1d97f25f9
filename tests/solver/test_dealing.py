import pytest

from samedeal.rules.board import Board
from samedeal.rules.deals import LAST_DEAL, deal_numbered, seed_number
from samedeal.rules.games import GAMES
from samedeal.solver import dealing, trigon
from samedeal.solver.careful import play_carefully
from samedeal.solver.casual import play_casually
from samedeal.solver.dealing import Appraisal, appraise, bot_line, first_graded
from samedeal.solver.difficulty import DIFFICULTIES, TRIES, is_fair, is_graded
from samedeal.solver.search import Budget, decide
from tests.solver.verdicts import start

TRIGON, SPLIT = GAMES["trigon"], GAMES["thoughtful-split"]
DRAW_ONE = GAMES["thoughtful-draw1"]


def casual_wins(game, number, seeds):
    return sum(play_casually(game, game.deal(number), seed)[0].position.won for seed in seeds)


def test_a_grade_is_the_count_of_casual_wins():
    grades = set()
    for number in range(1, 9):
        wins = casual_wins(DRAW_ONE, number, range(TRIES))
        grade = "easy" if wins >= 9 else "medium" if wins >= 3 else "hard"
        assert [each for each in DIFFICULTIES if is_graded(DRAW_ONE, deal_numbered(number), each)] == [grade]
        grades.add(grade)
    assert grades == set(DIFFICULTIES)


@pytest.mark.parametrize("game", [TRIGON, DRAW_ONE, GAMES["freecell"]], ids=lambda game: game.id)
def test_a_hard_deal_is_winnable_and_beats_players_that_an_easy_one_does_not(game):
    easy, hard = (first_graded(game, grade, range(1, 500)) for grade in ("easy", "hard"))
    assert decide(game, start(game, hard), Budget()) == "winnable"
    assert casual_wins(game, easy, range(100, 110)) > 5 > casual_wins(game, hard, range(100, 110))


def test_a_deal_that_cannot_be_won_is_not_hard():
    assert first_graded(TRIGON, "hard", [2, 4, 5]) is None


def careful_wins(game, number, seeds):
    return sum(play_carefully(Board.dealt(game, game.deal(number)), seed).position.won for seed in seeds)


@pytest.mark.parametrize(
    "game", [TRIGON, GAMES["klondike"], GAMES["klondike-draw3"]], ids=lambda game: game.id
)
def test_a_winnable_deal_that_careful_play_loses_is_not_sealed(game):
    winnable = (n for n in range(1, 500) if decide(game, start(game, n), Budget(states=5000)) == "winnable")
    guess = next(n for n in winnable if not careful_wins(game, n, range(100, 103)))
    assert not is_fair(game, game.deal(guess))
    assert [first_graded(game, grade, [guess]) for grade in DIFFICULTIES] == [None] * 3
    assert careful_wins(game, first_graded(game, "hard", range(1, 2000)), range(100, 105)) == 5


def test_every_player_wins_a_trigon_deal_that_no_order_of_kings_loses():
    certain = [number for number in range(1, 60) if not trigon.can_be_lost(start(TRIGON, number))]
    assert len(certain) > 1
    for number in certain:
        assert casual_wins(TRIGON, number, range(3)) + careful_wins(TRIGON, number, range(3)) == 6
        assert [grade for grade in DIFFICULTIES if first_graded(TRIGON, grade, [number])] == ["easy"]


def test_a_typed_number_stays_and_the_next_winnable_one_is_offered():
    assert appraise(TRIGON, "#1") == Appraisal(1, "winnable", None)
    assert appraise(TRIGON, " 2 ") == Appraisal(2, "unwinnable", 3)


def test_an_undecided_number_gets_an_offer_too(monkeypatch):
    monkeypatch.setattr(dealing, "_THOROUGH", Budget(states=1))
    assert appraise(SPLIT, "50046") == Appraisal(50046, "unknown", 50047)


def test_the_offer_after_the_last_deal_is_the_first():
    assert appraise(TRIGON, str(LAST_DEAL)) == Appraisal(LAST_DEAL, "unwinnable", 1)


@pytest.mark.parametrize(
    ("name", "phrase", "number"),
    [
        ("trigon", "Friday night", 95060871850430254085),
        ("trigon", "last round", 7975458274668624453),
        ("thoughtful", "same deal", 74680192298056835681),
        ("thoughtful-draw1", "same deal", 74680192298056835680),
        ("thoughtful-split", "one more", 34779850549187321769),
        ("thoughtful-draw1-split", "one more", 34779850549187321768),
        ("klondike", "same deal", 74680192298056835680),
        ("freecell", "same deal", 74680192298056835680),
    ],
)
def test_a_phrase_always_means_the_same_winnable_deal(name, phrase, number):
    assert appraise(GAMES[name], phrase) == Appraisal(number, "winnable", None)


def test_a_phrase_takes_a_deal_won_within_the_count_of_states_and_passes_one_just_beyond_it():
    """Fails if the kernel's order of search changes, which would change the deal for some phrases."""
    game = GAMES["thoughtful"]
    within, beyond = seed_number("round 77"), seed_number("round 23")
    assert decide(game, start(game, within), Budget(states=10_000)) == "unknown"
    assert appraise(game, "round 77").number == within
    assert decide(game, start(game, beyond), Budget(states=40_000)) == "winnable"
    assert appraise(game, "round 23").number == beyond + 3


@pytest.mark.parametrize("game", [TRIGON, SPLIT, GAMES["freecell"]], ids=lambda game: game.id)
def test_a_bot_wins_in_fewer_moves_than_casual_players(game):
    number = first_graded(game, "easy", range(1, 100))
    deal, line = game.deal(number), bot_line(game, number)
    casual = [play_casually(game, deal, seed) for seed in range(TRIES)]
    assert Board.dealt(game, deal).play_all(line).position.won
    assert len(line) < min(len(moves) for board, moves in casual if board.position.won)


def test_a_bot_wins_a_deal_that_casual_play_cannot():
    number = first_graded(SPLIT, "hard", range(1, 100))
    assert casual_wins(SPLIT, number, range(TRIES)) == 0
    assert Board.dealt(SPLIT, deal_numbered(number)).play_all(bot_line(SPLIT, number)).position.won


def test_a_bot_does_its_best_with_a_deal_that_cannot_be_won():
    deal = deal_numbered(2)
    best = max(play_casually(TRIGON, deal, seed)[0].position.banked for seed in range(TRIES))
    assert Board.dealt(TRIGON, deal).play_all(bot_line(TRIGON, 2)).position.banked == best > 0
