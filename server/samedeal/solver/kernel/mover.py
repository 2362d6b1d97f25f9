"""Single moves, for the searches that count them.

Here `State.drawn` is always the true size of the waste. A *step* is a card's number and where it goes,
packed as `card << STEP_SHIFT | onto`. An *edge* is a row of `Seen` and a step from it, packed as
`row << ROW_SHIFT | step`.
"""

from abc import ABC, abstractmethod
from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i64

from samedeal.solver.kernel.masks import KINGS, across, children, count, due, lowest, number, safe, straight
from samedeal.solver.kernel.state import Layout, State

STEP_SHIFT: Final = 6
ONTO: Final = (1 << STEP_SHIFT) - 1
TO_BANK: Final = 52
TO_SPACE: Final = 53
TO_CELL: Final = 54
ROW_SHIFT: Final = 2 * STEP_SHIFT
STEP: Final = (1 << ROW_SHIFT) - 1


class Mover(ABC):
    """Lists and makes the moves of one game."""

    @abstractmethod
    def steps(self, state: State) -> vec[i64]:
        """The legal steps, less any that no shortest win needs."""

    @abstractmethod
    def take(self, state: State, step: i64) -> i64:
        """Takes a step, and says how many moves that was."""

    @abstractmethod
    def forced(self, state: State) -> i64:
        """A step to the foundations that some shortest win takes next, or -1."""

    def settle(self, state: State) -> i64:
        """Takes the forced steps, and says how many there were."""
        moves: i64 = 0
        while (step := self.forced(state)) >= 0:
            moves += self.take(state, step)
        return moves

    def line(self, start: State, chosen: list[int]) -> list[int]:
        """The `chosen` steps, with the forced ones put in before, between and after them."""
        steps: list[int] = []
        state = start.copy()
        taken = 0
        while (step := self.forced(state)) >= 0 or taken < len(chosen):
            if step < 0:
                step = chosen[taken]
                taken += 1
            self.take(state, step)
            steps.append(step)
        return steps


@final
class StockMover(Mover):
    """The moves of a game with a stock. A step from the talon includes the draws that reach its card."""

    def __init__(self, layout: Layout) -> None:
        self._layout = layout

    def steps(self, state: State) -> vec[i64]:
        """Every legal step, but for a King between spaces and a card taken back that nothing can need."""
        layout = self._layout
        tops = self._tops(state)
        reachable = layout.reserve(state) | layout.reachable(state)
        steps = vec[i64]()
        ready = due(state.banked) & (tops | reachable)
        while card := lowest(ready):
            ready ^= card
            steps = append(steps, number(card) << STEP_SHIFT | TO_BANK)

        movable = state.heads | reachable
        if layout.in_suit:
            fitting = tops >> 4
        else:
            fitting = children(tops)
            movable |= state.banked & ~(state.banked >> 4) & ~safe(state.banked)
            if not layout.whole_blocks:
                movable |= state.blocks & ~KINGS
        movable &= fitting | (KINGS if state.spaces() else 0)
        while card := lowest(movable):
            movable ^= card
            if card & KINGS:
                steps = append(steps, number(card) << STEP_SHIFT | TO_SPACE)
            parents = layout.parents(card) & tops
            while parent := lowest(parents):
                parents ^= parent
                steps = append(steps, number(card) << STEP_SHIFT | number(parent))
        return steps

    def take(self, state: State, step: i64) -> i64:
        one: i64 = 1
        card = one << (step >> STEP_SHIFT)
        onto = step & ONTO
        if card & state.talon:
            beneath = count(state.talon & self._layout.drawn_before[step >> STEP_SHIFT])
            moves = 1 + self._draws(state, beneath + 1)
            state.talon ^= card
            state.drawn = beneath
        else:
            moves = one
            self._layout.lift(state, card)
        state.crossed &= ~card
        if onto == TO_BANK:
            state.blocks &= ~card
            state.banked |= card
        else:
            state.blocks |= card
            state.banked &= ~card
            state.crossed |= card & ~KINGS & across(one << onto) >> 4
        return moves

    def forced(self, state: State) -> i64:
        ready = due(state.banked) & self._tops(state)
        if ready and not self._layout.in_suit:
            ready &= safe(state.banked)
        return number(lowest(ready)) << STEP_SHIFT | TO_BANK if ready else -1

    def _tops(self, state: State) -> i64:
        if self._layout.in_suit:
            return state.blocks & ~((state.blocks & ~state.heads) << 4)
        return state.tops()

    def _draws(self, state: State, place: i64) -> i64:
        """How many draws, with any redeal, leave this many cards in the waste."""
        size = count(state.talon)
        ahead = place - state.drawn
        if ahead >= 0 and (place == size or self._layout.draw == 1 or ahead % 3 == 0):
            return self.to_turn(ahead)
        return self.to_turn(size - state.drawn) + 1 + self.to_turn(place)

    def to_turn(self, cards: i64) -> i64:
        """How many draws turn this many cards."""
        return cards if self._layout.draw == 1 else (cards + 2) // 3


