"""Handles steps of the machine's clock: adopts one that lasts, and repairs the times that it leaves wrong.

It also deletes expired keys. Their TTLs are padded, because Redis would delete them at any jump of the clock.
"""

from typing import Final

import structlog

from samedeal import timers
from samedeal.runtime.jobs import RACE_JOB, Jobs
from samedeal.runtime.results import STATE
from samedeal.storage.database import PREFIX, Database, Script
from samedeal.storage.pacing import batches
from samedeal.storage.timekeeper import TOLERANCE_MS, TTL_MARGIN_S

_RECOVERED: Final = Script("""
if redis.call('HGET', KEYS[1], 'set-back') == ARGV[1] then return end
redis.call('HSET', KEYS[1], 'set-back', ARGV[1])
redis.call('HINCRBY', KEYS[1], 'edition', 1)
""")

_PAGE: Final = 500

# A TTL means nothing while the wall clock differs from the server's time, which is ARGV[1].
_DELETE: Final = Script(f"""
local time = redis.call('TIME')
if math.abs(time[1] * 1000 + time[2] / 1000 - ARGV[1]) > {TOLERANCE_MS} then return end
local ttl = redis.call('TTL', KEYS[1])
if ttl > {TTL_MARGIN_S // 2} and ttl <= {TTL_MARGIN_S} then redis.call('UNLINK', KEYS[1]) end
""")

log = structlog.get_logger()


class ClockCorrections:
    """Decides when a step of the wall clock is a lasting correction. Until then, `Timekeeper` offsets it."""

    def __init__(self, database: Database, jobs: Jobs) -> None:
        self._database = database
        self._timekeeper = database.timekeeper
        self._jobs = jobs
        self._offset = 0
        self._set_back = 0

    async def check(self) -> None:
        self._report()
        if await self._is_correction():
            await self._timekeeper.follow()
            self._offset = self._timekeeper.adjustment.offset
        if self._timekeeper.adjustment.set_back != self._set_back:
            await self._recover()

    def _report(self) -> None:
        offset = self._timekeeper.adjustment.offset
        if offset == self._offset:
            return
        if offset:
            log.warning("the machine's clock has stepped; ignoring that for now", seconds=-offset / 1000)
        else:
            log.info("the machine's clock and the server's time agree again")
        self._offset = offset

    async def _is_correction(self) -> bool:
        adjustment = self._timekeeper.adjustment
        if not adjustment.offset:
            return False
        lasted = await self._timekeeper.read() - adjustment.since
        if adjustment != self._timekeeper.adjustment:
            return False
        if lasted >= timers.CLOCK_LONGEST_TRIAL_MS:
            return True
        # Adopt a forward step sooner, but only between races. A backward step is seldom a real correction.
        return (
            adjustment.offset < 0 and lasted >= timers.CLOCK_TRIAL_MS and not await self._jobs.has(RACE_JOB)
        )

    async def _recover(self) -> None:
        """After time was set back, makes every job reschedule itself, and rebuilds the projections."""
        now, adjustment = await self._timekeeper.read(), self._timekeeper.adjustment
        if now < adjustment.mistimed_before + timers.NODE_SILENCE_MS:
            return  # A node that has not heard of the step may still be scheduling by the old time.
        if await self._database.redis.hget(STATE, "set-back") != b"%d" % adjustment.set_back:
            await self._jobs.make_all_due(now)
            await self._database.run(_RECOVERED, [STATE], [adjustment.set_back])
        self._set_back = adjustment.set_back


async def delete_expired(database: Database) -> None:
    """Deletes the keys whose `Timekeeper.ttl` has run out."""
    if database.timekeeper.unconfirmed_gap(await database.now()):
        return
    for page in batches([name async for name in database.redis.scan_iter(PREFIX + "*", _PAGE)], _PAGE):
        for name, ttl in zip(page, await database.each("ttl", page), strict=True):
            if TTL_MARGIN_S // 2 < ttl <= TTL_MARGIN_S:
                await database.run(_DELETE, [name], [await database.timekeeper.read()])
