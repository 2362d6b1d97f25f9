"""The server's time, without asking Redis."""

from time import monotonic


class Clock:
    """Runs behind Redis by the trip of one reply and never ahead, so nothing is shown or ended early."""

    _offset = 0.0
    mistimed_before = 0
    """A race that began before this time, and has yet to end, cannot be timed."""

    def set(self, now: int) -> None:
        self._offset = now - monotonic() * 1000

    def now(self) -> int:
        return int(monotonic() * 1000 + self._offset)
