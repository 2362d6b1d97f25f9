"""Every game, as a value that the one engine reads. The browser's rules are given the same values."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import Any, Final, Literal, NamedTuple, TypeAlias

from samedeal.errors import Unreadable
from samedeal.rules import reasons
from samedeal.rules.cards import DECK_SIZE, KING, Card, is_red, rank, suit
from samedeal.rules.deals import FREECELL_PILES, KLONDIKE_PILES, Deal, deal_numbered, freecell_deal

Difficulty: TypeAlias = Literal["easy", "medium", "hard"]


class Weights(NamedTuple):
    """What counts as progress, in thousandths of a point. `python -m benchmarks.progress` fits them.

    A race's places are worked out again from its log, so other weights would change those of past races.
    """

    home: int
    """For each card on the foundations."""
    dug: int
    """For each card gone from its place in the dealt tableau."""
    thinned: int
    """For each unit off the square of the stock's size: cards take more draws to reach while it is thick."""


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Game:
    id: str
    family: str
    """The id of the game that a player picks before choosing house rules."""
    house_rules: tuple[str, ...] = ()
    """How this game differs from its family's own."""

    deal: Callable[[int], Deal]
    """The cards of a deal number."""
    piles: tuple[int, ...]
    """How many cards each tableau pile is dealt. The rest are the stock."""
    dealt_face_down: bool = False
    """Whether only the top card of each pile is dealt face up."""
    cells: int = 0
    draw: int = 1

    builds_in_suit: bool = False
    """Otherwise piles build down in alternating colours."""
    any_card_fills_space: bool = False
    """Otherwise an empty pile takes only a King."""
    whole_blocks: bool = False
    """Whether the ordered run on top of a pile can only move whole."""
    runs_need_room: bool = False
    """Whether a run moves only if it could move card by card, through the empty cells and piles."""
    foundations_keep_cards: bool = False
    aces_change_foundation: bool = False
    autoplay: bool = False
    """Whether players expect the table to send safe cards home. It does so with ordinary moves."""

    default_difficulty: Difficulty = "easy"
    """Where new rooms and scheduled rounds start: the easiest grade that random moves often lose."""

    weights: Weights
    solver: Literal["trigon", "thoughtful", "freecell"]
    """The module of `samedeal.solver` that decides it."""

    def __repr__(self) -> str:
        return f"GAMES[{self.id!r}]"

    def __reduce__(self) -> tuple[Callable[[str], "Game"], tuple[str]]:
        """Each process has one of each game, so it goes to a solver's worker by name."""
        return game_named, (self.id,)

    @property
    def stock_size(self) -> int:
        return DECK_SIZE - sum(self.piles)

    def builds(self, card: Card, onto: Card) -> bool:
        """Whether `card` may lie on `onto` in the tableau."""
        if rank(card) + 1 != rank(onto):
            return False
        return suit(card) == suit(onto) if self.builds_in_suit else is_red(card) != is_red(onto)

    def fills_space(self, card: Card) -> bool:
        """Whether `card` may start an empty pile."""
        return self.any_card_fills_space or rank(card) == KING


def with_house_rules(game: Game, **house_rules: Mapping[str, object]) -> Game:
    """A variant of `game`. Each keyword names a house rule, and gives the fields that it changes."""
    changes: dict[str, Any] = {field: value for rule in house_rules.values() for field, value in rule.items()}
    return replace(game, id="-".join([game.id, *house_rules]), house_rules=tuple(house_rules), **changes)


KLONDIKE: Final = Game(
    id="klondike",
    family="klondike",
    deal=deal_numbered,
    piles=KLONDIKE_PILES,
    dealt_face_down=True,
    default_difficulty="medium",
    weights=Weights(home=430, dug=1190, thinned=92),
    solver="thoughtful",
)
TRIGON: Final = replace(
    KLONDIKE,
    id="trigon",
    family="trigon",
    builds_in_suit=True,
    aces_change_foundation=True,
    solver="trigon",
)
THOUGHTFUL: Final = replace(
    KLONDIKE,
    id="thoughtful",
    family="thoughtful",
    dealt_face_down=False,
    draw=3,
    whole_blocks=True,
    default_difficulty="easy",
)
FREECELL: Final = Game(
    id="freecell",
    family="freecell",
    deal=freecell_deal,
    piles=FREECELL_PILES,
    cells=4,
    any_card_fills_space=True,
    runs_need_room=True,
    foundations_keep_cards=True,
    autoplay=True,
    weights=Weights(home=1150, dug=1360, thinned=0),
    solver="freecell",
)

_DRAW_ONE: Final = {"draw": 1, "default_difficulty": "medium"}

GAMES: Final = {
    game.id: game
    for game in (
        TRIGON,
        THOUGHTFUL,
        with_house_rules(THOUGHTFUL, draw1=_DRAW_ONE),
        with_house_rules(THOUGHTFUL, split={"whole_blocks": False}),
        with_house_rules(THOUGHTFUL, draw1=_DRAW_ONE, split={"whole_blocks": False}),
        KLONDIKE,
        with_house_rules(KLONDIKE, draw3={"draw": 3, "default_difficulty": "easy"}),
        FREECELL,
    )
}
"""Every game, in the order of every list."""


def game_named(name: str) -> Game:
    """Takes an id, or a name as it is shown or typed: `Klondike, draw three`, `Free Cell`."""
    spelled = re.sub(r"[\s,_-]|blocks", "", name.casefold())
    spelled = spelled.replace("drawone", "draw1").replace("drawthree", "draw3")
    for game in GAMES.values():
        if game.id.replace("-", "") == spelled:
            return game
    raise Unreadable(reasons.NoSuchGame(repr(name[:40]), ", ".join(GAMES)))
