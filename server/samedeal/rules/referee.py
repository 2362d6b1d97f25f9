"""Judges draws and transfers: each gives a new position or says why not."""

from typing import TypeVar

from samedeal.errors import IllegalMove
from samedeal.rules.cards import ACE, KING, Card, card_of, card_words, rank, suit
from samedeal.rules.games import Game
from samedeal.rules.moves import FIRST_FOUNDATION, FOUNDATION, WASTE, Place, Transfer
from samedeal.rules.position import Pile, Position

_T = TypeVar("_T")


def draw(game: Game, position: Position) -> Position:
    tableau, down, stock, waste, foundations = position
    if stock:
        return Position(tableau, down, stock[game.draw :], waste + stock[: game.draw], foundations)
    if waste:
        return Position(tableau, down, waste, (), foundations)
    raise IllegalMove("There are no cards left to draw.")


def transfer(game: Game, position: Position, move: Transfer) -> Position:
    card, source, target = move
    tableau, down, stock, waste, foundations = position
    if target == WASTE:
        raise IllegalMove("Cards reach the waste only from the stock.")
    if source == target != FOUNDATION:
        raise IllegalMove(f"The {card_words(card)} would stay where it is.")

    run: Pile = (card,)
    if source < WASTE:
        run = _run_to_lift(game, position, move)
        left = tableau[source][: -len(run)]
        tableau = _with(tableau, source, left)
        if left and down[source] == len(left):
            down = _with(down, source, len(left) - 1)
    elif source == WASTE:
        if waste[-1:] != run:
            raise IllegalMove(f"The {card_words(card)} is not on top of the waste.")
        waste = waste[:-1]
    else:
        holder = _foundation_to_leave(game, foundations, move)
        foundations = _with(foundations, holder, foundations[holder][:-1])

    if target < WASTE:
        _check_builds(game, card, tableau[target])
        tableau = _with(tableau, target, tableau[target] + run)
    else:
        # Judged on the foundations as they were, so that an Ace never lands on the one it left.
        taker = _foundation_to_take(position.foundations, card, target)
        foundations = _with(foundations, taker, foundations[taker] + run)
    return Position(tableau, down, stock, waste, foundations)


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
    return any(pile[-1:] == (below,) for pile in position.foundations)


def _run_to_lift(game: Game, position: Position, move: Transfer) -> Pile:
    card, source, target = move
    pile = position.tableau[source]
    # One answer for a card that is face down here and a card that is elsewhere: guessing reveals nothing.
    if card not in pile[position.down[source] :]:
        raise IllegalMove(f"The {card_words(card)} is not face up in pile {source + 1}.")
    index = pile.index(card)
    if target >= FOUNDATION:
        if index != len(pile) - 1:
            raise IllegalMove("Only the top card of a pile can go to a foundation.")
        return (card,)
    start = block_start(game, position, source)
    if index < start:
        raise IllegalMove(f"The cards on the {card_words(card)} are not in order, so it cannot move.")
    if index > start and game.whole_blocks:
        raise IllegalMove(
            f"A block moves whole: take it from the {card_words(pile[start])}. "
            'The house rule "split blocks" allows moving part of one.'
        )
    return pile[index:]


def _check_builds(game: Game, card: Card, pile: Pile) -> None:
    if not pile:
        if rank(card) != KING:
            raise IllegalMove("Only a King can fill an empty pile.")
    elif not game.builds(card, pile[-1]):
        order = "in suit" if game.builds_in_suit else "in alternating colours"
        raise IllegalMove(
            f"The {card_words(card)} cannot go on the {card_words(pile[-1])}: piles build down {order}."
        )


def _foundation_to_leave(game: Game, foundations: tuple[Pile, ...], move: Transfer) -> int:
    card, source, target = move
    for index in _foundations_named(source):
        if foundations[index][-1:] == (card,):
            if target >= FOUNDATION and not (game.aces_change_foundation and rank(card) == ACE):
                raise IllegalMove(f"The {card_words(card)} cannot move to another foundation.")
            return index
    which = "a" if source == FOUNDATION else "that"
    raise IllegalMove(f"The {card_words(card)} is not on top of {which} foundation.")


def _foundation_to_take(foundations: tuple[Pile, ...], card: Card, target: Place) -> int:
    below = () if rank(card) == ACE else (card_of(rank(card) - 1, suit(card)),)
    for index in _foundations_named(target):
        if foundations[index][-1:] == below:
            return index
    if not below:
        raise IllegalMove("An Ace needs an empty foundation.")
    raise IllegalMove(
        f"Foundations build up in suit from the Ace: the {card_words(card)} "
        f"goes on the {card_words(below[0])}."
    )


def _foundations_named(place: Place) -> tuple[int, ...]:
    return (0, 1, 2, 3) if place == FOUNDATION else (place - FIRST_FOUNDATION,)


def _with(items: tuple[_T, ...], index: int, item: _T) -> tuple[_T, ...]:
    return (*items[:index], item, *items[index + 1 :])
