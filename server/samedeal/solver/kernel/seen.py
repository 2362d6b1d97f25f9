"""Every state that a search has reached, numbered in order, with the one that it was reached from."""

from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i64

from samedeal.solver.kernel.masks import DECK
from samedeal.solver.kernel.state import State

BYTES_PER_STATE: Final = 112
"""At worst: a row, a place in the queue, and six slots while the index doubles."""

_BLOCKS: Final = 0
_HEADS: Final = 1
_CROSSED: Final = 2
_BANKED: Final = 3
_TALON: Final = 4
_ORIGIN: Final = 5
_ROW: Final = 6
# Rows are kept in pages, because growing one long vector would need twice its memory.
_PAGE_BITS: Final = 10
_PAGE_ROWS: Final = 1 << _PAGE_BITS
_MIX: Final = 0x1E3779B97F4A7C15
_WORD: Final = (1 << 62) - 1
# A slot holds a row's number and, above it, a digest that saves fetching most rows that do not match.
_HALF_BITS: Final = 31
_HALF: Final = (1 << _HALF_BITS) - 1


@final
class Seen:
    """Compares whole states, never just their hashes: a collision would prove a false loss."""

    def __init__(self, tell_twins: bool) -> None:
        self.size: i64 = 0
        # Where runs may be split, which twin a card lies on can cost a move, but never a win.
        self._telling: i64 = DECK if tell_twins else 0
        self._pages = vec[vec[i64]]()
        self._slots = vec[i64]([-1] * _PAGE_ROWS)

    def add(self, state: State, origin: i64) -> bool:
        """Whether the state is new. If so, it now has the last number."""
        before = self.size
        return self.row(state, origin) == before

    def row(self, state: State, origin: i64) -> i64:
        """The state's number. A new one is added."""
        digest = self._digest(state)
        last = len(self._slots) - 1
        slot = digest & last
        while (entry := self._slots[slot]) >= 0:
            if entry >> _HALF_BITS == digest and self.holds(entry & _HALF, state):
                return entry & _HALF
            slot = (slot + 1) & last
        self._slots[slot] = digest << _HALF_BITS | self.size
        self._store(state, origin)
        if self.size * 2 > last:
            self._grow()
        return self.size - 1

    def state(self, row: i64) -> State:
        page = self._pages[row >> _PAGE_BITS]
        at = (row & (_PAGE_ROWS - 1)) * _ROW
        talon = page[at + _TALON]
        return State(
            page[at + _BLOCKS],
            page[at + _HEADS],
            page[at + _CROSSED],
            page[at + _BANKED],
            talon & DECK,
            talon >> 52,
        )

    def origin(self, row: i64) -> i64:
        return self._pages[row >> _PAGE_BITS][(row & (_PAGE_ROWS - 1)) * _ROW + _ORIGIN]

    def holds(self, row: i64, state: State) -> bool:
        page = self._pages[row >> _PAGE_BITS]
        at = (row & (_PAGE_ROWS - 1)) * _ROW
        return (
            page[at + _HEADS] == state.heads
            and page[at + _BANKED] == state.banked
            and page[at + _TALON] == state.talon | state.drawn << 52
            and not (page[at + _CROSSED] ^ state.crossed) & self._telling
        )

    def _store(self, state: State, origin: i64) -> None:
        at = (self.size & (_PAGE_ROWS - 1)) * _ROW
        if at == 0:
            self._pages = append(self._pages, vec[i64]([0] * (_PAGE_ROWS * _ROW)))
        page = self._pages[self.size >> _PAGE_BITS]
        page[at + _BLOCKS] = state.blocks
        page[at + _HEADS] = state.heads
        page[at + _CROSSED] = state.crossed
        page[at + _BANKED] = state.banked
        page[at + _TALON] = state.talon | state.drawn << 52
        page[at + _ORIGIN] = origin
        self.size += 1

    def _digest(self, state: State) -> i64:
        word = _mixed(_mixed(state.heads) ^ state.banked)
        word = _mixed(word ^ state.talon ^ state.drawn << 52)
        return _mixed(word ^ (state.crossed & self._telling)) & _HALF

    def _grow(self) -> None:
        slots = vec[i64]([-1] * (len(self._slots) * 2))
        last = len(slots) - 1
        for entry in self._slots:
            if entry >= 0:
                slot = (entry >> _HALF_BITS) & last
                while slots[slot] >= 0:
                    slot = (slot + 1) & last
                slots[slot] = entry
        self._slots = slots


def _mixed(word: i64) -> i64:
    word = (word * _MIX) & _WORD
    return word ^ word >> _HALF_BITS
