"""Runs the garbage collector after many clients have disconnected."""

import gc
from collections.abc import Callable
from typing import Final

_MIN_PEAK: Final = 100


class Collector:
    """Frees closed sockets, which are reference cycles that Python collects only while it is allocating.

    A full collection stalls the node, so this waits until the load has fallen to a quarter of its peak.
    """

    def __init__(self, count: Callable[[], int]) -> None:
        """`count` returns the number of open connections and loaded rooms."""
        self._count = count
        self._peak = self._last = 0

    def note_peak(self) -> None:
        """Call this before each disconnection, because the load can rise and fall between two polls."""
        self._peak = max(self._peak, self._count())

    async def look(self) -> None:
        self.note_peak()
        load = self._count()
        if self._peak >= _MIN_PEAK and self._last <= load <= self._peak // 4:
            self._peak = load
            gc.collect()
        self._last = load
