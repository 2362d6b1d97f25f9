"""Plans Klondike as far as a player can: up to the next face-down card that is turned up.

The search never goes past that card and never reads it, so it does not matter which card lies there.
"""

from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i64

from samedeal.solver.kernel.cell_searches import Tree
from samedeal.solver.kernel.masks import (
    ACES,
    DECK,
    KINGS,
    across,
    children,
    count,
    due,
    lowest,
    number,
    safe,
    straight,
    twins,
)
from samedeal.solver.kernel.mover import ONTO, STEP_SHIFT, TO_BANK, Mover, StockMover
from samedeal.solver.kernel.plays import bankable
from samedeal.solver.kernel.state import Layout, State

_USUAL_STATES: Final = 500
"""About how many states the player weighs before turning up a card."""
_MOST_STATES: Final = 5000
"""About how many it goes through before it gives up."""


@final
class CarefulMover(Mover):
    """The steps that might help to turn up a card. There are none once one has been turned up.

    No step takes a talon card that is `out_of_reach`.
    """

    def __init__(self, layout: Layout, face_down: i64, out_of_reach: i64) -> None:
        self._layout = layout
        self._legal = StockMover(layout)
        self._face_down = face_down
        self._in_reach = ~out_of_reach

    def steps(self, state: State) -> vec[i64]:
        steps = vec[i64]()
        if state.blocks & self._face_down:
            return steps
        reserve = self._layout.reserve(state) & self._in_reach
        # Drawing three, any card that leaves the talon changes which of the others can be reached.
        shifting = 0 if self._layout.draw == 1 else state.talon & self._in_reach
        next_home = due(bankable(state.banked, reserve)) & state.blocks
        to_bank = state.blocks | shifting | _lower_in_suit(next_home) & reserve
        to_build = self._worth_building(state, next_home, reserve) | shifting
        for step in self._legal.steps(state):
            one: i64 = 1
            card = one << (step >> STEP_SHIFT)
            if step & ONTO == TO_BANK:
                if card & to_bank:
                    steps = append(steps, step)
            elif card & to_build:
                # A run can change twins later, so one parent is as good as the other.
                to_build ^= card
                steps = append(steps, step)
        return steps

    def take(self, state: State, step: i64) -> i64:
        self._legal.take(state, step)
        if state.drawn % self._layout.draw == 0:
            state.drawn = 0
        return 1

    def forced(self, state: State) -> i64:
        if state.blocks & self._face_down:
            return -1
        harmless = due(state.banked) & safe(state.banked)
        ready = harmless & state.tops() or harmless & self._layout.reserve(state) & self._in_reach
        return number(lowest(ready)) << STEP_SHIFT | TO_BANK if ready else -1

    def _worth_building(self, state: State, next_home: i64, reserve: i64) -> i64:
        """The cards that are in the way, and the reserve and foundation cards that they need as parents."""
        king_waits = (state.heads | state.talon) & KINGS
        wanted = state.rider(next_home) | (state.heads if king_waits else _covers(self._layout, state))
        supply = reserve | state.banked & ~(state.banked >> 4)
        fitting = children(state.tops())
        needy = wanted
        while needy := self._layout.parents(needy & ~fitting) & supply & ~wanted:
            wanted |= needy
        return wanted


