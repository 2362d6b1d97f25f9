"""Sets of cards as bit masks: card N is bit N, so each rank is one hex digit, in the order C D H S."""

from typing import Final

from mypy_extensions import i64

DECK: Final = 0xFFFFFFFFFFFFF
ACES: Final = 0x000000000000F
KINGS: Final = 0xF000000000000
_CLUBS: Final = 0x1111111111111
_ODD_SUITS: Final = 0x555555555555555
_LOW_SUITS: Final = 0x333333333333333
_LOW_DIGITS: Final = 0x0F0F0F0F0F0F0F


def lowest(cards: i64) -> i64:
    return cards & -cards


def count(cards: i64) -> i64:
    cards -= (cards >> 1) & _ODD_SUITS
    cards = (cards & _LOW_SUITS) + ((cards >> 2) & _LOW_SUITS)
    cards = (cards + (cards >> 4)) & _LOW_DIGITS
    cards += cards >> 8
    cards += cards >> 16
    return (cards + (cards >> 32)) & 0x7F


def number(card: i64) -> i64:
    """The card that a set of one holds."""
    return count(card - 1)


def straight(cards: i64) -> i64:
    """Changes colour one way: clubs with diamonds, hearts with spades."""
    return ((cards & _ODD_SUITS) << 1) | ((cards >> 1) & _ODD_SUITS)


def across(cards: i64) -> i64:
    """Changes colour the other way: clubs with hearts, diamonds with spades."""
    return ((cards & _LOW_SUITS) << 2) | ((cards >> 2) & _LOW_SUITS)


def twins(cards: i64) -> i64:
    """The same rank and colour in the other suit."""
    return straight(across(cards))


def children(cards: i64) -> i64:
    """The cards that build on any of these."""
    return (straight(cards) | across(cards)) >> 4


def suit_of(card: i64) -> i64:
    """All thirteen cards of this card's suit."""
    suit: i64 = _CLUBS
    while not suit & card:
        suit <<= 1
    return suit


def due(banked: i64) -> i64:
    """The cards that the foundations are waiting for."""
    return ((banked << 4) | ACES) & ~banked & DECK


def safe(banked: i64) -> i64:
    """The cards that nothing will need as a parent, because whatever could go on them can be banked instead.

    That holds once the other colour is banked to two ranks below, and the twin's suit to three below.
    """
    three_below = ((banked & (DECK >> 8)) << 12) | 0xFFF
    return twins(three_below) & ((straight(three_below) & across(three_below)) >> 4)
