"""Cards and moves as text: `TD`, `D`, `7H:3>5`."""

import re
import unicodedata
from functools import lru_cache
from typing import Final

from samedeal.errors import Unreadable
from samedeal.rules.cards import RANKS, SUITS, Card, card_name, card_of
from samedeal.rules.moves import Action, Move, Transfer

_PLACES: Final = ("1", "2", "3", "4", "5", "6", "7", "W", "F", "F1", "F2", "F3", "F4")
_CARD: Final = f"[{RANKS}][{SUITS}]"
_PLACE: Final = "[1-7W]|F[1-4]?"
_TRANSFER: Final = re.compile(f"({_CARD}):({_PLACE})>({_PLACE})")
# Phones put a variation selector after a suit sign, and word processors turn -> into an arrow.
_SIGNS: Final = str.maketrans("♣♦♥♠♧♢♡♤→", "CDHSCDHS>", "\ufe0e\ufe0f\u200b\u2060\ufeff")


def plain(text: str) -> str:
    """Cards and moves as people type them, respelled the one way that we write them."""
    text = unicodedata.normalize("NFKC", text).translate(_SIGNS).upper()
    text = " ".join(text.split()).replace("->", ">")
    return re.sub(f"10(?=[{SUITS}])", "T", re.sub(" ?([:>]) ?", r"\1", text))


def read_card(text: str) -> Card:
    name = plain(text)
    if not re.fullmatch(_CARD, name):
        raise Unreadable(f"{text[:20]!r} is not a card. Cards look like AS, 10D or KH.")
    return card_of(RANKS.index(name[0]) + 1, SUITS.index(name[1]))


@lru_cache(maxsize=16384)
def read_move(text: str) -> Move:
    spelled = plain(text)
    if match := _TRANSFER.fullmatch(spelled):
        return Transfer(read_card(match[1]), _PLACES.index(match[2]), _PLACES.index(match[3]))
    try:
        return Action(spelled)
    except ValueError:
        raise Unreadable(f"{text[:20]!r} is not a move. Moves look like D, U, R, 7H:3>5 or AS:W>F.") from None


def write_move(move: Move) -> str:
    if isinstance(move, Action):
        return move.value
    return f"{card_name(move.card)}:{_PLACES[move.source]}>{_PLACES[move.target]}"
