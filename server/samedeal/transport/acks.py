"""Counts acks without the locks of prometheus_client's metrics, which cost more than judging the move."""

from typing import Final

BUCKETS_S: Final[tuple[float, ...]] = (0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1.0, 5.0)


class Delays:
    """A histogram of the time from a move to its ack."""

    def __init__(self) -> None:
        self.counts = [0] * (len(BUCKETS_S) + 1)
        self.seconds = 0.0

    def observe(self, seconds: float) -> None:
        bucket = 0
        while bucket < len(BUCKETS_S) and seconds > BUCKETS_S[bucket]:
            bucket += 1
        self.counts[bucket] += 1
        self.seconds += seconds


ACKS: Final = Delays()
