"""Why a move is refused, or a text cannot be read."""

from samedeal.errors import Reason
from samedeal.rules.cards import Card, card_words


class _Illegal(Reason, frozen=True):
    code = "illegal"


class _AboutCards(_Illegal, frozen=True):
    """Its numbers are cards. Anything else, such as a pile's number, is given as text."""

    def spelled(self, value: object) -> object:
        return card_words(value) if isinstance(value, int) else value


class AlreadyWon(_Illegal, frozen=True):
    text = "This deal is already solved."


class NothingToUndo(_Illegal, frozen=True):
    text = "There is no move to undo."


class NothingToDraw(_Illegal, frozen=True):
    text = "There are no cards left to draw."


class NotOntoWaste(_Illegal, frozen=True):
    text = "Cards reach the waste only from the stock."


class WouldStay(_AboutCards, frozen=True):
    text = "The {card} would stay where it is."
    card: Card


class NotOnWaste(_AboutCards, frozen=True):
    text = "The {card} is not on top of the waste."
    card: Card


class NotFaceUp(_AboutCards, frozen=True):
    text = "The {card} is not face up in pile {pile}."
    card: Card
    pile: str


class OnlyTopCard(_Illegal, frozen=True):
    text = "Only the top card of a pile can go to a foundation."


class OutOfOrder(_AboutCards, frozen=True):
    text = "The cards on the {card} are not in order, so it cannot move."
    card: Card


class WholeBlock(_AboutCards, frozen=True):
    text = (
        'A block moves whole: take it from the {card}. The house rule "split blocks" allows moving part '
        "of one."
    )
    card: Card


class OnlyKing(_Illegal, frozen=True):
    text = "Only a King can fill an empty pile."


class BuildsInSuit(_AboutCards, frozen=True):
    text = "The {card} cannot go on the {onto}: piles build down in suit."
    card: Card
    onto: Card


class BuildsInColours(_AboutCards, frozen=True):
    text = "The {card} cannot go on the {onto}: piles build down in alternating colours."
    card: Card
    onto: Card


class KeepsFoundation(_AboutCards, frozen=True):
    text = "The {card} cannot move to another foundation."
    card: Card


class NotOnFoundation(_AboutCards, frozen=True):
    text = "The {card} is not on top of a foundation."
    card: Card


class NotOnThatFoundation(_AboutCards, frozen=True):
    text = "The {card} is not on top of that foundation."
    card: Card


class AceNeedsSpace(_Illegal, frozen=True):
    text = "An Ace needs an empty foundation."


class BuildsUp(_AboutCards, frozen=True):
    text = "Foundations build up in suit from the Ace: the {card} goes on the {onto}."
    card: Card
    onto: Card


class StaysOnFoundation(_Illegal, frozen=True):
    text = "In this game a card cannot leave its foundation."


class RunTooLong(_Illegal, frozen=True):
    text = "That run has {length} cards, and only {most} can move there. Empty a cell or a pile to move more."
    length: int
    most: int


class OneCardInCell(_Illegal, frozen=True):
    text = "A cell holds only one card."


class NoEmptyCell(_Illegal, frozen=True):
    text = "Every cell is full."


class NotInCell(_AboutCards, frozen=True):
    text = "The {card} is not in that cell."
    card: Card


class TooFewCards(_Illegal, frozen=True):
    text = "There are too few cards in {place} for that move."
    place: str


class _Unreadable(Reason, frozen=True):
    code = "unreadable"


class NoSuchPlace(_Unreadable, frozen=True):
    text = "This game has no place called {place}."
    place: str


class NotAMove(_Unreadable, frozen=True):
    text = "{typed} is not a move. Moves look like D, U, R, 7H:3>5 or AS:W>F."
    typed: str


class NoSuchGame(_Unreadable, frozen=True):
    text = "There is no game {typed}. The games are {games}."
    typed: str
    games: str


class EmptySeed(_Unreadable, frozen=True):
    text = "Give a deal number or a phrase; this one is empty."


class DealOutOfRange(_Unreadable, frozen=True):
    text = "Deal numbers run from 1 to 99,999,999,999,999,999,999."
