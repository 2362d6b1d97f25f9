"""A card is a number from 0 to 51, in the order AC AD AH AS 2C ... KS."""

from typing import Final, TypeAlias

Card: TypeAlias = int

ACE: Final = 1
KING: Final = 13
DECK_SIZE: Final = 52
UNSEEN: Final[Card] = -1
"""Stands in for a card that a viewer has not been shown."""

RANKS: Final = "A23456789TJQK"
SUITS: Final = "CDHS"

_RANK_WORDS: Final = ("Ace", "2", "3", "4", "5", "6", "7", "8", "9", "10", "Jack", "Queen", "King")
_SUIT_WORDS: Final = ("clubs", "diamonds", "hearts", "spades")


def card_of(rank: int, suit: int) -> Card:
    return (rank - 1) * 4 + suit


def rank(card: Card) -> int:
    """1 for an Ace, up to 13 for a King."""
    return card // 4 + 1


def suit(card: Card) -> int:
    """An index into `SUITS`."""
    return card % 4


def is_red(card: Card) -> bool:
    return card % 4 in (1, 2)


def card_name(card: Card) -> str:
    """As records write it: `TD`."""
    return RANKS[rank(card) - 1] + SUITS[suit(card)]


def card_words(card: Card) -> str:
    """As a player says it: `10 of diamonds`."""
    return f"{_RANK_WORDS[rank(card) - 1]} of {_SUIT_WORDS[suit(card)]}"
