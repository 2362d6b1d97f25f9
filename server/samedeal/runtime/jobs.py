"""Scheduled jobs. They are stored in Redis, so any node can run them, even after a restart.

A node leases a job by moving its due time a little ahead, and renews the lease while it works. If the node
dies, the lease runs out and another node runs the job, so every job must be safe to run twice.
"""

import asyncio
from collections.abc import Awaitable, Callable, Iterable
from typing import Final, TypeAlias

from samedeal import timers
from samedeal.runtime.background import Background
from samedeal.runtime.clock import Clock
from samedeal.storage.database import PREFIX, Database, Script, confirmed

Handler: TypeAlias = Callable[[str], Awaitable[int | None]]
"""Given a job's subject, does the job. It returns when the job is due again, or None if it is done.

A job fires early after the server's time has been set back, so the handler checks the time for itself.
"""

RACE_JOB: Final = "race"
"""Every race has a job of this kind, from before its start until it is archived."""

_JOBS: Final = PREFIX + "jobs"
"""A sorted set of `KIND SUBJECT`, by when each is due."""

_TAKE: Final = Script("""
local due = redis.call('ZRANGEBYSCORE', KEYS[1], ARGV[1], ARGV[2], 'LIMIT', 0, 50)
for _, job in ipairs(due) do redis.call('ZADD', KEYS[1], ARGV[3], job) end
return due
""")
_MAKE_DUE: Final = Script("""
for _, job in ipairs(redis.call('ZRANGEBYSCORE', KEYS[1], ARGV[1], '+inf')) do
  redis.call('ZADD', KEYS[1], ARGV[1], job)
end
""")
# If a job's time is no longer our lease, it was rescheduled while it ran, and the new time is kept.
_MOVE: Final = Script("""
local job, lease, due = unpack(ARGV)
if tonumber(redis.call('ZSCORE', KEYS[1], job)) ~= tonumber(lease) then return 0 end
if due == '' then redis.call('ZREM', KEYS[1], job) else redis.call('ZADD', KEYS[1], due, job) end
return 1
""")


class Jobs:
    """Schedules jobs, and runs each one that is due with the handler that was defined for its kind."""

    def __init__(
        self, database: Database, clock: Clock, background: Background, on_start: Callable[[], None]
    ) -> None:
        self._on_start = on_start
        self._database = database
        self._clock = clock
        self._background = background
        self._handlers: dict[str, Handler] = {}
        self._leases: dict[str, int] = {}
        self._lease_lock = asyncio.Lock()

    @property
    def are_running(self) -> bool:
        return bool(self._leases)

    def define(self, kind: str, handler: Handler) -> None:
        self._handlers[kind] = handler

    async def schedule(self, kind: str, subject: str, due: int, *, unless_scheduled: bool = False) -> None:
        """There is one job of a kind for each subject, so this replaces any earlier time."""
        await confirmed(self._database, "ZADD", _JOBS, *["NX"] * unless_scheduled, due, f"{kind} {subject}")

    async def postpone(self, kind: str, subjects: Iterable[str], due: int) -> None:
        if times := {f"{kind} {subject}": due for subject in subjects}:
            await self._database.redis.zadd(_JOBS, times)

    async def cancel(self, kind: str, subject: str) -> None:
        await self._database.redis.zrem(_JOBS, f"{kind} {subject}")

    async def has(self, kind: str) -> bool:
        jobs = await self._database.redis.zrange(_JOBS, 0, -1)
        return any(job.startswith(f"{kind} ".encode()) for job in jobs)

    async def make_all_due(self, now: int) -> None:
        await self._database.run(_MAKE_DUE, [_JOBS], [now])

    async def fire(self) -> None:
        """Renews the leases of the jobs under way here, and starts those that are due."""
        now = self._clock.now()
        until = now + timers.JOB_LEASE_MS
        async with self._lease_lock:
            for job, lease in list(self._leases.items()):
                if lease < now + timers.JOB_LEASE_MS // 2 and await self._move(job, lease, until):
                    self._leases[job] = until
        # A round cannot be reopened, so what fell due in a gap waits until the clock can be believed.
        gap = self._database.timekeeper.unconfirmed_gap(now)
        for first, last in [(0, gap[0]), (gap[1], now)] if gap else [(0, now)]:
            self._start(await self._database.run(_TAKE, [_JOBS], [first, last, until]), until)

    def _start(self, taken: list[bytes], until: int) -> None:
        for job in map(bytes.decode, taken):
            # During an upgrade, a newer node may schedule a kind of job that this one does not know.
            if job not in self._leases and job.partition(" ")[0] in self._handlers:
                self._leases[job] = until
                self._background.start(self._run(job))
                self._on_start()

    async def _run(self, job: str) -> None:
        kind, _, subject = job.partition(" ")
        try:
            due = await self._handlers[kind](subject)
        except Exception:
            async with self._lease_lock:
                del self._leases[job]  # It falls due again when the lease runs out.
            raise
        async with self._lease_lock:
            await self._move(job, self._leases.pop(job), due)

    async def _move(self, job: str, lease: int, due: int | None) -> bool:
        return bool(await self._database.run(_MOVE, [_JOBS], [job, lease, "" if due is None else due]))
