"""What a player can ask for. Tableau piles are the places 0 to 6."""

from enum import Enum
from typing import Final, NamedTuple, TypeAlias

from samedeal.rules.cards import Card

Place: TypeAlias = int

WASTE: Final[Place] = 7
FOUNDATION: Final[Place] = 8
"""Whichever foundation holds or takes the card."""
FIRST_FOUNDATION: Final[Place] = 9
"""This place and the three after it each name one foundation."""


class Action(Enum):
    DRAW = "D"
    UNDO = "U"
    RESTART = "R"


class Transfer(NamedTuple):
    """Moves `card`, and what lies on it."""

    card: Card
    source: Place
    target: Place


Move: TypeAlias = Action | Transfer
