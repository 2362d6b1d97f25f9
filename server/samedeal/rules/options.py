"""What can be played from a position."""

from collections.abc import Iterator

from samedeal.rules import referee
from samedeal.rules.cards import Card
from samedeal.rules.games import Game
from samedeal.rules.moves import CELL, FOUNDATION, MAX_PILES, WASTE, Action, Move, Place, Transfer
from samedeal.rules.position import Position


def legal_moves(game: Game, position: Position) -> Iterator[Move]:
    """Every legal draw and transfer, except between two cells or two foundations, which gains nothing."""
    yield from _banking_moves(position)
    for card, source, length in _liftable(game, position):
        for target, pile in enumerate(position.tableau):
            fits = game.builds(card, pile[-1]) if pile else game.fills_space(card)
            if fits and target != source and length <= referee.longest_run(game, position, target):
                yield Transfer(card, source, target)
    if not all(position.cells):
        for card, source in _top_cards(game, position):
            yield Transfer(card, source, CELL)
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
            game.builds(card, other[-1]) if other else game.fills_space(card) for other in position.tableau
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
    for source, pile in enumerate(position.tableau):
        if pile and referee.can_bank(position, pile[-1]):
            yield Transfer(pile[-1], source, FOUNDATION)
    if position.waste and referee.can_bank(position, position.waste[-1]):
        yield Transfer(position.waste[-1], WASTE, FOUNDATION)
    for cell in position.cells:
        if cell and referee.can_bank(position, cell[0]):
            yield Transfer(cell[0], CELL, FOUNDATION)


def _liftable(game: Game, position: Position) -> Iterator[tuple[Card, Place, int]]:
    """Each card that could move to a tableau pile, with its place and the length of the run that it heads."""
    for source, pile in enumerate(position.tableau):
        block = pile[referee.block_start(game, position, source) :]
        for index, card in enumerate(block[:1] if game.whole_blocks else block):
            yield card, source, len(block) - index
    for card, source in _top_cards(game, position):
        if source >= MAX_PILES:
            yield card, source, 1
    for cell in position.cells:
        if cell:
            yield cell[0], CELL, 1


def _top_cards(game: Game, position: Position) -> Iterator[tuple[Card, Place]]:
    """Each card outside the cells that can be lifted by itself, with its place."""
    for source, pile in enumerate(position.tableau):
        if pile:
            yield pile[-1], source
    if position.waste:
        yield position.waste[-1], WASTE
    if not game.foundations_keep_cards:
        for pile in position.foundations:
            if pile:
                yield pile[-1], FOUNDATION
