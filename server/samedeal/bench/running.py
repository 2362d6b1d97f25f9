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

    # As for Ctrl-C, so that the server that we started is stopped too.
    signal.signal(signal.SIGTERM, lambda *_: signal.raise_signal(signal.SIGINT))
    try:
        if sys.platform == "win32":
            return asyncio.run(measurement(report))
        import uvloop

        return uvloop.run(measurement(report))
    finally:
        report("")
