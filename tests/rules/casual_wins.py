"""Casual wins, to fit and check `progress` on. Run as a module, it prints some for the browser's copy."""

import json
from itertools import accumulate, count, islice

from samedeal.rules.board import Board
from samedeal.rules.games import ALL_GAMES
from samedeal.rules.moves import Action
from samedeal.rules.notation import read_move, write_move
from samedeal.rules.options import finishing_moves
from samedeal.rules.progress import progress
from samedeal.solver.casual import play_casually
from tests.support import samples


def casual_wins(game, first, wins):
    """The dealt board and the moves of each win, trying each deal once from `first` up."""
    games = (play_casually(game, game.deal(number), seed=number) for number in count(first))
    return islice(((Board.dealt(game, end.deal), moves) for end, moves in games if end.position.won), wins)


def sample_wins(game, first, wins):
    """Casual wins; or, since the casual player does not use cells, wins that another program found."""
    if not game.cells:
        return casual_wins(game, first, wins)
    found = samples.wins(game.id)[:wins]
    return ((Board.dealt(game, game.deal(int(win.deal))), list(map(read_move, win.moves))) for win in found)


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
    for game in ALL_GAMES.values():
        for dealt, win in sample_wins(game, 1, 3):
            moves = [*win[:40], *[Action.UNDO] * 10, Action.RESTART, *win]
            yield {
                "game": game.id,
                "cards": dealt.deal,
                "moves": list(map(write_move, moves)),
                "progress": list(map(progress, accumulate(moves, Board.play, initial=dealt))),
            }


if __name__ == "__main__":
    print(json.dumps(list(cases())))
