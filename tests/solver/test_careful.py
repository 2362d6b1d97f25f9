import random
from itertools import islice

import pytest

from samedeal.rules.board import Board
from samedeal.rules.cards import DECK_SIZE
from samedeal.rules.games import GAMES, KLONDIKE, TRIGON
from samedeal.rules.moves import Action
from samedeal.rules.notation import write_move
from samedeal.solver.careful import Purpose, arrangements, careful_line, play_carefully
from samedeal.solver.casual import play_casually
from tests.rules.tables import table
from tests.solver.endgames import every_game

with_face_down_cards = pytest.mark.parametrize(
    "game", [game for game in GAMES.values() if game.dealt_face_down], ids=lambda game: game.id
)


def dealt(game, number):
    return Board.dealt(game, game.deal(number))


def board_at(game, position):
    """The player has seen everything but the face-down cards."""
    hidden = {
        card for pile, down in zip(position.tableau, position.down, strict=True) for card in pile[:down]
    }
    deal = tuple(range(DECK_SIZE))
    return Board(game, deal, position, None, tuple(card for card in deal if card not in hidden))


def said(board):
    return [(write_move(move), purpose) for move, purpose in careful_line(board)]


@pytest.mark.parametrize(
    "game", [game for game in GAMES.values() if game.stock_size], ids=lambda game: game.id
)
def test_shuffling_the_unseen_cards_never_changes_a_move(game):
    """Each position is reached again by the same moves, on a deal whose unseen cards lie elsewhere."""
    shuffle, compared = random.Random(1).shuffle, 0
    for number in range(1, 5):
        board, moves = dealt(game, number), []
        while not board.all_seen and (line := careful_line(board, seed=number)):
            unseen = [card for card in board.deal if card not in board.seen]
            shuffle(unseen)
            other = tuple(card if card in board.seen else unseen.pop() for card in board.deal)
            assert careful_line(Board.dealt(game, other).play_all(moves), seed=number) == line
            compared += other != board.deal
            moves += [choice.move for choice in line]
            board = board.play_all(choice.move for choice in line)
    assert compared > 25


def test_arrangements_move_only_the_cards_that_have_never_been_seen():
    board = dealt(TRIGON, 3)
    while board.position.down == tuple(range(7)):
        board = board.play(careful_line(board)[0].move)
    board = board.play_all([Action.DRAW, Action.DRAW, Action.RESTART])
    samples = list(islice(arrangements(board), 20))
    fixed = {card for slot, card in enumerate(board.deal) if all(s.deal[slot] == card for s in samples)}
    assert fixed == set(board.seen)
    assert len(fixed) >= 10
    for sample in samples:
        assert sorted(sample.deal) == list(range(DECK_SIZE))
        assert sample.position == Board.dealt(TRIGON, sample.deal).position


@with_face_down_cards
def test_a_line_shows_no_new_card_before_its_last_move_and_its_purposes_are_true(game):
    for number in range(1, 6):
        board = dealt(game, number)
        while line := careful_line(board):
            seen = board.seen
            for move, purpose in line:
                assert board.seen == seen
                before, board = board, board.play(move)
                turned_up = board.position.down != before.position.down
                assert (purpose is Purpose.LOOK) == (move is Action.DRAW and board.seen != seen)
                assert purpose in (Purpose.KING, Purpose.WIN) or (purpose is Purpose.UNCOVER) == turned_up


@with_face_down_cards
def test_asking_afresh_for_each_move_never_goes_round_in_circles(game):
    for number in range(1, 9):
        board, visited = dealt(game, number), set()
        while not board.all_seen and (choice := next(iter(careful_line(board)), None)):
            assert (board.position, board.seen) not in visited
            visited.add((board.position, board.seen))
            board = board.play(choice.move)


@pytest.mark.parametrize("name", ["klondike", "klondike-draw3"])
def test_it_wins_far_more_often_than_a_casual_player(name):
    game, numbers = GAMES[name], range(1, 41)
    careful = sum(play_carefully(dealt(game, number)).position.won for number in numbers)
    casual = sum(play_casually(game, game.deal(number), 0)[0].position.won for number in numbers)
    assert careful >= casual + 6


@every_game
def test_it_has_no_move_once_it_has_won(game):
    ends = (play_carefully(dealt(game, number)) for number in range(1, 50))
    assert careful_line(next(end for end in ends if end.position.won)) == []


def test_the_only_space_goes_to_the_king_that_frees_cards():
    piles = "[QH] [AS] [2S] [4S] [6S] [8S] [TS] [QS] KS|3S|5S|7S|9S|JS|"
    position = table(piles, stock="KH", foundations="KC KD JH")
    assert said(board_at(TRIGON, position)) == [("KS:1>7", Purpose.KING)]


def test_a_stock_card_is_played_only_when_it_helps_to_turn_up_a_card():
    position = table("[2C] [3C] 5H|7H|9H", stock="8S 6S")
    assert said(board_at(KLONDIKE, position)) == [
        ("D", Purpose.REACH),
        ("D", Purpose.REACH),
        ("6S:W>2", Purpose.PREPARE),
        ("5H:1>2", Purpose.UNCOVER),
    ]
