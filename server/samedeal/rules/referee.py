"""Judges draws and transfers: each gives a new position or says why not."""

from typing import TypeVar

from samedeal.errors import IllegalMove
from samedeal.rules import reasons
from samedeal.rules.cards import ACE, KING, Card, card_of, rank, suit
from samedeal.rules.games import Game
from samedeal.rules.moves import (
    CELL,
    FIRST_CELL,
    FIRST_FOUNDATION,
    FOUNDATION,
    MAX_PILES,
    WASTE,
    Place,
    Transfer,
)
from samedeal.rules.notation import place_name
from samedeal.rules.position import Pile, Position

_T = TypeVar("_T")


def draw(game: Game, position: Position) -> Position:
    stock, waste = position.stock, position.waste
    if stock:
        stock, waste = stock[game.draw :], waste + stock[: game.draw]
    elif waste:
        stock, waste = waste, ()
    else:
        raise IllegalMove(reasons.NothingToDraw())
    return Position(position.tableau, position.down, stock, waste, position.foundations, position.cells)


def transfer(game: Game, position: Position, move: Transfer) -> Position:
    card, source, target = move
    tableau, down, waste = position.tableau, position.down, position.waste
    foundations, cells = position.foundations, position.cells
    check_place(game, source)
    check_place(game, target)
    if target == WASTE:
        raise IllegalMove(reasons.NotOntoWaste())
    if source == target and target != FOUNDATION:
        raise IllegalMove(reasons.WouldStay(card))

    run: Pile = (card,)
    if source < MAX_PILES:
        run = _run_to_lift(game, position, move)
        left = tableau[source][: -len(run)]
        tableau = _with(tableau, source, left)
        if left and down[source] == len(left):
            down = _with(down, source, len(left) - 1)
    elif source == WASTE:
        if waste[-1:] != run:
            raise IllegalMove(reasons.NotOnWaste(card))
        waste = waste[:-1]
    elif source < CELL:
        holder = _foundation_to_leave(game, foundations, move)
        foundations = _with(foundations, holder, foundations[holder][:-1])
    else:
        cells = _with(cells, _cell_to_leave(cells, card, source), ())

    # The target is judged on the position as it was, so that a card never lands on the place that it left.
    if target < MAX_PILES:
        _check_builds(game, card, tableau[target])
        if game.runs_need_room and len(run) > (most := longest_run(game, position, target)):
            raise IllegalMove(reasons.RunTooLong(len(run), most))
        tableau = _with(tableau, target, tableau[target] + run)
    elif target < CELL:
        taker = _foundation_to_take(position.foundations, card, target)
        foundations = _with(foundations, taker, foundations[taker] + run)
    else:
        cells = _with(cells, _cell_to_take(position.cells, target), run)
    return Position(tableau, down, position.stock, waste, foundations, cells)


def has_place(game: Game, place: Place) -> bool:
    if place < MAX_PILES:
        return place < len(game.piles)
    if place < CELL:
        return place != WASTE or game.stock_size > 0
    return max(place - FIRST_CELL, 0) < game.cells


def check_place(game: Game, place: Place) -> None:
    if not has_place(game, place):
        raise IllegalMove(reasons.NoSuchPlace(place_name(place)))


def longest_run(game: Game, position: Position, target: Place) -> int:
    """How many cards may move to a tableau pile at once."""
    if not game.runs_need_room:
        return KING
    spaces = position.tableau.count(()) - (not position.tableau[target])
    return (position.cells.count(()) + 1) << spaces


def block_start(game: Game, position: Position, pile: int) -> int:
    """The index at which the longest ordered, face-up run on top of a pile begins."""
    cards = position.tableau[pile]
    start = len(cards) - 1
    while start > position.down[pile] and game.builds(cards[start], cards[start - 1]):
        start -= 1
    return max(start, 0)


def can_bank(position: Position, card: Card) -> bool:
    """Whether a foundation is waiting for `card`."""
    if rank(card) == ACE:
        return True
    below = card_of(rank(card) - 1, suit(card))
    return any(pile and pile[-1] == below for pile in position.foundations)


def _run_to_lift(game: Game, position: Position, move: Transfer) -> Pile:
    card, source, target = move
    pile = position.tableau[source]
    # One answer for a card that is face down here and a card that is elsewhere: guessing reveals nothing.
    if card not in pile[position.down[source] :]:
        raise IllegalMove(reasons.NotFaceUp(card, str(source + 1)))
    index = pile.index(card)
    if target >= MAX_PILES:
        if index != len(pile) - 1:
            raise IllegalMove(reasons.OnlyTopCard() if target < CELL else reasons.OneCardInCell())
        return (card,)
    start = block_start(game, position, source)
    if index < start:
        raise IllegalMove(reasons.OutOfOrder(card))
    if index > start and game.whole_blocks:
        raise IllegalMove(reasons.WholeBlock(pile[start]))
    return pile[index:]


def _check_builds(game: Game, card: Card, pile: Pile) -> None:
    if not pile:
        if not game.fills_space(card):
            raise IllegalMove(reasons.OnlyKing())
    elif not game.builds(card, pile[-1]):
        order = reasons.BuildsInSuit if game.builds_in_suit else reasons.BuildsInColours
        raise IllegalMove(order(card, pile[-1]))


def _foundation_to_leave(game: Game, foundations: tuple[Pile, ...], move: Transfer) -> int:
    card, source, target = move
    if game.foundations_keep_cards:
        raise IllegalMove(reasons.StaysOnFoundation())
    for index in _foundations_named(source):
        if foundations[index][-1:] == (card,):
            if FOUNDATION <= target < CELL and not (game.aces_change_foundation and rank(card) == ACE):
                raise IllegalMove(reasons.KeepsFoundation(card))
            return index
    absent = reasons.NotOnFoundation if source == FOUNDATION else reasons.NotOnThatFoundation
    raise IllegalMove(absent(card))


def _foundation_to_take(foundations: tuple[Pile, ...], card: Card, target: Place) -> int:
    is_ace, below = rank(card) == ACE, card_of(rank(card) - 1, suit(card))
    for index in _foundations_named(target):
        pile = foundations[index]
        if (not is_ace and pile[-1] == below) if pile else is_ace:
            return index
    raise IllegalMove(reasons.AceNeedsSpace() if is_ace else reasons.BuildsUp(card, below))


def _foundations_named(place: Place) -> tuple[int, ...]:
    return (0, 1, 2, 3) if place == FOUNDATION else (place - FIRST_FOUNDATION,)


def _cell_to_leave(cells: tuple[Pile, ...], card: Card, source: Place) -> int:
    for index, cell in enumerate(cells):
        if cell == (card,) and source in (CELL, FIRST_CELL + index):
            return index
    raise IllegalMove(reasons.NotInCell(card))


def _cell_to_take(cells: tuple[Pile, ...], target: Place) -> int:
    for index, cell in enumerate(cells):
        if not cell and target in (CELL, FIRST_CELL + index):
            return index
    raise IllegalMove(reasons.NoEmptyCell() if all(cells) else reasons.OneCardInCell())


def _with(items: tuple[_T, ...], index: int, item: _T) -> tuple[_T, ...]:
    changed = list(items)
    changed[index] = item
    return tuple(changed)
