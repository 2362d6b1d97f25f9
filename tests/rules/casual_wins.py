"""Casual wins, to fit and check `progress` on. Run as a module, it prints some for the browser's copy."""

import json
from itertools import accumulate, count, islice

from samedeal.rules.board import Board
from samedeal.rules.games import GAMES
from samedeal.rules.moves import Action
from samedeal.rules.notation import write_move
from samedeal.rules.options import finishing_moves
from samedeal.rules.progress import progress
from samedeal.solver.casual import play_casually


def casual_wins(game, first, wins):
    """The dealt board and the moves of each win, trying each deal once from `first` up."""
    games = (play_casually(game, game.deal(number), seed=number) for number in count(first))
    return islice(((Board.dealt(game, end.deal), moves) for end, moves in games if end.position.won), wins)


def shares(dealt, moves):
    """Each board until the table finishes by itself, with the percentage of the player's own moves made."""
    boards = list(accumulate(moves, Board.play, initial=dealt))
    own = next(
        played
        for played, board in enumerate(boards)
        if board.all_seen and finishing_moves(board.game, board.position) is not None
    )
    return [(board, 100 * played / own) for played, board in enumerate(boards[: own + 1])]


def cases():
    for game in GAMES.values():
        for dealt, win in casual_wins(game, 1, 3):
            moves = [*win[:40], *[Action.UNDO] * 10, Action.RESTART, *win]
            yield {
                "game": game.id,
                "cards": dealt.deal,
                "moves": list(map(write_move, moves)),
                "progress": list(map(progress, accumulate(moves, Board.play, initial=dealt))),
            }


if __name__ == "__main__":
    print(json.dumps(list(cases())))
