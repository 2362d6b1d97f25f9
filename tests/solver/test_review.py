import pytest

from samedeal.errors import IllegalMove
from samedeal.rules.board import Board
from samedeal.rules.deals import deal_numbered
from samedeal.rules.games import GAMES
from samedeal.rules.moves import Action
from samedeal.rules.notation import read_move, write_move
from samedeal.solver import review as reviewing
from samedeal.solver.casual import CasualPlayer
from samedeal.solver.review import Review, review
from samedeal.solver.search import Budget, decide, solve
from tests.solver.endgames import every_game, losing_moves
from tests.solver.verdicts import start
from tests.support.samples import DEAD_END_140, MISTAKE_101, UNLUCKY_83

TRIGON, SPLIT = GAMES["trigon"], GAMES["thoughtful-split"]
QUICK = Budget(states=1)


def planted(game):
    """A deal, and moves that follow a win until the last, which throws it away."""
    for number in range(1, 200):
        for before, wrong, _ in losing_moves(game, start(game, number), QUICK):
            if len(before) > 20:
                return game.deal(number), [*before, wrong]
    raise AssertionError("No move loses any of these deals.")


def played_on(game, deal, moves):
    board, player, moves = Board.dealt(game, deal).play_all(moves), CasualPlayer(), list(moves)
    while move := player.choose(board):
        board = board.play(move)
        moves.append(move)
    return moves


@pytest.fixture(scope="module")
def blunder():
    return planted(TRIGON)


@every_game
def test_the_planted_losing_move_is_named(game):
    deal, moves = planted(game)
    verdict = review(game, deal, played_on(game, deal, moves))
    assert verdict.losing_move == len(moves) - 1
    assert verdict.outcome == ("mistake" if verdict.better else "unlucky")
    assert verdict.line[0] != moves[-1]
    assert game.stock_size or (verdict.outcome, verdict.chance) == ("mistake", 0)
    assert Board.dealt(game, deal).play_all([*moves[:-1], *verdict.line]).position.won


def reviewed(number, moves):
    return review(TRIGON, deal_numbered(number), list(map(read_move, moves)))


def test_a_move_that_usually_works_is_bad_luck():
    verdict = reviewed(83, UNLUCKY_83)
    assert (verdict.outcome, verdict.losing_move, verdict.better) == ("unlucky", 2, None)
    assert 75 <= verdict.chance < 100


def test_the_same_move_is_a_mistake_for_a_player_who_saw_the_cards_and_went_back():
    *before, losing = UNLUCKY_83
    seeing = list(map(write_move, reviewed(83, UNLUCKY_83).line[:-1]))
    for back in (["U"] * len(seeing), ["R", *before]):
        moves = [*before, *seeing, *back, losing]
        verdict = reviewed(83, moves)
        assert (verdict.outcome, verdict.losing_move, verdict.chance) == ("mistake", len(moves) - 1, 0)


def test_a_mistakes_better_move_is_of_a_card_that_had_been_seen():
    verdict = reviewed(101, MISTAKE_101)
    before = Board.dealt(TRIGON, deal_numbered(101)).play_all(map(read_move, MISTAKE_101[:-1]))
    assert (verdict.outcome, verdict.better.kind, verdict.better.move) == (
        "mistake",
        "reach",
        verdict.line[0],
    )
    assert verdict.better.card in before.seen
    assert 10 < verdict.chance < 75
    assert before.play_all(verdict.line).position.won


def test_a_guess_is_not_blamed_for_being_worse_than_a_draw_that_only_puts_it_off():
    verdict = reviewed(140, DEAD_END_140)
    before = Board.dealt(TRIGON, deal_numbered(140)).play_all(
        map(read_move, DEAD_END_140[: verdict.losing_move])
    )
    assert decide(TRIGON, before.play(Action.DRAW).position, QUICK) == "winnable"
    assert (verdict.outcome, verdict.chance < 75) == ("unlucky", True)


def test_undone_and_restarted_moves_count_in_the_index(blunder):
    deal, moves = blunder
    before = [*moves, Action.RESTART, Action.DRAW, Action.UNDO, *moves, Action.UNDO]
    verdict = review(TRIGON, deal, [*before, moves[-1], Action.DRAW])
    assert verdict.losing_move == len(before)


@pytest.mark.parametrize("retreat", [Action.UNDO, Action.RESTART])
def test_a_mistake_taken_back_lost_nothing(blunder, retreat):
    deal, moves = blunder
    verdict = review(TRIGON, deal, [*moves, retreat])
    assert (verdict.outcome, verdict.losing_move, verdict.better) == ("winnable", None, None)
    assert Board.dealt(TRIGON, deal).play_all([*moves, retreat, *verdict.line]).position.won


def test_a_win_has_no_mistake():
    assert review(TRIGON, deal_numbered(1), solve(TRIGON, start(TRIGON, 1), QUICK).moves) == Review("won")


@pytest.mark.parametrize("moves", [[], [Action.DRAW] * 5])
def test_nobody_is_blamed_for_a_deal_that_could_not_be_won(moves):
    assert review(TRIGON, deal_numbered(2), moves) == Review("unwinnable")


def test_an_undecided_game_is_called_that(monkeypatch):
    monkeypatch.setattr(reviewing, "_EACH_POSITION", QUICK)
    assert review(SPLIT, deal_numbered(50046), []) == Review("unknown")


def test_no_move_is_blamed_unless_the_position_before_it_is_proved_winnable(monkeypatch):
    monkeypatch.setattr(reviewing, "_EACH_POSITION", QUICK)
    deal = deal_numbered(50046)
    moves = played_on(SPLIT, deal, [])
    assert decide(SPLIT, Board.dealt(SPLIT, deal).play_all(moves).position, QUICK) == "unwinnable"
    assert review(SPLIT, deal, moves) == Review("unknown")


def test_an_illegal_game_is_refused():
    with pytest.raises(IllegalMove):
        review(TRIGON, deal_numbered(1), [read_move("KS:1>F")])
