"""What /metrics reports. No label holds a name, a code or a deal."""

import asyncio
import sys
import time
from bisect import bisect_left
from collections.abc import Iterator
from itertools import accumulate
from typing import Final

from prometheus_client import REGISTRY, Counter, Gauge, Histogram, Metric
from prometheus_client.core import CounterMetricFamily, HistogramMetricFamily
from prometheus_client.registry import Collector

_SECONDS: Final = (0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1.0, 5.0)
_LAG_SAMPLE_S: Final = 0.5

CONNECTIONS: Final = Gauge("samedeal_connections", "Open game sockets.")
ROOMS: Final = Gauge("samedeal_rooms", "Rooms that this node holds.")
REFUSALS: Final = Counter("samedeal_refusals", "Requests refused.", ["code"])
LOOP_LAG: Final = Histogram("samedeal_loop_lag_seconds", "How late a timer fires.", buckets=_SECONDS)
Gauge("samedeal_heap_blocks", "Blocks of memory that Python has in use.").set_function(sys.getallocatedblocks)


class _Acks(Collector):
    """Counts without the locks of prometheus_client's own metrics, which cost as much as judging the move."""

    def __init__(self) -> None:
        self._counts = [0] * (len(_SECONDS) + 1)
        self._seconds = 0.0

    def observe(self, seconds: float) -> None:
        self._counts[bisect_left(_SECONDS, seconds)] += 1
        self._seconds += seconds

    def collect(self) -> Iterator[Metric]:
        buckets = list(zip([*map(str, _SECONDS), "+Inf"], accumulate(self._counts), strict=True))
        yield CounterMetricFamily("samedeal_moves", "Moves acknowledged.", sum(self._counts))
        yield HistogramMetricFamily("samedeal_ack_seconds", "From a move to its ack.", buckets, self._seconds)


ACKS: Final = _Acks()
REGISTRY.register(ACKS)


async def sample_loop_lag() -> None:
    while True:
        due = time.monotonic() + _LAG_SAMPLE_S
        await asyncio.sleep(_LAG_SAMPLE_S)
        LOOP_LAG.observe(max(time.monotonic() - due, 0))
