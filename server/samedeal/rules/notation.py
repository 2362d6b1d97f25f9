"""Cards and moves as text: `TD`, `D`, `7H:3>5`."""

import re
import unicodedata
from typing import Final

from samedeal.errors import Unreadable
from samedeal.rules import reasons
from samedeal.rules.cards import DECK_SIZE, SUITS, card_name
from samedeal.rules.moves import MAX_CELLS, MAX_PILES, Action, Move, Place, Transfer

_PLACES: Final = (
    *(str(pile + 1) for pile in range(MAX_PILES)),
    *("W", "F", "F1", "F2", "F3", "F4", "C"),
    *(f"C{cell + 1}" for cell in range(MAX_CELLS)),
)
# The server reads and writes a move for each one played, and there are few enough to list them all.
_MOVES: Final[dict[str, Move]] = {action.value: action for action in Action} | {
    f"{card_name(card)}:{leaving}>{reaching}": Transfer(card, source, target)
    for card in range(DECK_SIZE)
    for source, leaving in enumerate(_PLACES)
    for target, reaching in enumerate(_PLACES)
}
_SPELLINGS: Final = {move: spelling for spelling, move in _MOVES.items()}
# Phones put a variation selector after a suit sign, and word processors turn -> into an arrow.
_SIGNS: Final = str.maketrans("♣♦♥♠♧♢♡♤→", "CDHSCDHS>", "\ufe0e\ufe0f\u200b\u2060\ufeff")


def plain(text: str) -> str:
    """Cards and moves as people type them, respelled the one way that we write them."""
    text = unicodedata.normalize("NFKC", text).translate(_SIGNS).upper()
    text = re.sub("[- ]{1,4}>", ">", " ".join(text.split()))
    return re.sub(f"10(?=[{SUITS}])", "T", re.sub(" ?([:>]) ?", r"\1", text))


def read_move(text: str) -> Move:
    if move := _MOVES.get(text) or _MOVES.get(plain(text)):
        return move
    raise Unreadable(reasons.NotAMove(repr(text[:20])))


def place_name(place: Place) -> str:
    return _PLACES[place]


def write_move(move: Move) -> str:
    # Most moves are draws, and an enum's hash is worked out in Python.
    return "D" if move is Action.DRAW else _SPELLINGS[move]
