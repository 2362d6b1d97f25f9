"""Frees memory when a crowd has gone."""

import gc
from collections.abc import Callable
from typing import Final

_CROWD: Final = 100


class Collector:
    """A closed socket is a reference cycle, and Python looks for those only while it is allocating.

    A full collection stalls the node, so this waits until three quarters of the load has left.
    """

    def __init__(self, count: Callable[[], int]) -> None:
        """`count` gives the connections and rooms held."""
        self._count = count
        self._peak = self._last = 0

    def note_peak(self) -> None:
        """Call it before anyone leaves: a crowd can come and go between two looks."""
        self._peak = max(self._peak, self._count())

    async def look(self) -> None:
        self.note_peak()
        held = self._count()
        if self._peak >= _CROWD and self._last <= held <= self._peak // 4:
            self._peak = held
            gc.collect()
        self._last = held
