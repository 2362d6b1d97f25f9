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
_PLACES_BY_NAME: Final = {name: place for place, name in enumerate(_PLACES)}
_CARDS_BY_NAME: Final = {card_name(card): card for card in range(DECK_SIZE)}
# The server reads and writes a move for each one played, and there are few enough to remember them all.
# Listing them here would slow the start of every process.
_MOVES: Final[dict[str, Move]] = {action.value: action for action in Action}
_SPELLINGS: Final[dict[Transfer, str]] = {}
# Phones put a variation selector after a suit sign, and word processors turn -> into an arrow.
_SIGNS: Final = str.maketrans("♣♦♥♠♧♢♡♤→", "CDHSCDHS>", "\ufe0e\ufe0f\u200b\u2060\ufeff")


def plain(text: str) -> str:
    """Cards and moves as people type them, respelled the one way that we write them."""
    text = unicodedata.normalize("NFKC", text).translate(_SIGNS).upper()
    text = re.sub("[- ]{1,4}>", ">", " ".join(text.split()))
    return re.sub(f"10(?=[{SUITS}])", "T", re.sub(" ?([:>]) ?", r"\1", text))


def read_move(text: str) -> Move:
    if move := _MOVES.get(text):
        return move
    spelling = plain(text)
    if move := _MOVES.get(spelling):
        return move
    card, _, places = spelling.partition(":")
    source, _, target = places.partition(">")
    if card not in _CARDS_BY_NAME or source not in _PLACES_BY_NAME or target not in _PLACES_BY_NAME:
        raise Unreadable(reasons.NotAMove(repr(text[:20])))
    _MOVES[spelling] = Transfer(_CARDS_BY_NAME[card], _PLACES_BY_NAME[source], _PLACES_BY_NAME[target])
    return _MOVES[spelling]


def place_name(place: Place) -> str:
    return _PLACES[place]


def write_move(move: Move) -> str:
    # Most moves are draws, and an enum's hash is worked out in Python.
    if move is Action.DRAW:
        return "D"
    if isinstance(move, Action):
        return str(move.value)
    if (spelling := _SPELLINGS.get(move)) is None:
        spelling = _SPELLINGS[move] = f"{card_name(move.card)}:{_PLACES[move.source]}>{_PLACES[move.target]}"
    return spelling
