"""A simulated player who remembers every card seen so far, thinks ahead, and never sees a hidden card."""

import random
from collections.abc import Iterator
from enum import Enum
from typing import Final, NamedTuple

from samedeal.rules.board import Board
from samedeal.rules.cards import DECK_SIZE, KING, rank
from samedeal.rules.moves import FOUNDATION, MAX_PILES, Action, Move
from samedeal.solver.casual import CasualPlayer
from samedeal.solver.search import Budget, solve

_ENDGAME: Final = Budget(states=20_000)


class Purpose(Enum):
    """Why the careful player makes a move."""

    SAFE = "safe"
    """The move cannot cost anything: a card that nothing needs goes home, or a card is built in suit."""
    UNCOVER = "uncover"
    """It turns up a face-down card."""
    PREPARE = "prepare"
    """It is one of several moves that end by turning up a face-down card."""
    KING = "king"
    """It gives a space to the King that is most likely to help."""
    LOOK = "look"
    """It draws, to see stock cards that have not been seen yet."""
    REACH = "reach"
    """It draws, to get to a stock card that has been seen and can be played."""
    WIN = "win"
    """Every card has been seen, and the move is part of a win."""


class Choice(NamedTuple):
    move: Move
    purpose: Purpose


def arrangements(board: Board, seed: int = 0) -> Iterator[Board]:
    """Endless boards that look like this one to its player, with the unseen cards shuffled.

    They do not depend on where those cards really are. They have no moves to undo.
    """
    game, deal, position, _, seen = board
    unseen = sorted(set(range(DECK_SIZE)).difference(seen))
    slots = [card for card in deal if card in unseen]
    shuffle = random.Random(seed).shuffle
    swapped = list(range(DECK_SIZE))
    swap = swapped.__getitem__
    while True:
        shuffle(unseen)
        for card, other in zip(slots, unseen, strict=True):
            swapped[card] = other
        tableau = tuple(tuple(map(swap, pile)) for pile in position.tableau)
        arranged = position._replace(tableau=tableau, stock=tuple(map(swap, position.stock)))
        yield Board(game, tuple(map(swap, deal)), arranged, None, seen)


def careful_line(board: Board, seed: int = 0) -> list[Choice]:
    """The player's next moves, ending no later than the first that shows a new card.

    Empty once the game is won or the player sees no way on. `seed` decides close choices.
    """
    board = next(arrangements(board, seed))
    position = board.position
    if board.all_seen:
        return [Choice(move, Purpose.WIN) for move in solve(board.game, position, _ENDGAME).moves]
    move = CasualPlayer(seed).choose(board)
    if move is None or isinstance(move, Action):
        return [] if set(position.stock) <= set(board.seen) else [Choice(Action.DRAW, Purpose.LOOK)]
    if sum(board.play(move).position.down) < sum(position.down):
        return [Choice(move, Purpose.UNCOVER)]
    if rank(move.card) == KING and move.target < MAX_PILES:
        return [Choice(move, Purpose.KING)]
    return [Choice(move, Purpose.SAFE if move.target == FOUNDATION else Purpose.PREPARE)]


def careful_move(board: Board, seed: int = 0) -> Choice | None:
    """The first move of `careful_line`."""
    return next(iter(careful_line(board, seed)), None)


def play_carefully(board: Board, seed: int = 0) -> Board:
    """Plays on until the game is won or the player gives up."""
    while line := careful_line(board, seed):
        board = board.play_all(choice.move for choice in line)
    return board
