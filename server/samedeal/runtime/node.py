"""Builds and runs the parts of one server process, apart from its network transport."""

import asyncio
import contextlib
import secrets
from collections.abc import AsyncIterator, Awaitable, Callable

import structlog

from samedeal import timers
from samedeal.runtime.background import Background
from samedeal.runtime.bus import Bus
from samedeal.runtime.clock import Clock
from samedeal.runtime.corrections import ClockCorrections, delete_expired
from samedeal.runtime.heartbeat import Heartbeat
from samedeal.runtime.jobs import Jobs
from samedeal.runtime.projections import Projections
from samedeal.runtime.results import ResultStore
from samedeal.runtime.rooms import Rooms
from samedeal.runtime.workers import Workers
from samedeal.storage.database import UNAVAILABLE, Database

log = structlog.get_logger()


class Node:
    """One server process's rooms, jobs, projections and workers, and the routines that drive them."""

    def __init__(self, database: Database, workers: Workers, max_moves: int) -> None:
        self.id = secrets.token_hex(4)
        self.database = database
        self.workers = workers
        self.clock = Clock()
        self.background = Background()
        self.bus = Bus()
        self.results = ResultStore(database)
        self.heartbeat = Heartbeat(self.id, database, self.clock, lambda: bool(self.rooms.loaded))
        self.rooms = Rooms(self.id, database, self.clock, self.background, self.bus, max_moves)
        self._awake = asyncio.Event()
        self._has_sockets = False
        self.jobs = Jobs(database, self.clock, self.background, self._awake.set)
        self.projections = Projections(database, self.bus)
        self._routines: list[tuple[float, Callable[[], Awaitable[None]]]] = []
        self.every(1, self.heartbeat.beat)
        self.every(1, self.rooms.poll)
        self.every(1, self.jobs.fire)
        self.every(1, self._project)
        self.every(1, ClockCorrections(database, self.jobs).check)
        self.every(3600, lambda: delete_expired(database))
        self.every(3600, self.rooms.mentions.drop_expired)
        self.jobs.define("rebuild", self.rebuild)

    def every(self, seconds: float, routine: Callable[[], Awaitable[None]]) -> None:
        """Runs `routine` repeatedly, `seconds` apart, while the node runs. Each routine has its own task.

        While nobody is using the node, they are at least `IDLE_PAUSE_MS` apart.
        """
        self._routines.append((seconds, routine))

    def set_has_sockets(self, has_sockets: bool) -> None:
        self._has_sockets = has_sockets
        if has_sockets:
            self._awake.set()

    @contextlib.asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        await self.heartbeat.start()
        await self.heartbeat.check_for_reboot()
        async with self.workers, self._following_rooms():
            for seconds, routine in self._routines:
                self.background.start(self._repeat(seconds, routine))
            self.background.start(self._pace())
            yield

    @contextlib.asynccontextmanager
    async def visiting(self) -> AsyncIterator[None]:
        """Lets a command-line tool change rooms. It runs no routines, so serving nodes do the jobs."""
        self.rooms.announces_revisions = False
        async with self._following_rooms():
            yield

    @contextlib.asynccontextmanager
    async def _following_rooms(self) -> AsyncIterator[None]:
        async with self.rooms.following():
            try:
                yield
            finally:
                for live in self.rooms.loaded.values():
                    live.abandon()
                await self.background.stop()

    async def _project(self) -> None:
        if await self.projections.catch_up():
            await self.jobs.schedule("rebuild", "", self.clock.now(), unless_scheduled=True)

    async def rebuild(self, _: str) -> None:
        async for _progress in self.projections.rebuild():
            pass

    async def _repeat(self, seconds: float, routine: Callable[[], Awaitable[None]]) -> None:
        while True:
            try:
                await routine()
            except UNAVAILABLE:
                pass  # The heartbeat reports an outage, once.
            except Exception:
                log.exception("routine failed", routine=routine.__qualname__)
            await asyncio.sleep(seconds * timers.ROUTINE_SCALE)
            await self._awake.wait()

    async def _pace(self) -> None:
        """Holds back the routines while nobody is using the node, and lets them run once after each pause."""
        self._awake.set()
        while True:
            await asyncio.sleep(timers.IDLE_PAUSE_MS / 1000 * timers.ROUTINE_SCALE)
            self._awake.set()
            if self.heartbeat.ready and not (self._has_sockets or self.rooms.loaded or self.jobs.are_running):
                self._awake.clear()
