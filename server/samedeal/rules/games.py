"""The five games, as rows of data for one engine."""

from collections.abc import Callable
from typing import Final

from samedeal.errors import Unreadable
from samedeal.rules import reasons
from samedeal.rules.cards import Card, is_red, rank, suit


class Game:
    def __init__(
        self,
        id: str,
        *,
        draw: int,
        dealt_face_up: bool = True,
        builds_in_suit: bool = False,
        whole_blocks: bool = False,
        aces_change_foundation: bool = False,
    ) -> None:
        self.id: Final = id
        self.draw: Final = draw
        self.dealt_face_up: Final = dealt_face_up
        self.builds_in_suit: Final = builds_in_suit
        self.whole_blocks: Final = whole_blocks
        self.aces_change_foundation: Final = aces_change_foundation

    def __repr__(self) -> str:
        return f"GAMES[{self.id!r}]"

    def __reduce__(self) -> tuple[Callable[[str], "Game"], tuple[str]]:
        """Each process has one of each game, so it goes to a solver's worker by name."""
        return game_named, (self.id,)

    def builds(self, card: Card, onto: Card) -> bool:
        """Whether `card` may lie on `onto` in the tableau."""
        if rank(card) + 1 != rank(onto):
            return False
        return suit(card) == suit(onto) if self.builds_in_suit else is_red(card) != is_red(onto)


GAMES: Final = {
    game.id: game
    for game in (
        Game("trigon", draw=1, dealt_face_up=False, builds_in_suit=True, aces_change_foundation=True),
        Game("thoughtful", draw=3, whole_blocks=True),
        Game("thoughtful-draw1", draw=1, whole_blocks=True),
        Game("thoughtful-split", draw=3),
        Game("thoughtful-draw1-split", draw=1),
    )
}


def game_named(name: str) -> Game:
    try:
        return GAMES["-".join(name.casefold().replace("_", " ").split())]
    except KeyError:
        raise Unreadable(reasons.NoSuchGame(repr(name[:40]), ", ".join(GAMES))) from None