@final
class CellMover(Mover):
    """The moves of FreeCell. Empty piles are all alike, and so are cells."""

    def __init__(self, layout: Layout, piles: i64, cells: i64) -> None:
        self._layout = layout
        self._piles = piles
        self._cells = cells

    def steps(self, state: State) -> vec[i64]:
        """Every legal step, but for a whole pile to a space and a card between cells."""
        tops = state.tops()
        empty_cells = self._cells - count(state.talon)
        spaces = self._piles - count(state.heads)
        steps = _with_steps(vec[i64](capacity=16), due(state.banked) & (tops | state.talon), TO_BANK)
        movable = (_run_starts(state, tops, (empty_cells + 1) << spaces) | state.talon) & children(tops)
        while card := lowest(movable):
            movable ^= card
            parents = self._layout.parents(card) & tops
            while parent := lowest(parents):
                parents ^= parent
                steps = append(steps, number(card) << STEP_SHIFT | number(parent))
        if spaces:
            movable = _run_starts(state, tops, (empty_cells + 1) << (spaces - 1)) | state.talon
            steps = _with_steps(steps, movable & ~(state.heads & state.crossed), TO_SPACE)
        return _with_steps(steps, tops if empty_cells else 0, TO_CELL)

    def take(self, state: State, step: i64) -> i64:
        one: i64 = 1
        card = one << (step >> STEP_SHIFT)
        onto = step & ONTO
        if card & state.heads & ~state.crossed:
            self._layout.lift(state, card)
        state.heads &= ~card
        state.talon &= ~card
        state.crossed &= ~card
        state.blocks |= card
        if onto == TO_BANK:
            state.blocks ^= card
            state.banked |= card
        elif onto == TO_CELL:
            state.blocks ^= card
            state.talon |= card
        elif onto == TO_SPACE:
            state.heads |= card
            state.crossed |= card
        else:
            state.crossed |= card & across(one << onto) >> 4
        return 1

    def forced(self, state: State) -> i64:
        banked = state.banked
        # No card leaves a foundation here, so a card is also safe once both of its children are there.
        childless = (straight(banked) & across(banked)) << 4
        ready = due(banked) & (state.tops() | state.talon) & (safe(banked) | childless)
        return number(lowest(ready)) << STEP_SHIFT | TO_BANK if ready else -1


def _run_starts(state: State, tops: i64, longest: i64) -> i64:
    """The cards that start a run of at most `longest` cards."""
    starts = tops
    while longest > 1 and (built := tops & ~state.heads):
        tops = (straight(built & ~state.crossed) | across(built & state.crossed)) << 4
        starts |= tops
        longest -= 1
    return starts


def _with_steps(steps: vec[i64], cards: i64, onto: i64) -> vec[i64]:
    while card := lowest(cards):
        cards ^= card
        steps = append(steps, number(card) << STEP_SHIFT | onto)
    return steps
