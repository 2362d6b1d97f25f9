"""A token bucket."""

from time import monotonic


class Bucket:
    """Allows bursts of up to `size` actions, and `per_second` of them on average."""

    __slots__ = ("_at", "_rate", "_size", "_tokens")

    def __init__(self, size: float, per_second: float) -> None:
        self._size = self._tokens = size
        self._rate = per_second
        self._at = monotonic()

    def wait(self) -> float:
        """Seconds until there is a token."""
        now = monotonic()
        tokens = self._tokens + (now - self._at) * self._rate
        self._tokens, self._at = tokens if tokens < self._size else self._size, now
        return 0.0 if tokens >= 1 else (1 - tokens) / self._rate

    def take(self) -> bool:
        if self.wait():
            return False
        self._tokens -= 1
        return True
