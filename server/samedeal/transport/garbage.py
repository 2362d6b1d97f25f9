"""Frees memory when a crowd has gone."""

import asyncio
import gc
from collections.abc import Callable
from typing import Final

_LOOK_S: Final = 1.0
_CROWD: Final = 100


async def collect_after_crowds(count: Callable[[], int]) -> None:
    """`count` gives the connections and rooms held.

    A closed socket is a reference cycle, and Python looks for those only while it is allocating.
    A full collection stalls the node, so this waits until three quarters of the load has left.
    """
    peak = last = 0
    while True:
        await asyncio.sleep(_LOOK_S)
        held = count()
        peak = max(peak, held)
        if peak >= _CROWD and held <= peak // 4 and held >= last:
            peak = held
            gc.collect()
        last = held
