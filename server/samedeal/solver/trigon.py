"""Decides Trigon.

Building in suit gives each card one parent and each parent one child, so no bank or build can ever be
regretted. The only choice is which King takes a space.
"""

from collections.abc import Iterator
from dataclasses import dataclass

from samedeal.rules.cards import DECK_SIZE, KING, SUITS, Card, card_of
from samedeal.rules.position import Position
from samedeal.solver.steps import BANK, SPACE, Step

_RANK_UP = len(SUITS)
_FIRST_KING = card_of(KING, 0)


def winning_steps(position: Position) -> list[Step] | None:
    """None if there is no win. There are at most 65 ways to seat four Kings, so this needs no budget."""
    return next((end.steps for end in _endings(_State.of(position)) if end.banked == DECK_SIZE), None)


def can_progress(position: Position) -> bool:
    """Whether more cards can be turned up or banked."""
    return any(
        end.banked > position.banked or sum(end.down) < sum(position.down)
        for end in _endings(_State.of(position))
    )


def can_be_lost(position: Position) -> bool:
    """Whether any order of Kings loses."""
    return any(
        end.banked < DECK_SIZE and not ([] in end.piles and end.waiting_kings())
        for end in _endings(_State.of(position))
    )


def safe_steps(position: Position) -> list[Step]:
    """All that can be played before a King must take a space."""
    state = _State.of(position)
    state.play_out()
    return state.steps


def kings_to_seat(position: Position) -> list[Card]:
    """The Kings that could take a space now, from the talon or from on top of a face-down card."""
    return [king for king, _ in _State.of(position).waiting_kings()] if () in position.tableau else []


def _endings(state: "_State") -> Iterator["_State"]:
    state.play_out()
    yield state
    if [] in state.piles:
        for king, source in state.waiting_kings():
            branch = state.copy()
            branch.move(king, source, state.piles.index([]))
            yield from _endings(branch)


@dataclass(slots=True)
class _State:
    piles: list[list[Card]]
    down: list[int]
    talon: list[Card]
    """The waste and stock as one ring, starting from the card that takes the fewest draws to reach."""
    due: set[Card]
    banked: int
    steps: list[Step]

    @classmethod
    def of(cls, position: Position) -> "_State":
        due = set(range(_RANK_UP))
        for pile in position.foundations:
            if pile:
                due ^= {pile[0], pile[-1] + _RANK_UP}
        talon = [*position.waste[-1:], *position.stock, *position.waste[:-1]]
        return cls(list(map(list, position.tableau)), list(position.down), talon, due, position.banked, [])

    def copy(self) -> "_State":
        piles = [pile[:] for pile in self.piles]
        return _State(piles, self.down[:], self.talon[:], set(self.due), self.banked, self.steps[:])

    def waiting_kings(self) -> list[tuple[Card, int | None]]:
        covering = [
            (pile[down], at)
            for at, (pile, down) in enumerate(zip(self.piles, self.down, strict=True))
            if down
        ]
        return [
            each for each in (*covering, *((card, None) for card in self.talon)) if each[0] >= _FIRST_KING
        ]

    def play_out(self) -> None:
        """Makes every move except a King's to a space."""
        while self._play_one():
            pass

    def _play_one(self) -> bool:
        due = self.due
        wanted = {pile[-1] - _RANK_UP: at for at, pile in enumerate(self.piles) if pile}
        for source, pile in enumerate(self.piles):
            if not pile:
                continue
            if pile[-1] in due:
                self.move(pile[-1], source, None)
                return True
            if (head := pile[self.down[source]]) in wanted:
                self.move(head, source, wanted[head])
                return True
        for card in self.talon:
            if card in due or card in wanted:
                self.move(card, None, None if card in due else wanted[card])
                return True
        return False

    def move(self, card: Card, source: int | None, target: int | None) -> None:
        """A source of None is the talon, and a target of None is the foundation."""
        if source is None:
            at = self.talon.index(card)
            rest = self.talon[at + 1 :] + self.talon[:at]
            run, self.talon = [card], rest[-1:] + rest[:-1]
        else:
            pile = self.piles[source]
            at = pile.index(card)
            run, self.piles[source] = pile[at:], pile[:at]
            if 0 < at == self.down[source]:
                self.down[source] -= 1
        if target is None:
            self.due.add(card + _RANK_UP)
            self.due.remove(card)
            self.banked += 1
            self.steps.append(Step(card, BANK))
        else:
            self.steps.append(Step(card, self.piles[target][-1] if self.piles[target] else SPACE))
            self.piles[target] += run
