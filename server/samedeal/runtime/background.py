"""Runs tasks that nothing awaits."""

import asyncio
from collections.abc import Coroutine
from typing import Any

import structlog

from samedeal.errors import Refused
from samedeal.storage.database import UNAVAILABLE

log = structlog.get_logger()


class Background:
    """Keeps references to tasks and logs their errors. Unlike in a TaskGroup, an error ends only one task."""

    def __init__(self) -> None:
        self._tasks: set[asyncio.Task[None]] = set()

    def start(self, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._ended)
        return task

    async def stop(self) -> None:
        while self._tasks:
            for task in self._tasks:
                task.cancel()
            await asyncio.wait(self._tasks, timeout=0.1)

    def _ended(self, task: asyncio.Task[None]) -> None:
        self._tasks.discard(task)
        error = None if task.cancelled() else task.exception()
        # The heartbeat logs a Redis outage once, and all background work is retried, so skip those errors.
        if error is not None and not isinstance(error, (Refused, *UNAVAILABLE)):
            log.error("background task failed", exc_info=error)
