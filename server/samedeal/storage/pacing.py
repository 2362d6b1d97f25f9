"""Keeps long work from holding up the acks of moves, which share its event loop."""

import asyncio
import itertools
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from time import perf_counter
from typing import Final, ParamSpec, TypeVar

_TURN_S: Final = 0.002
"""An ack takes several turns of the event loop, and can wait this long in each."""
_PAUSE_S: Final = 0.001
"""A real pause, unlike a yield, lets an ack take all of its turns, and lets a thread have the GIL."""

# One thread, since the event loop waits longer for the GIL with each thread that wants it.
_THREAD: Final = ThreadPoolExecutor(1, "long-work")

_T = TypeVar("_T")
_P = ParamSpec("_P")

_turn_began: list[float] = []
"""When `give_way` was first called in this turn of the event loop, if it has been."""


async def give_way() -> None:
    """Pauses if this turn of the event loop has lasted long. Call it between the steps of long work."""
    if not _turn_began:
        _turn_began.append(perf_counter())
        asyncio.get_running_loop().call_soon(_turn_began.clear)
    elif perf_counter() - _turn_began[0] > _TURN_S:
        _turn_began.clear()
        await asyncio.sleep(_PAUSE_S)


async def off_the_loop(work: Callable[_P, _T], *args: _P.args, **options: _P.kwargs) -> _T:
    """Runs a long computation on a thread. Nothing else may change what it reads meanwhile."""
    return await asyncio.get_running_loop().run_in_executor(_THREAD, partial(work, *args, **options))


def batches(items: Iterable[_T], size: int) -> Iterator[list[_T]]:
    """Splits many keys or values, so that no one call to Redis takes long."""
    rest = iter(items)
    while batch := list(itertools.islice(rest, size)):
        yield batch
