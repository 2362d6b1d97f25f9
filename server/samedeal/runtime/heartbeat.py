"""Checks Redis every second: whether it can store a move, what time it is, and which nodes are alive."""

from time import monotonic

import structlog

from samedeal import timers
from samedeal.runtime.clock import Clock
from samedeal.storage.database import NODES, UNAVAILABLE, Database

log = structlog.get_logger()


class Heartbeat:
    """Reports this node as alive in Redis, sets its clock, and tracks the health of Redis and other nodes."""

    def __init__(self, node: str, database: Database, clock: Clock) -> None:
        self._node = node
        self._database = database
        self._clock = clock
        self._ready_since: int | None = None
        self._failing_since = 0.0
        self._alive: set[bytes] = set()
        self._beat_at = 0

    @property
    def ready(self) -> bool:
        """Whether Redis could store a move at the last beat."""
        return self._ready_since is not None

    @property
    def settled(self) -> bool:
        """Whether Redis has been up long enough to trust presence. After an outage, everyone looks absent."""
        return (
            self._ready_since is not None and self._clock.now() - self._ready_since >= timers.NODE_SILENCE_MS
        )

    @property
    def alone(self) -> bool:
        return len(self._alive) <= 1

    @property
    def cut_off(self) -> bool:
        """Whether players should try another node, which may still reach Redis."""
        failing_ms = (monotonic() - self._failing_since) * 1000
        return not self.ready and not self.alone and failing_ms >= timers.CUT_OFF_MS

    def is_alive(self, node: str) -> bool:
        return node.encode() in self._alive

    async def start(self) -> None:
        self._ready_since = self._beat_at = await self._database.now()
        self._clock.set(self._ready_since)

    async def beat(self) -> None:
        try:
            await self._database.check()
            self._clock.set(now := await self._database.now())
            if self.ready and abs(now - self._beat_at) > timers.NODE_SILENCE_MS:
                self._ready_since = now  # Time has stepped, so the others' reports have the wrong age.
            self._beat_at = now
            pipeline = self._database.redis.pipeline(transaction=False)
            pipeline.zadd(NODES, {self._node: now})
            pipeline.zremrangebyscore(NODES, "-inf", now - timers.NODE_SILENCE_MS)
            pipeline.zremrangebyscore(NODES, now + timers.NODE_SILENCE_MS, "+inf")  # Time was set back.
            pipeline.zrange(NODES, 0, -1)
            self._alive = set((await pipeline.execute())[-1])
        except UNAVAILABLE as error:
            if self.ready:
                log.warning("Redis cannot store moves; they will wait", reason=str(error))
                self._failing_since = monotonic()
            self._ready_since = None
        else:
            if not self.ready:
                log.info("Redis is back")
                self._ready_since = now
