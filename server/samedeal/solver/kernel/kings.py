"""Plays Trigon out at speed, so that a choice of King can be tried on many arrangements of the cards."""

from typing import Final

from mypy_extensions import i64

from samedeal.solver.kernel.masks import DECK, KINGS, count, due, lowest
from samedeal.solver.kernel.state import Layout, State

_WIN: Final = 1000
"""So large that the cards freed only break a tie in wins."""


def worth_of_seating(layout: Layout, state: State, king: i64) -> i64:
    """How far the best play gets once `king` has taken a space: a win, or else the cards that it frees."""
    state = state.copy()
    layout.build(state, king)
    _play_out(layout, state)
    if state.banked == DECK:
        return _WIN
    best = count(state.blocks | state.banked)
    waiting = (state.heads | state.talon) & KINGS if state.spaces() else 0
    while best < _WIN and (other := lowest(waiting)):
        waiting ^= other
        best = max(best, worth_of_seating(layout, state, other))
    return best


def _play_out(layout: Layout, state: State) -> None:
    """Makes every move except a King's to a space."""
    while True:
        tops = state.blocks & ~((state.blocks & ~state.heads) << 4)
        if card := lowest(due(state.banked) & (tops | state.talon)):
            layout.bank(state, card)
        elif card := lowest((tops >> 4) & (state.heads | state.talon)):
            layout.build(state, card)
        else:
            return