@final
class Planner:
    """Picks the way to turn up a card that leaves the best prospects.

    A *cover* is a head that lies on a face-down card. `whims` adds to the score of using each card.
    """

    def __init__(self, layout: Layout, start: State, face_down: i64, whims: list[int]) -> None:
        self._layout = layout
        self._start = start
        self._face_down = face_down
        self._whims = vec[i64](whims)
        self._covers = _covers(layout, start)

    def plan(self, mover: CarefulMover) -> list[int]:
        """The steps, or none if it finds no way. The start must have no forced step.

        The search is breadth first and finishes each layer. A new search from one step further on therefore
        finds the same way or a better one, so planning afresh after each move does not go in circles.
        """
        tree = Tree(mover, self._start)
        best: i64 = -1
        best_score: i64 = 0
        row: i64 = 0
        steps: i64 = 0
        while row < tree.seen.size < (_MOST_STATES if best < 0 else _USUAL_STATES):
            steps += 1
            layer_end = tree.seen.size
            while row < layer_end:
                added = tree.seen.size
                for state in tree.expand(row):
                    if state.blocks & self._face_down:
                        score = self._spending(state, steps) + self._parents(state) + self._next_moves(state)
                        if best < 0 or score > best_score:
                            best = added
                            best_score = score
                    added += 1
                row += 1
        return tree.line(best) if best >= 0 else []

    def _weight(self, drawing_one: i64, drawing_three: i64) -> i64:
        """The weights were fitted together by self-play (SPSA), on deals from 10**7 to 10**9."""
        return drawing_one if self._layout.draw == 1 else drawing_three

    def _spending(self, state: State, steps: i64) -> i64:
        """Scores the pile that was dug into, and the cards that it took."""
        moved = self._covers & ~state.heads
        depth = self._depth(moved)
        score = self._weight(82, 104) * depth - 5 * steps
        score -= self._weight(94, 75) if depth == 1 else 0
        score += self._weight(11, 47) * count(state.banked)
        score += self._weight(9, -52) * count(state.banked & ~safe(state.banked))
        score += self._weight(89, 36) * count(state.talon)
        used = moved | (self._start.talon & ~state.talon)
        while card := lowest(used):
            used ^= card
            score += self._whims[number(card)]
        return score

    def _parents(self, state: State) -> i64:
        """Counts against each card that has yet to move, and has one parent left or none."""
        covers = self._covers & state.heads
        buried = self._face_down | covers
        vacant = DECK & ~state.banked & ~(state.blocks & ~state.tops())
        none = DECK & ~children(vacant) & ~KINGS & ~ACES
        one = children(vacant) & ~((straight(vacant) & across(vacant)) >> 4) & ~ACES
        cost = self._weight(148, 270) * count(self._face_down & none)
        cost += self._weight(113, 231) * count(self._face_down & one)
        cost += self._weight(222, 70) * count(covers & none)
        cost += self._weight(100, 64) * count(covers & one)
        cost += self._weight(75, 55) * count(state.talon & none)
        cost += self._weight(36, 6) * count(state.talon & one)
        cost += self._weight(-32, 55) * count(buried & twins(buried) & one)
        # A card with no parent can only go home, after every lower card of its suit.
        cost += self._weight(49, 30) * count(_lower_in_suit(buried & none) & ~state.banked)
        return -cost

    def _next_moves(self, state: State) -> i64:
        """Scores the cards that could be played next, with the help of the talon."""
        covers = self._covers & state.heads
        at_hand = self._layout.reserve(state) | self._layout.reachable(state)
        fitting = children(state.tops() & ~self._face_down) | (KINGS if state.spaces() else 0)
        while more := children(fitting & at_hand) & ~fitting:
            fitting |= more
        next_home = due(bankable(state.banked, at_hand))
        playable = fitting | next_home
        score = self._weight(32, 20) * count(self._face_down & fitting)
        score += self._weight(28, 60) * count(self._face_down & next_home)
        score += self._weight(32, 111) * count(covers & playable)
        score += self._weight(11, -35) * self._depth(covers & ~playable)
        score += self._weight(-5, 55) * count(at_hand & playable)
        return score - self._weight(0, 19) * count(state.talon & next_home)

    def _depth(self, covers: i64) -> i64:
        """How many cards lie face down beneath these."""
        depth: i64 = 0
        while cover := lowest(covers):
            covers ^= cover
            depth += count(self._layout.pile_from[number(cover)]) - 1
        return depth


def _covers(layout: Layout, state: State) -> i64:
    covers: i64 = 0
    heads = state.heads
    while head := lowest(heads):
        heads ^= head
        if layout.block_beneath[number(head)]:
            covers |= head
    return covers


def _lower_in_suit(cards: i64) -> i64:
    cards = cards >> 4 | cards >> 8
    cards |= cards >> 8
    cards |= cards >> 16
    return cards | cards >> 32
