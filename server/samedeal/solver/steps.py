"""A solver's plan as steps that name no piles, and how they become moves, without a search's detours."""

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
    """The other card of the same rank and colour."""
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


def tidied(game: Game, start: Position, steps: list[Step]) -> tuple[Move, ...]:
    """The moves of a winning plan, less the detours that a search makes and a person would not."""
    line = Line(game, start, steps)
    while line.shorten():
        pass
    return line.moves


class Line:
    """A winning plan with the position after each step. Its methods shorten and reorder it."""

    def __init__(self, game: Game, start: Position, steps: list[Step]) -> None:
        self._game = game
        self.steps = list(steps)
        self.played = [Played(start, ())]
        """Step N leads from entry N to entry N + 1."""
        for step in steps:
            self.played.append(play_step(game, self.played[-1].position, step))

    @property
    def moves(self) -> tuple[Move, ...]:
        return tuple(move for played in self.played for move in played.moves)

    def put_draws_last(self) -> None:
        """Puts tableau moves before draws, as a person would, wherever that costs no extra move."""
        for at in range(len(self.steps)):
            if len(self.played[at + 1].moves) > 1:
                self._bring_forward(at)

    def _bring_forward(self, at: int) -> None:
        position = self.played[at].position
        piles = zip(position.tableau, position.down, strict=True)
        in_view = {card for pile, hidden in piles for card in pile[hidden:]}
        for later, step in enumerate(self.steps[at:], start=at):
            if step.card in in_view:
                in_view.remove(step.card)
                if self._replace(at, later + 1, [step, *self.steps[at:later]]):
                    return

    def shorten(self) -> bool:
        """Wherever a card moves twice, tries moving it once or not at all. Says whether that ever worked."""
        before = len(self.steps)
        second = 0
        while second < len(self.steps):
            length = len(self.steps)
            self._merge(second)
            second += 1 - (length - len(self.steps))
        return len(self.steps) < before

    def _merge(self, second: int) -> None:
        last = self.steps[second]
        first = next((at for at in reversed(range(second)) if self.steps[at].card == last.card), None)
        if first is None:
            return
        between = self.steps[first + 1 : second]
        for shortcut in (between, [last, *between], [*between, last]):
            if self._replace(first, second + 1, shortcut):
                return

    def _replace(self, start: int, end: int, shortcut: list[Step]) -> bool:
        """Swaps in a shortcut if it is legal, rejoins the line or wins, and takes no more moves."""
        position = self.played[start].position
        played = []
        rejoined = end - len(shortcut)
        for step in shortcut + self.steps[end:]:
            if rejoined >= end and position == self.played[rejoined].position:
                break
            try:
                played.append(play_step(self._game, position, step))
            except IllegalMove:
                return False
            position = played[-1].position
            rejoined += 1
        else:
            if not position.won:
                return False
        if _length(played) > _length(self.played[start + 1 : rejoined + 1]):
            return False
        self.steps[start:end] = shortcut
        self.played[start + 1 : rejoined + 1] = played
        return True


def _length(played: list[Played]) -> int:
    return sum(len(each.moves) for each in played)
