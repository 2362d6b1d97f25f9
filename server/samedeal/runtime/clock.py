"""The server's time, without asking Redis."""

from time import monotonic


class Clock:
    """Estimates the server's time from the last time that Redis returned.

    It lags Redis by the latency of one reply and is never ahead, so nothing is shown or ended early.
    """

    _offset = 0.0
    mistimed_before = 0
    """A race that began before this time, and has yet to end, cannot be timed."""

    def set(self, now: int) -> None:
        self._offset = now - monotonic() * 1000

    def now(self) -> int:
        return int(monotonic() * 1000 + self._offset)
