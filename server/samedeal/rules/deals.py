"""Deal numbers and seeds. A number gives the same cards in every release."""

import hashlib
import random
import re
import unicodedata
from collections.abc import Iterator
from typing import Final, TypeAlias

from samedeal.errors import Unreadable
from samedeal.rules import reasons
from samedeal.rules.cards import DECK_SIZE, SUITS, Card, card_of

Deal: TypeAlias = tuple[Card, ...]
"""The 52 cards by slot: each pile from the left, bottom card first, then the stock, first drawn first."""

KLONDIKE_PILES: Final = (1, 2, 3, 4, 5, 6, 7)
FREECELL_PILES: Final = (7, 7, 7, 7, 6, 6, 6, 6)
LAST_DEAL: Final = 10**20 - 1

# PySolFC writes `ms` before a Microsoft deal. Thousands may be separated as any country separates them.
_NUMBER: Final = re.compile(r"#? ?(?:ms ?)?([0-9]+|[0-9]{1,3}(?:[,. '\u2019][0-9]{3})+)")


def deal_numbered(number: int) -> Deal:
    """PySolFC's Klondike deal of this number. For the deal of any game, call `Game.deal`."""
    deck = _shuffled(number, mersenne_from=32000)
    piles: list[list[Card]] = [[] for _ in KLONDIKE_PILES]
    for leftmost in (*range(1, len(piles)), 0):
        for pile in reversed(piles[leftmost:]):
            pile.append(deck.pop())
    return (*(card for pile in piles for card in pile), *reversed(deck))


def freecell_deal(number: int) -> Deal:
    """Microsoft's deal of this number, as far as those go. Cards are dealt in rows, from the left."""
    deck = _shuffled(number, mersenne_from=2**31)[::-1]
    width = len(FREECELL_PILES)
    return tuple(card for pile in range(width) for card in deck[pile::width])


def typed_number(seed: str) -> int | None:
    """The deal number that a seed spells, or None if the seed is a phrase."""
    match = _NUMBER.fullmatch(_normalised(seed))
    if match is None:
        return None
    digits = re.sub("[^0-9]", "", match[1]).lstrip("0")
    if not 1 <= len(digits) <= len(str(LAST_DEAL)):
        raise Unreadable(reasons.DealOutOfRange())
    return int(digits)


def seed_number(seed: str) -> int:
    """The deal number for what a player typed: a number as it is, a phrase by its hash."""
    if (number := typed_number(seed)) is not None:
        return number
    phrase = _normalised(seed)
    if not phrase:
        raise Unreadable(reasons.EmptySeed())
    digest = hashlib.sha256(phrase.encode(errors="replace")).digest()
    return int.from_bytes(digest, "big") % LAST_DEAL + 1


def next_number(number: int) -> int:
    """The deal after `number`; the first follows the last."""
    return number % LAST_DEAL + 1


def _normalised(seed: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", seed).casefold().split())


def _shuffled(number: int, mersenne_from: int) -> list[Card]:
    if not 1 <= number <= LAST_DEAL:
        raise Unreadable(reasons.DealOutOfRange())
    if number < mersenne_from:
        deck, swaps = list(range(DECK_SIZE)), _congruential_swaps(number)
    else:
        deck = [card_of(rank, SUITS.index(suit)) for suit in "CSHD" for rank in range(1, 14)]
        swaps = _mersenne_swaps(number)
    for i, j in swaps:
        deck[i], deck[j] = deck[j], deck[i]
    return deck


def _congruential_swaps(state: int) -> Iterator[tuple[int, int]]:
    for i in range(DECK_SIZE - 1, 0, -1):
        state = (214013 * state + 2531011) % 2**31
        yield i, (state >> 16) % (i + 1)


def _mersenne_swaps(number: int) -> Iterator[tuple[int, int]]:
    # Only random() is promised to stay the same across Python versions; shuffle() is not.
    uniform = random.Random(number).random
    for i in range(DECK_SIZE - 1, 0, -1):
        yield i, int(uniform() * (i + 1))
