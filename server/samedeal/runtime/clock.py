"""Redis's time, without asking Redis."""

import time


class Clock:
    """Runs behind Redis by the trip of one reply and never ahead, so nothing is shown or ended early."""

    _offset = 0.0

    def set(self, now: int) -> None:
        self._offset = now - time.monotonic() * 1000

    def now(self) -> int:
        return int(time.monotonic() * 1000 + self._offset)
