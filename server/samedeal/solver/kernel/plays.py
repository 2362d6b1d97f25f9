"""The choices that matter at a state.

Whatever can be banked without loss is banked at once. A card comes back off a foundation, or out of a
draw-one talon, only as part of a play that needs it as a parent. So the many positions that differ only
by such moves are searched as one.
"""

from typing import final

from mypy_extensions import i64

from samedeal.solver.kernel.masks import (
    KINGS,
    across,
    children,
    count,
    due,
    lowest,
    safe,
    straight,
    suit_of,
    twins,
)
from samedeal.solver.kernel.state import Layout, State


def forced(layout: Layout, state: State) -> i64:
    """A card that loses nothing by being banked now, or 0."""
    ready = due(state.banked)
    free = state.tops()
    if not layout.whole_blocks:
        free |= twins(free) & state.blocks
    returnable = ready & free & ~state.heads
    return lowest(returnable or ready & (free | layout.reserve(state)) & safe(state.banked))


def settle(layout: Layout, state: State) -> None:
    while card := forced(layout, state):
        layout.bank(state, card)


def bankable(banked: i64, reserve: i64) -> i64:
    """The foundations as they would be with all the reserve cards that they can take."""
    while more := due(banked) & reserve:
        banked |= more
    return banked


@final
class Plays:
    """`states` holds where each play from a settled state leads, before it is settled in turn."""

    def __init__(self, layout: Layout, state: State) -> None:
        self.states: list[State] = []
        self._layout = layout
        self._state = state
        self._tops = state.tops()
        self._spaces = state.spaces()
        self._spare: i64 = 0
        self._find_spares()
        reachable = layout.reachable(state)
        self._add_builds(state.heads | reachable)
        self._add_banks(reachable)

    def _find_spares(self) -> None:
        """Finds the foundation and reserve cards that might be fetched into the tableau."""
        banked = self._state.banked
        supply = banked | self._layout.reserve(self._state)
        while True:
            pinned = (banked & ~self._spare) >> 4
            spare = supply & ~pinned & self._fitting()
            if spare == self._spare:
                return
            self._spare = spare

    def _fitting(self) -> i64:
        return children(self._tops | self._spare) | (KINGS if self._spaces else 0)

    def _add_builds(self, movable: i64) -> None:
        movable &= self._fitting()
        while card := lowest(movable):
            movable ^= card
            self._seat(card, False, card, self._tops, 0, self._state.crossed)

    def _add_banks(self, reachable: i64) -> None:
        state = self._state
        ready = due(bankable(state.banked, self._layout.reserve(state))) & (state.blocks | reachable)
        while card := lowest(ready):
            ready ^= card
            if card & (self._tops | reachable):
                self._add(card, True, 0, state.crossed)
            elif not self._layout.whole_blocks:
                self._seat(card, True, state.rider(card), self._tops, 0, state.crossed)

    def _seat(self, card: i64, banks: bool, standing: i64, free: i64, fetched: i64, crossed: i64) -> None:
        """Adds a play of `card` for each way to find all the `standing` cards a parent, lowest first."""
        if not standing & ~KINGS:
            if count(standing) <= self._spaces:
                self._add(card, banks, fetched, crossed)
            return
        child = lowest(standing)
        crossing = across(child) << 4
        both = crossing | straight(child) << 4
        parents = both & (free | (self._spare & ~fetched))
        if both & free and not self._layout.whole_blocks:
            # A run can change twins later, so any free parent is as good as another.
            parents = lowest(both & free)
        while parent := lowest(parents):
            parents ^= parent
            extra = 0 if parent & free else self._with_cards_on_top(parent) & ~fetched
            self._seat(
                card,
                banks,
                (standing ^ child) | extra,
                (free | extra) ^ parent,
                fetched | extra,
                crossed | child if parent == crossing else crossed & ~child,
            )

    def _with_cards_on_top(self, spare: i64) -> i64:
        return spare | (self._state.banked & suit_of(spare) & -spare)

    def _add(self, card: i64, banks: bool, fetched: i64, crossed: i64) -> None:
        after = self._state.copy()
        after.blocks |= fetched
        after.banked &= ~fetched
        after.talon &= ~fetched
        after.crossed = crossed
        if banks:
            # `bank` moves the rider, so until then it stays where it was.
            after.crossed ^= self._state.rider(card & self._state.blocks)
            from_reserve = after.talon & suit_of(card) & (card - 1)
            after.talon ^= from_reserve
            after.banked |= from_reserve
            self._layout.bank(after, card)
        else:
            self._layout.build(after, card)
        self.states.append(after)
