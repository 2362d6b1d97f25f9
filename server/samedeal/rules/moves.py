"""What a player can ask for."""

from enum import Enum
from typing import Final, NamedTuple, TypeAlias

from samedeal.rules.cards import Card

Place: TypeAlias = int
"""Tableau piles come first, from 0. Places are numbered alike in every game, though no game has them all."""

MAX_PILES: Final = 8
MAX_CELLS: Final = 4

WASTE: Final[Place] = MAX_PILES
FOUNDATION: Final[Place] = WASTE + 1
"""Whichever foundation holds or takes the card."""
FIRST_FOUNDATION: Final[Place] = FOUNDATION + 1
"""This place and the three after it each name one foundation."""
CELL: Final[Place] = FIRST_FOUNDATION + 4
"""The cell that holds the card, or the leftmost empty one."""
FIRST_CELL: Final[Place] = CELL + 1
"""This place and those after it each name one cell."""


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
