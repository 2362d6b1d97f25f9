"""The beat on which diffs go out. One timer serves all rooms, so that the node wakes once for many."""

import asyncio
import itertools
from typing import Final, Protocol

from samedeal.race.views import Audience

_TICK_S: Final = 0.06
_WATCHERS_EVERY: Final = 4
"""A write costs the same however little it holds, so the larger audience gets fewer, fuller ones."""


class Ticked(Protocol):
    turn: int
    """On which tick of each round its watchers are served. Rooms take turns, to keep ticks short."""

    def tick(self, audience: Audience) -> None: ...


class Ticker:
    def __init__(self) -> None:
        self.next_turn = itertools.cycle(range(_WATCHERS_EVERY)).__next__
        self._racers: set[Ticked] = set()
        self._watchers: list[set[Ticked]] = [set() for _ in range(_WATCHERS_EVERY)]
        self._turn = 0
        self._running = False

    def add(self, room: Ticked, audience: Audience) -> None:
        (self._watchers[room.turn] if audience is Audience.WATCHERS else self._racers).add(room)
        if not self._running:
            self._running = True
            asyncio.get_running_loop().call_later(_TICK_S, self._tick)

    def _tick(self) -> None:
        turn = self._turn = (self._turn + 1) % _WATCHERS_EVERY
        racers, self._racers = self._racers, set()
        watchers, self._watchers[turn] = self._watchers[turn], set()
        self._running = any(self._watchers)
        if self._running:
            asyncio.get_running_loop().call_later(_TICK_S, self._tick)
        for room in racers:
            room.tick(Audience.RACERS)
        for room in watchers:
            room.tick(Audience.WATCHERS)
