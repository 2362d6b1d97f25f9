"""Runs a measurement on the fastest event loop there is, with its progress on the terminal."""

import asyncio
import signal
import sys
from collections.abc import Callable, Coroutine
from typing import Any, TypeVar

_T = TypeVar("_T")


def run(measurement: Callable[[Callable[[str], None]], Coroutine[Any, Any, _T]], label: str = "") -> _T:
    shown = ""

    def report(stage: str) -> None:
        nonlocal shown
        line = stage and label + stage
        if sys.stderr.isatty() and line != shown:
            print(f"\r{' ' * len(shown)}\r{line}", end="", file=sys.stderr, flush=True)
            shown = line

    async def until_terminated() -> _T:
        # SIGTERM unwinds as Ctrl-C does, so that the server that we started is stopped too.
        task = asyncio.create_task(measurement(report))
        asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, task.cancel)
        return await task

    try:
        if sys.platform == "win32":
            return asyncio.run(measurement(report))
        import uvloop

        return uvloop.run(until_terminated())
    except asyncio.CancelledError:
        raise KeyboardInterrupt from None
    finally:
        report("")
