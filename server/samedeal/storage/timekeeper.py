"""The server's time, which is Redis's wall clock without its jumps.

Every process compares that wall clock with its own monotonic timer. The first to see it jump stores an offset
that cancels the jump, so time runs evenly for all of them. If the wall clock jumps back, the offset is
removed. If it keeps its new time, `follow` adopts that.
"""

import sys
import time
from collections.abc import Awaitable, Callable
from typing import Any, Final

import msgspec
import structlog
from msgspec.structs import replace

from samedeal import timers

log = structlog.get_logger()

TOLERANCE_MS: Final = 500
"""Two clocks that differ by no more than this agree."""
TTL_MARGIN_S: Final = 1000 * 365 * 86_400
"""Added to long TTLs, so that no jump of the wall clock can make Redis expire a key early."""
_DAY_MS: Final = 86_400_000
_LONG_GAP_MS: Final = 40 * _DAY_MS
"""A start this long after the last report may well have a clock that is wrong."""
_ANCHORS_KEPT: Final = 32

_READ: Final = "return {redis.call('GET', KEYS[1]) or '', unpack(redis.call('TIME'))}"


class Adjustment(msgspec.Struct, frozen=True):
    """How the server's time relates to the wall clock. This shape is stored, and all processes share it."""

    version: int = 0
    offset: int = 0
    """The server's time minus the wall clock's."""
    since: int = 0
    """When the wall clock last stepped."""
    started_behind: bool = False
    """Whether the wall clock has been behind since the server started, and so is known to be wrong."""
    mistimed_before: int = 0
    """A race that began before this time, and has yet to end, cannot be timed."""
    set_back: int = 0
    """The `version` at which the server's time was last set back."""
    gap: tuple[int, int] | None = None
    """The last report before the latest start, and the time of that start, if they are far apart."""


