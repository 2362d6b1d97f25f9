"""A simulated player who remembers every card seen so far, thinks ahead, and never sees a hidden card.

It works on `arrangements` alone, so where the unseen cards really lie cannot affect a move.
"""

import random
from collections.abc import Iterable, Iterator
from dataclasses import replace
from enum import Enum
from functools import lru_cache
from itertools import islice
from typing import Final, NamedTuple

from samedeal.rules.board import Board
from samedeal.rules.cards import DECK_SIZE, KING, Card, rank
from samedeal.rules.moves import Action, Move
from samedeal.rules.options import finishing_moves
from samedeal.solver import trigon
from samedeal.solver.kernel.kings import worth_of_seating
from samedeal.solver.kernel.uncovering import CarefulMover, Planner
from samedeal.solver.packing import packed, unpacked
from samedeal.solver.search import Budget, solve
from samedeal.solver.steps import SPACE, Step, play_step

_SAMPLES: Final = 40
"""How many arrangements each King is tried on, in Trigon."""
_WHIM: Final = 60
"""The most that a player's liking for one card adds to the score of a Klondike plan, or takes from it."""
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
    game, deal, position, seen = board.game, board.deal, board.position, board.seen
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
        arranged = replace(position, tableau=tableau, stock=tuple(map(swap, position.stock)))
        yield Board(game, tuple(map(swap, deal)), arranged, None, seen)


def careful_line(board: Board, seed: int = 0) -> list[Choice]:
    """The player's next moves, ending no later than the first that shows a new card.

    Empty once the game is won or the player sees no way on. `seed` decides close choices.
    """
    board = next(arrangements(board, seed))
    game, position = board.game, board.position
    if game.solver == "trigon":
        line = _choices(board, trigon.safe_steps(position), Purpose.SAFE)
        return line or _look(board) or _choices(board, _best_king(board, seed), Purpose.KING)
    if board.all_seen:
        win = finishing_moves(game, position) or solve(game, position, _ENDGAME).moves
        return [Choice(move, Purpose.WIN) for move in win]
    return _klondike_line(board, seed)


def play_carefully(board: Board, seed: int = 0) -> Board:
    """Plays on until the game is won or the player gives up."""
    while line := careful_line(board, seed):
        board = board.play_all(choice.move for choice in line)
    return board


def _look(board: Board) -> list[Choice]:
    """A draw, if the stock holds a card that has not been seen."""
    return [] if set(board.position.stock).issubset(board.seen) else [Choice(Action.DRAW, Purpose.LOOK)]


def _choices(board: Board, steps: Iterable[Step], purpose: Purpose) -> list[Choice]:
    """The moves of these steps, up to the first that turns up a card or that draws from an unseen stock."""
    position, look = board.position, _look(board)
    line: list[Choice] = []
    for step in steps:
        after, (*draws, move) = play_step(board.game, position, step)
        if draws and look:
            return line + look
        line += [Choice(Action.DRAW, Purpose.REACH)] * len(draws)
        if after.down != position.down:
            return [*line, Choice(move, purpose if purpose is Purpose.KING else Purpose.UNCOVER)]
        line.append(Choice(move, purpose))
        position = after
    return line


def _best_king(board: Board, seed: int) -> list[Step]:
    """Trigon's one choice: gives a space to the King that wins the most arrangements."""
    kings = trigon.kings_to_seat(board.position)
    worth = dict.fromkeys(sorted(kings), 0)
    if len(kings) > 1:
        for sample in islice(arrangements(board, seed), _SAMPLES):
            layout, state = packed(sample.game, sample.position)
            for king in worth:
                worth[king] += worth_of_seating(layout, state, 1 << king)
    return [Step(max(worth, key=worth.__getitem__), SPACE)] if kings else []


def _klondike_line(board: Board, seed: int) -> list[Choice]:
    """Makes the safe moves, sees the whole stock, and then takes the best way to turn up a card."""
    game, position, look = board.game, board.position, _look(board)
    layout, state = packed(game, position)
    piles = zip(position.tableau, position.down, strict=True)
    face_down = _mask(card for pile, down in piles for card in pile[:down])
    at_hand = _mask(position.waste[-1:]) if game.draw == 1 else 0
    mover = CarefulMover(layout, face_down, out_of_reach=state.talon & ~at_hand if look else 0)
    if safe := mover.line(state, []):
        return _choices(board, unpacked(safe), Purpose.SAFE)
    if not face_down:
        return look
    steps = unpacked(Planner(layout, state, face_down, _whims(seed)).plan(mover))
    # A plan that uses up a space or takes several moves can wait until the stock's cards are known.
    if look and (len(steps) != 1 or rank(steps[0].card) == KING):
        return look
    return _choices(board, steps, Purpose.PREPARE)


@lru_cache(maxsize=1)
def _whims(seed: int) -> list[int]:
    """By card. They stay the same all game, or the player could go to and fro between two plans."""
    chance = random.Random(seed)
    return [chance.randint(-_WHIM, _WHIM) for _ in range(DECK_SIZE)]


def _mask(cards: Iterable[Card]) -> int:
    return sum(1 << card for card in cards)
