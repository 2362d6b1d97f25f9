"""FreeCell's standard notation, as fc-solve writes it with `-snx`: `5a 85 6h 13v2`.

A move names two places and no card, so reading or writing one needs the position.
"""

import re
from collections.abc import Iterable
from typing import Final

from samedeal.errors import IllegalMove
from samedeal.rules import reasons, referee
from samedeal.rules.board import Board
from samedeal.rules.games import Game
from samedeal.rules.moves import CELL, FIRST_CELL, FOUNDATION, MAX_CELLS, MAX_PILES, Action, Move, Transfer
from samedeal.rules.notation import place_name
from samedeal.rules.position import Position

_PLACES: Final = (
    {str(pile + 1): pile for pile in range(MAX_PILES)}
    | {chr(ord("a") + cell): FIRST_CELL + cell for cell in range(MAX_CELLS)}
    | {"h": FOUNDATION}
)
_LETTERS: Final = {place: letter for letter, place in _PLACES.items()}
# The count after `v` is hexadecimal.
_MOVE: Final = re.compile(f"(?!h)[{''.join(_PLACES)}]{{2}}(v[1-9a-d])?")


def has_standard_notation(game: Game) -> bool:
    """The notation has no way to write a draw, or a card that leaves a foundation."""
    return not game.stock_size and game.foundations_keep_cards


def is_standard(word: str) -> bool:
    return _MOVE.fullmatch(word.lower()) is not None


def read_standard(game: Game, position: Position, word: str) -> Transfer:
    """The move that an `is_standard` word means here. Raises IllegalMove if it has no card to move."""
    word = word.lower()
    source, target, count = _PLACES[word[0]], _PLACES[word[1]], word[3:]
    referee.check_place(game, source)
    referee.check_place(game, target)
    pile = position.cells[source - FIRST_CELL] if source >= FIRST_CELL else position.tableau[source]
    length = int(count or "1", 16)
    if length > len(pile):
        raise IllegalMove(reasons.TooFewCards(place_name(source)))
    card = pile[-length]
    if not count and max(source, target) < MAX_PILES and (onto := position.tableau[target]):
        run = pile[referee.block_start(game, position, source) :]
        card = next((each for each in run if game.builds(each, onto[-1])), card)
    return Transfer(card, source, target)


def write_standard(board: Board, moves: Iterable[Move]) -> list[str]:
    """The notation has no undo, so moves that were taken back are left out. Raises IllegalMove."""
    words: list[str] = []
    for move in moves:
        before, board = board, board.play(move)
        if isinstance(move, Transfer):
            words.append(_word(before.position, board.position, move))
        else:
            del words[-1 if move is Action.UNDO else 0 :]
    return words


def _word(before: Position, after: Position, move: Transfer) -> str:
    card, source, target = move
    if source == CELL:
        source = FIRST_CELL + before.cells.index((card,))
    if target >= CELL:
        target = FIRST_CELL + after.cells.index((card,))
    elif target >= FOUNDATION:
        target = FOUNDATION
    word = _LETTERS[source] + _LETTERS[target]
    if target < MAX_PILES and not before.tableau[target] and len(after.tableau[target]) > 1:
        return f"{word}v{len(after.tableau[target]):x}"
    return word