class Timekeeper:
    """Reads the server's time, and keeps it running evenly when the wall clock steps."""

    def __init__(
        self,
        redis: Any,
        compare_and_set: Callable[[str, bytes, bytes], Awaitable[bool]],
        key: str,
        reports: str,
        unavailable: tuple[type[Exception], ...],
    ) -> None:
        """`reports` is a sorted set of the times at which nodes last reported."""
        self.adjustment = Adjustment()
        """As it was at the last reading."""
        self._redis = redis
        self._compare_and_set = compare_and_set
        self._key = key
        self._reports = reports
        self._anchors = f"{key}:anchors"
        """A sorted set of the server's time minus the monotonic timer, for each boot of a node's machine."""
        self._unavailable = unavailable
        self._stored = b""
        self._first_reading = 0
        # Lower and upper bounds on the server's time minus the monotonic timer.
        self._low = self._high = 0

    def estimate(self) -> int | None:
        """The time without asking the store, and never ahead of it. None before the first reading."""
        return self._low + _timer() if self._first_reading else None

    def ttl(self, seconds: int) -> int:
        """The TTL for a key that must last for `seconds`. `delete_expired` deletes it after that."""
        return TTL_MARGIN_S + seconds + self.adjustment.offset // 1000

    def unconfirmed_gap(self, now: int) -> tuple[int, int] | None:
        """The time that a recent start skipped, while a correction of the clock may yet take it back."""
        gap = self.adjustment.gap
        return gap if gap and now < gap[1] + timers.CLOCK_TRIAL_MS else None

    async def has_rebooted(self) -> bool:
        """Whether this machine's monotonic timer fails to confirm the time since a node last ran on it."""
        anchors = await self._redis.zrange(self._anchors, 0, -1, withscores=True)
        return bool(anchors) and not any(self._agrees(anchor, anchor) for _, anchor in anchors)

    async def save_anchor(self) -> None:
        await self._redis.zadd(self._anchors, {self._low // 1000: self._low})
        await self._redis.zremrangebyrank(self._anchors, 0, -_ANCHORS_KEPT - 1)

    async def mistime_races(self) -> None:
        """Marks every race that is under way as one that cannot be timed."""
        while self.adjustment.mistimed_before < self._first_reading:
            await self._store(self._stored, replace(self.adjustment, mistimed_before=self._first_reading))
            await self.read()

    async def read(self) -> int:
        """Milliseconds since 1970."""
        while True:
            latest = 0 if self._first_reading else await self._latest_report()
            sent = _timer()
            stored, seconds, microseconds = await self._redis.eval(_READ, 1, self._key)
            received = _timer()
            wall = int(seconds) * 1000 + int(microseconds) // 1000
            found = msgspec.json.decode(stored, type=Adjustment) if stored else Adjustment()
            least, most = wall - received, wall - sent
            if not self._first_reading:
                wanted = _at_start(found, wall, latest)
            elif self._agrees(least + found.offset, most + found.offset):
                wanted = found
            elif found.offset and self._agrees(least, most):
                wanted = replace(found, offset=0, started_behind=False)
            elif found.version > self.adjustment.version:
                wanted = found  # Another process has followed the wall clock.
            elif received - sent > TOLERANCE_MS:
                return self._low + received  # The reply was too slow to measure the clock's jump.
            else:
                wanted = self._cancelling(found, self._low - (least + most) // 2, self._low + sent)
            if wanted == found:
                self._accept(stored, found, least + found.offset, most + found.offset)
                return wall + found.offset
            try:
                await self._store(stored, wanted)
            except self._unavailable:
                return wall + wanted.offset  # A store that is full or read-only can still tell the time.

    async def follow(self) -> None:
        """Makes the server's time that of the wall clock, unless that has stepped again."""
        before = self.adjustment
        wall = await self.read() - before.offset
        if self.adjustment != before:
            return
        set_back = before.version + 1 if before.offset > 0 else before.set_back
        followed = Adjustment(before.version, mistimed_before=wall, set_back=set_back)
        if await self._store(self._stored, followed):
            log.warning("the machine's clock has kept its new time; following it", ms=-before.offset)
        await self.read()

    def _agrees(self, least: int, most: int) -> bool:
        return least - TOLERANCE_MS <= self._high and self._low <= most + TOLERANCE_MS

    def _accept(self, stored: bytes, adjustment: Adjustment, least: int, most: int) -> None:
        if self._first_reading and self._agrees(least, most):
            # A slow reply gives wide bounds, and must not widen those that quick ones gave.
            least, most = min(max(self._low, least), most), max(min(self._high, most), least)
        now = least + _timer()
        self._stored, self.adjustment, self._low, self._high = stored, adjustment, least, most
        self._first_reading = min(self._first_reading or now, now)

    def _cancelling(self, found: Adjustment, offset: int, now: int) -> Adjustment:
        # If a clock that was known to be behind has jumped forward, skip the waiting period.
        corrected = found.started_behind and offset < 0
        since = now - timers.CLOCK_TRIAL_MS if corrected else now
        # A clock that has gone back to the time of the last run was wrong at the start, so follow it at once.
        last_run, started = found.gap or (0, 0)
        if now < started + _DAY_MS and last_run <= now - offset < started - _DAY_MS:
            since = now - timers.CLOCK_LONGEST_TRIAL_MS
        return replace(
            found,
            offset=offset,
            since=since,
            started_behind=found.started_behind and not corrected,
            # The step may be putting right a clock that was wrong when this process started.
            mistimed_before=max(found.mistimed_before, self._first_reading),
        )

    async def _store(self, stored: bytes, wanted: Adjustment) -> bool:
        encoded = msgspec.json.encode(replace(wanted, version=wanted.version + 1))
        return await self._compare_and_set(self._key, stored, encoded)

    async def _latest_report(self) -> int:
        reports = await self._redis.zrange(self._reports, -1, -1, withscores=True)
        return int(reports[0][1]) if reports else 0


def _at_start(found: Adjustment, wall: int, latest: int) -> Adjustment:
    """The adjustment for a new process, which knows only that the time is after the `latest` report."""
    possible = [offset for offset in (0, found.offset) if wall + offset >= latest - TOLERANCE_MS]
    if not possible:
        # Nothing was stored after this time, or the node that stored it would have reported again.
        now = latest + timers.NODE_SILENCE_MS
        return replace(found, offset=now - wall, since=now, started_behind=True, mistimed_before=now)
    if latest and not found.offset and wall > latest + _LONG_GAP_MS and (found.gap or (0,))[0] != latest:
        return replace(found, gap=(latest, wall))
    if min(possible) == found.offset:
        return found
    return replace(found, offset=0, started_behind=False, mistimed_before=wall)


def _timer() -> int:
    """Monotonic milliseconds that count the machine's sleep, as `time.monotonic` does only on Windows."""
    if sys.platform == "win32":
        return time.monotonic_ns() // 1_000_000
    if sys.platform == "linux":
        return time.clock_gettime_ns(time.CLOCK_BOOTTIME) // 1_000_000
    return time.clock_gettime_ns(time.CLOCK_MONOTONIC) // 1_000_000
