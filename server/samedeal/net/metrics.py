"""What /metrics reports. No label holds a name, a code or a deal."""

import asyncio
import time
from typing import Final

from prometheus_client import Counter, Gauge, Histogram

_SECONDS: Final = (0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1.0, 5.0)
_LAG_SAMPLE_S: Final = 0.5

CONNECTIONS: Final = Gauge("samedeal_connections", "Open game sockets.")
ROOMS: Final = Gauge("samedeal_rooms", "Rooms that this node holds.")
MOVES: Final = Counter("samedeal_moves", "Moves acknowledged.")
REFUSALS: Final = Counter("samedeal_refusals", "Requests refused.", ["code"])
ACK_SECONDS: Final = Histogram("samedeal_ack_seconds", "From reading a move to its ack.", buckets=_SECONDS)
LOOP_LAG: Final = Histogram("samedeal_loop_lag_seconds", "How late a timer fires.", buckets=_SECONDS)
DEAL_STOCK: Final = Gauge("samedeal_deal_stock", "Sealed deals in stock.", ["game", "difficulty"])


async def sample_loop_lag() -> None:
    while True:
        due = time.monotonic() + _LAG_SAMPLE_S
        await asyncio.sleep(_LAG_SAMPLE_S)
        LOOP_LAG.observe(max(time.monotonic() - due, 0))
