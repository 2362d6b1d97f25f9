"""What /metrics reports. No label holds a name, a code or a deal."""

import asyncio
import sys
import time
from collections.abc import Iterator
from itertools import accumulate
from typing import Final

from prometheus_client import REGISTRY, Counter, Gauge, Histogram, Metric
from prometheus_client.core import CounterMetricFamily, HistogramMetricFamily
from prometheus_client.registry import Collector

from samedeal.transport.acks import ACKS, BUCKETS_S

_LAG_SAMPLE_S: Final = 0.5

CONNECTIONS: Final = Gauge("samedeal_connections", "Open game sockets.")
ROOMS: Final = Gauge("samedeal_rooms", "Rooms that this node holds.")
REFUSALS: Final = Counter("samedeal_refusals", "Requests refused.", ["code"])
LOOP_LAG: Final = Histogram("samedeal_loop_lag_seconds", "How late a timer fires.", buckets=BUCKETS_S)
Gauge("samedeal_heap_blocks", "Blocks of memory that Python has in use.").set_function(sys.getallocatedblocks)


class _Acks(Collector):
    def collect(self) -> Iterator[Metric]:
        buckets = list(zip([*map(str, BUCKETS_S), "+Inf"], accumulate(ACKS.counts), strict=True))
        yield CounterMetricFamily("samedeal_moves", "Moves acknowledged.", sum(ACKS.counts))
        yield HistogramMetricFamily("samedeal_ack_seconds", "From a move to its ack.", buckets, ACKS.seconds)


REGISTRY.register(_Acks())


async def sample_loop_lag() -> None:
    due = time.monotonic() + _LAG_SAMPLE_S
    await asyncio.sleep(_LAG_SAMPLE_S)
    LOOP_LAG.observe(max(time.monotonic() - due, 0))
