from samedeal.bench.players import endless_game
from tests.rules.tables import dealt, play


def test_a_game_stays_legal_when_repeated():
    for deal in range(1, 60):
        board = dealt("trigon", deal)
        assert play(board, " ".join(endless_game(deal) * 2)).position == board.position
