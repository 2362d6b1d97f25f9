"""Checks Redis every second: whether it can store a move, what time it is, and which nodes are alive.

A node reports by writing, which costs a sync of the disk. So an idle node says once that it is idle, and
writes nothing more. Others then know that it is alive from its subscription to its own channel.
"""

from collections.abc import Callable
from time import monotonic

import structlog

from samedeal import timers
from samedeal.runtime.clock import Clock
from samedeal.storage.database import IDLE_NODES, NODES, UNAVAILABLE, Database
from samedeal.storage.timekeeper import Adjustment

log = structlog.get_logger()


class Heartbeat:
    """Reports this node as alive in Redis, sets its clock, and tracks the health of Redis and other nodes."""

    def __init__(self, node: str, database: Database, clock: Clock, has_rooms: Callable[[], bool]) -> None:
        self._node = node
        self._database = database
        self._clock = clock
        self._ready_since: int | None = None
        self._failing_since = 0.0
        self._alive: set[bytes] = set()
        self._beat_at = 0
        self._has_rooms = has_rooms
        self._writes_reported = -1
        self._anchored: Adjustment | None = None
        """The clock's adjustment when this node last reported."""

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

    async def check_for_reboot(self) -> None:
        """After a reboot, only the wall clock says how long the server was down, and it may be behind."""
        database = self._database
        if await database.timekeeper.has_rebooted():
            # A node that has run all along would have seen the clock step.
            nodes = [*await database.redis.zrange(NODES, 0, -1), *await database.redis.smembers(IDLE_NODES)]
            if not any([await database.is_connected(node) for node in nodes]):
                await database.timekeeper.mistime_races()

    async def beat(self) -> None:
        try:
            self._clock.set(now := await self._database.now())
            if self.ready and abs(now - self._beat_at) > timers.NODE_SILENCE_MS:
                self._ready_since = now  # Time has stepped, so the others' reports have the wrong age.
            self._beat_at = now
            await (self._rest(now) if self._is_idle() else self._report(now))
        except UNAVAILABLE as error:
            if self.ready:
                log.warning("Redis cannot store moves; they will wait", reason=str(error))
                self._failing_since = monotonic()
            self._ready_since = None
        else:
            if not self.ready:
                log.info("Redis is back")
                self._ready_since = now

    def _is_idle(self) -> bool:
        """A later start takes the last report for the latest time stored, so every write needs one."""
        adjustment = self._database.timekeeper.adjustment
        is_clock_steady = adjustment == self._anchored and not adjustment.offset
        has_written = self._database.promised_writes != self._writes_reported
        return self.ready and is_clock_steady and not has_written and not self._has_rooms()

    async def _report(self, now: int) -> None:
        database, writes = self._database, self._database.promised_writes
        await database.check()
        if (adjustment := database.timekeeper.adjustment) != self._anchored:
            await database.timekeeper.save_anchor()
        idle = await database.idle_nodes()
        pipeline = database.redis.pipeline(transaction=False)
        pipeline.zadd(NODES, {self._node: now})
        pipeline.zremrangebyscore(NODES, "-inf", now - timers.NODE_SILENCE_MS)
        pipeline.zremrangebyscore(NODES, now + timers.NODE_SILENCE_MS, "+inf")  # Time was set back.
        await pipeline.execute()
        if outdated := [
            node for node, connected in idle.items() if not connected or node == self._node.encode()
        ]:
            await database.redis.srem(IDLE_NODES, *outdated)
        self._writes_reported, self._anchored = writes, adjustment
        await self._find_alive(now, idle)

    async def _rest(self, now: int) -> None:
        await self._database.check_without_writing()
        idle = await self._database.idle_nodes()
        if self._node.encode() not in idle:
            await self._database.redis.sadd(IDLE_NODES, self._node)
        await self._find_alive(now, idle)

    async def _find_alive(self, now: int, idle: dict[bytes, bool]) -> None:
        """`idle` was read first, so a node that has woken meanwhile is among the reports."""
        reporting = await self._database.redis.zrangebyscore(NODES, now - timers.NODE_SILENCE_MS, "+inf")
        self._alive = {self._node.encode(), *reporting, *(node for node in idle if idle[node])}
