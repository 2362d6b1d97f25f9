"""Plays as a careful person does who does not plan ahead, looking only at face-up cards."""

import random
from collections.abc import Iterator
from typing import Final

from samedeal.rules import referee
from samedeal.rules.board import Board
from samedeal.rules.cards import KING, Card, is_red, rank
from samedeal.rules.deals import Deal
from samedeal.rules.games import Game
from samedeal.rules.moves import FOUNDATION, WASTE, Action, Move, Transfer
from samedeal.rules.position import Position

# How much each kind of move appeals. Whim can lift a move over those of the kind above it.
_SAFE_BANK: Final = 9.0
_UNCOVER: Final = 4.0
_BANK: Final = 3.0
_BUILD_FROM_WASTE: Final = 2.5
_SPLIT: Final = 1.0
_PER_CARD_COVERED: Final = 0.15
_WHIM: Final = 1.5


class CasualPlayer:
    """Plays one game. It never takes a move back or a card off a foundation, so every game ends."""

    def __init__(self, seed: int = 0) -> None:
        self._whim = random.Random(seed).random
        self._idle_redeals = 0

    def choose(self, board: Board) -> Move | None:
        """The next move, or None once the game is won or a whole pass of the stock has offered nothing."""
        position = board.position
        options = [(appeal + _WHIM * self._whim(), move) for appeal, move in _options(board.game, position)]
        if options:
            self._idle_redeals = 0
            return max(options)[1]
        if not position.stock:
            self._idle_redeals += 1
            if self._idle_redeals >= 2 or not position.waste:
                return None
        return Action.DRAW


def play_casually(game: Game, deal: Deal, seed: int) -> tuple[Board, tuple[Move, ...]]:
    """One whole game: where it ended, and its moves."""
    player = CasualPlayer(seed)
    board = Board.dealt(game, deal)
    moves = []
    while move := player.choose(board):
        board = board.play(move)
        moves.append(move)
    return board, tuple(moves)


def _options(game: Game, position: Position) -> Iterator[tuple[float, Transfer]]:
    if position.waste:
        card = position.waste[-1]
        if referee.can_bank(position, card):
            yield _banking_appeal(game, position, card), Transfer(card, WASTE, FOUNDATION)
        for target in _targets(game, position, card):
            yield _BUILD_FROM_WASTE, Transfer(card, WASTE, target)
    for source, pile in enumerate(position.tableau):
        if pile:
            yield from _pile_options(game, position, source)


def _pile_options(game: Game, position: Position, source: int) -> Iterator[tuple[float, Transfer]]:
    pile = position.tableau[source]
    if referee.can_bank(position, pile[-1]):
        yield _banking_appeal(game, position, pile[-1]), Transfer(pile[-1], source, FOUNDATION)
    start = referee.block_start(game, position, source)
    if start or rank(pile[0]) != KING:
        for target in _targets(game, position, pile[start]):
            yield _UNCOVER + _PER_CARD_COVERED * start, Transfer(pile[start], source, target)
    if not game.whole_blocks:
        for at in range(start + 1, len(pile)):
            if referee.can_bank(position, pile[at - 1]):
                for target in _targets(game, position, pile[at]):
                    # Covering a card that could be banked would invite the same move back.
                    if not referee.can_bank(position, position.tableau[target][-1]):
                        yield _SPLIT, Transfer(pile[at], source, target)


def _targets(game: Game, position: Position, card: Card) -> list[int]:
    if rank(card) == KING:
        return [at for at, pile in enumerate(position.tableau) if not pile][:1]
    return [at for at, pile in enumerate(position.tableau) if pile and game.builds(card, pile[-1])]


def _banking_appeal(game: Game, position: Position, card: Card) -> float:
    """A card is kept back a little while one that could go on it is still in play."""
    other_colour = [len(pile) for pile in position.foundations if pile and is_red(pile[0]) != is_red(card)]
    lowest = min(other_colour) if len(other_colour) == 2 else 0
    return _SAFE_BANK if game.builds_in_suit or rank(card) <= lowest + 2 else _BANK
