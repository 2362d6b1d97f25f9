"""Decides Trigon.

Building in suit gives each card one parent and each parent one child, so no bank or build can ever be
regretted. The only choice is which King takes a space.
"""

from collections.abc import Iterator
from typing import Final

from mypy_extensions import i64

from samedeal.rules.cards import DECK_SIZE, KING, Card, card_of
from samedeal.rules.position import Position
from samedeal.solver.steps import BANK, SPACE, Step

_RANK_UP: Final = 4
_FIRST_KING: Final = card_of(KING, 0)
_ACES: Final = 0b1111
_TALON: Final = -1
_FOUNDATION: Final = -1


def winning_steps(position: Position) -> list[Step] | None:
    """None if there is no win. There are at most 16 sets of Kings to seat, so this needs no budget."""
    return next((end.steps() for end in _endings(position) if end.banked == DECK_SIZE), None)


def can_progress(position: Position) -> bool:
    """Whether more cards can be turned up or banked."""
    return any(
        end.banked > position.banked or sum(end.down) < sum(position.down) for end in _endings(position)
    )


def can_be_lost(position: Position) -> bool:
    """Whether any order of Kings loses."""
    return any(
        end.banked < DECK_SIZE and not ([] in end.piles and end.waiting_kings()) for end in _endings(position)
    )


def safe_steps(position: Position) -> list[Step]:
    """All that can be played before a King must take a space."""
    state = _State.of(position)
    state.play_out()
    return state.steps()


def kings_to_seat(position: Position) -> list[Card]:
    """The Kings that could take a space now, from the talon or from on top of a face-down card."""
    return [king for king, _ in _State.of(position).waiting_kings()] if () in position.tableau else []


def _endings(position: Position) -> Iterator["_State"]:
    return _endings_after(_State.of(position), set())


def _endings_after(state: "_State", tried: set[int]) -> Iterator["_State"]:
    """The same Kings lead to the same ending in any order, so each set of them is `tried` once."""
    state.play_out()
    yield state
    if [] in state.piles:
        for king, source in state.waiting_kings():
            if (seated := state.seated | _bit(king)) not in tried:
                tried.add(seated)
                branch = state.copy()
                branch.seated = seated
                branch.move(king, source, state.piles.index([]))
                yield from _endings_after(branch, tried)


def _bit(card: i64) -> i64:
    """A set of cards is a number with one bit for each."""
    return 1 << card


class _State:
    def __init__(
        self, piles: list[list[Card]], down: list[int], talon: list[Card], due: i64, banked: int
    ) -> None:
        self.piles = piles
        self.down = down
        self.talon = talon
        """The waste and stock as one ring."""
        self.nearest = 0
        """The index in the talon of the card that takes the fewest draws to reach."""
        self.due = due
        """The cards that the foundations are waiting for."""
        self.banked = banked
        self.seated: i64 = 0
        """The Kings that have taken a space."""
        self.played: list[Card] = []
        """The card and the `onto` of each step, which are cheaper to keep than steps that nobody reads."""

    @staticmethod
    def of(position: Position) -> "_State":
        due: i64 = _ACES
        for pile in position.foundations:
            if pile:
                due ^= _bit(pile[0]) | _bit(pile[-1] + _RANK_UP)
        talon = list(position.waste[-1:] + position.stock + position.waste[:-1])
        piles = [list(pile) for pile in position.tableau]
        return _State(piles, list(position.down), talon, due, position.banked)

    def copy(self) -> "_State":
        piles = [pile.copy() for pile in self.piles]
        copy = _State(piles, self.down.copy(), self.talon.copy(), self.due, self.banked)
        copy.nearest, copy.played = self.nearest, self.played.copy()
        return copy

    def steps(self) -> list[Step]:
        return list(map(Step, self.played[::2], self.played[1::2]))

    def waiting_kings(self) -> list[tuple[Card, int]]:
        kings = [
            (self.piles[source][down], source)
            for source, down in enumerate(self.down)
            if down and self.piles[source][down] >= _FIRST_KING
        ]
        talon = self.talon[self.nearest :] + self.talon[: self.nearest]
        return kings + [(card, _TALON) for card in talon if card >= _FIRST_KING]

    def play_out(self) -> None:
        """Makes every move except a King's to a space."""
        while self._play_one():
            pass

    def _play_one(self) -> bool:
        wanted: i64 = 0
        for pile in self.piles:
            if pile:
                wanted |= _bit(pile[-1]) >> _RANK_UP
        for source, pile in enumerate(self.piles):
            if not pile:
                continue
            if _bit(pile[-1]) & self.due:
                self.move(pile[-1], source, _FOUNDATION)
                return True
            if _bit(head := pile[self.down[source]]) & wanted:
                self.move(head, source, self._pile_for(head))
                return True
        for index in range(self.nearest - len(self.talon), self.nearest):
            if _bit(card := self.talon[index]) & (self.due | wanted):
                self.move(card, _TALON, _FOUNDATION if _bit(card) & self.due else self._pile_for(card))
                return True
        return False

    def _pile_for(self, card: Card) -> int:
        return next(at for at, pile in enumerate(self.piles) if pile and pile[-1] == card + _RANK_UP)

    def move(self, card: Card, source: int, target: int) -> None:
        """Takes a card, with what lies on it, from a pile or the `_TALON` to a pile or the `_FOUNDATION`."""
        cards = self.talon if source == _TALON else self.piles[source]
        at = len(cards) - 1
        while cards[at] != card:
            at -= 1
        self.played.append(card)
        if target == _FOUNDATION:
            self.played.append(BANK)
            self.due ^= _bit(card) | _bit(card + _RANK_UP)
            self.banked += 1
        else:
            self.played.append(self.piles[target][-1] if self.piles[target] else SPACE)
        for _ in range(1 if source == _TALON else len(cards) - at):
            lifted = cards.pop(at)
            if target != _FOUNDATION:
                self.piles[target].append(lifted)
        if source == _TALON:
            self.nearest = (at - 1) % len(cards) if cards else 0
        elif 0 < at == self.down[source]:
            self.down[source] -= 1
