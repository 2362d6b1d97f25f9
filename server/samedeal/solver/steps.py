"""Plans in the solver's own terms, and the moves that carry them out."""

from collections.abc import Iterable
from typing import Final, NamedTuple

from samedeal.errors import IllegalMove
from samedeal.rules import referee
from samedeal.rules.cards import Card, card_words
from samedeal.rules.games import Game
from samedeal.rules.moves import CELL, FOUNDATION, MAX_PILES, WASTE, Action, Move, Place, Transfer
from samedeal.rules.position import Position

BANK: Final = -1
SPACE: Final = -2
FREE_CELL: Final = -3


class Step(NamedTuple):
    """Takes a card, from wherever it is, onto another card, to the `BANK`, a `SPACE` or a `FREE_CELL`.

    A step names no piles and no draws, so it keeps its meaning when earlier steps change.
    """

    card: Card
    onto: Card


class Played(NamedTuple):
    position: Position
    moves: tuple[Move, ...]


def play_step(game: Game, position: Position, step: Step) -> Played:
    """Raises IllegalMove if the step cannot be taken from here."""
    card, onto = step
    source = _place_of(position, card)
    moves: tuple[Move, ...] = ()
    if source == WASTE:
        position, moves = _draw_to(game, position, card)
    elif source < MAX_PILES and onto == BANK and position.tableau[source][-1] != card:
        pile = position.tableau[source]
        position, moves = play_step(game, position, Step(pile[pile.index(card) + 1], _twin(card)))
    move = Transfer(card, source, _target(position, onto))
    return Played(referee.transfer(game, position, move), (*moves, move))


def steps_of(game: Game, position: Position, moves: Iterable[Move]) -> list[Step]:
    steps = []
    for move in moves:
        if isinstance(move, Transfer):
            if move.target < MAX_PILES:
                onto = _tops(position)[move.target]
            else:
                onto = BANK if move.target < CELL else FREE_CELL
            steps.append(Step(move.card, onto))
            position = referee.transfer(game, position, move)
        else:
            position = referee.draw(game, position)
    return steps


def _tops(position: Position) -> list[Card]:
    return [pile[-1] if pile else SPACE for pile in position.tableau]


def _twin(card: Card) -> Card:
    return card ^ 3


def _place_of(position: Position, card: Card) -> Place:
    for place, pile in enumerate(position.tableau):
        if card in pile:
            return place
    if (card,) in position.cells:
        return CELL
    return WASTE if card in position.stock or card in position.waste else FOUNDATION


def _target(position: Position, onto: Card) -> Place:
    if onto == BANK:
        return FOUNDATION
    if onto == FREE_CELL:
        return CELL
    tops = _tops(position)
    for top in (onto, _twin(onto)):
        if top in tops:
            return tops.index(top)
    raise IllegalMove("No pile is free for that card.")


def _draw_to(game: Game, position: Position, card: Card) -> Played:
    draws = redeals = 0
    while position.waste[-1:] != (card,):
        redeals += not position.stock
        if redeals == 2:
            raise IllegalMove(f"Drawing never brings the {card_words(card)} to the top.")
        position = referee.draw(game, position)
        draws += 1
    return Played(position, (Action.DRAW,) * draws)
