"""Waiting on a condition, so that no test depends on how fast the machine is."""

import asyncio
import inspect
import time


async def wait_until(condition, *, seconds=20, what=None):
    """Calls `condition`, plain or async, until it gives something true, and returns that."""
    deadline = time.monotonic() + seconds
    pause = 0.005
    while True:
        value = condition()
        if inspect.isawaitable(value):
            value = await value
        if value:
            return value
        if time.monotonic() > deadline:
            raise AssertionError(
                f"Waited {seconds} s for {what or condition.__qualname__}; last saw {value!r}"
            )
        await asyncio.sleep(pause)
        pause = min(pause * 1.5, 0.1)
