"""One player's game: a position, the way back to earlier ones, and the cards seen so far."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Final

from samedeal.errors import IllegalMove
from samedeal.rules import reasons, referee
from samedeal.rules.cards import DECK_SIZE, Card
from samedeal.rules.deals import Deal
from samedeal.rules.games import Game
from samedeal.rules.moves import MAX_PILES, Action, Move, Transfer
from samedeal.rules.position import Position, opening


@dataclass(init=False, unsafe_hash=True, slots=True)
class Board:
    game: Final[Game]
    deal: Final[Deal]
    position: Final[Position]
    earlier: Final["Board | None"]
    """Where an undo leads."""
    seen: Final[tuple[Card, ...]]
    """Every card shown so far, in the order shown. Undo and restart take nothing from it."""

    def __init__(
        self, game: Game, deal: Deal, position: Position, earlier: "Board | None", seen: tuple[Card, ...]
    ) -> None:
        self.game, self.deal, self.position, self.earlier, self.seen = game, deal, position, earlier, seen

    def __reduce__(self) -> tuple[object, ...]:
        return Board, (self.game, self.deal, self.position, self.earlier, self.seen)

    @classmethod
    def dealt(cls, game: Game, deal: Deal) -> "Board":
        position = opening(game, deal)
        piles = zip(position.tableau, position.down, strict=True)
        return cls(game, deal, position, None, tuple(card for pile, down in piles for card in pile[down:]))

    @property
    def all_seen(self) -> bool:
        return len(self.seen) == DECK_SIZE

    def play(self, move: Move) -> "Board":
        """The board after `move`. Raises IllegalMove, with the reason in a player's words."""
        game, deal, position, earlier, seen = self.game, self.deal, self.position, self.earlier, self.seen
        if position.won:
            raise IllegalMove(reasons.AlreadyWon())
        if isinstance(move, Transfer):
            after = referee.transfer(game, position, move)
            turned = after.tableau[move.source][-1:] if move.source < MAX_PILES else ()
        elif move is Action.DRAW:
            after = referee.draw(game, position)
            turned = position.stock[: game.draw]
        elif move is Action.RESTART:
            return Board(game, deal, opening(game, deal), None, seen)
        elif earlier is None:
            raise IllegalMove(reasons.NothingToUndo())
        else:
            return Board(game, deal, earlier.position, earlier.earlier, seen)
        for card in turned:
            if card not in seen:
                seen += (card,)
        return Board(game, deal, after, self, seen)

    def undoable(self) -> list[Position]:
        """This position, and then each that one more undo would lead to."""
        board, positions = self, [self.position]
        while board.earlier:
            board = board.earlier
            positions.append(board.position)
        return positions

    def play_all(self, moves: Iterable[Move]) -> "Board":
        board = self
        for move in moves:
            board = board.play(move)
        return board
