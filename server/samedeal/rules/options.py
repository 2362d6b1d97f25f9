"""What can be played from a position."""

from collections.abc import Iterator

from samedeal.rules import referee
from samedeal.rules.cards import KING, Card, rank
from samedeal.rules.games import Game
from samedeal.rules.moves import FOUNDATION, WASTE, Action, Move, Place, Transfer
from samedeal.rules.position import Position


def legal_moves(game: Game, position: Position) -> Iterator[Move]:
    """Every legal draw and transfer, except an Ace changing foundation, which changes nothing."""
    yield from _banking_moves(position)
    for card, source in _liftable(game, position):
        for target, pile in enumerate(position.tableau):
            if target != source and (game.builds(card, pile[-1]) if pile else rank(card) == KING):
                yield Transfer(card, source, target)
    if position.stock or position.waste:
        yield Action.DRAW


def uncoverable(game: Game, position: Position) -> list[Card]:
    """Each face-down card that one legal move would turn up."""
    cards = []
    for place, pile in enumerate(position.tableau):
        if not (down := position.down[place]):
            continue
        # The face-up cards of such a pile are always one run, and none of them builds on its own top.
        card = pile[down]
        if (card == pile[-1] and referee.can_bank(position, card)) or any(
            game.builds(card, other[-1]) if other else rank(card) == KING for other in position.tableau
        ):
            cards.append(pile[down - 1])
    return cards


def finishing_moves(game: Game, position: Position) -> list[Move] | None:
    """A win by banking whatever can be banked and drawing otherwise, if that wins."""
    moves: list[Move] = []
    idle_redeals = 0
    while not position.won:
        if move := next(_banking_moves(position), None):
            moves.append(move)
            position = referee.transfer(game, position, move)
            idle_redeals = 0
            continue
        if not position.stock:
            # Between two redeals lies a whole pass, and the next pass would show the same cards.
            idle_redeals += 1
            if idle_redeals == 2 or not position.waste:
                return None
        moves.append(Action.DRAW)
        position = referee.draw(game, position)
    return moves


def _banking_moves(position: Position) -> Iterator[Transfer]:
    for source, pile in enumerate((*position.tableau, position.waste)):
        if pile and referee.can_bank(position, pile[-1]):
            yield Transfer(pile[-1], source, FOUNDATION)


def _liftable(game: Game, position: Position) -> Iterator[tuple[Card, Place]]:
    for source, pile in enumerate(position.tableau):
        block = pile[referee.block_start(game, position, source) :]
        for card in block[:1] if game.whole_blocks else block:
            yield card, source
    if position.waste:
        yield position.waste[-1], WASTE
    for pile in position.foundations:
        if pile:
            yield pile[-1], FOUNDATION
