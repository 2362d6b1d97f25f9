"""When diffs go out. A write costs the same however little it holds, so each waits for more to join it."""

import asyncio
from time import monotonic
from typing import Final, Protocol

from samedeal.race.views import Audience

_WAIT_S: Final = {Audience.RACERS: 0.072, Audience.WATCHERS: 0.26, Audience.FINISHED: 0.26}
_LEEWAY_S: Final = 0.02
"""A diff may leave this much early, with others or with a commit's acks, which saves wakes and writes."""


class Ticked(Protocol):
    def tick(self, audience: Audience) -> None: ...


class Ticker:
    """Serves one audience of all rooms, with one timer."""

    def __init__(self, audience: Audience) -> None:
        self.audience = audience
        self._wait = _WAIT_S[audience]
        self._due: dict[Ticked, float] = {}
        """Soonest first."""
        self._timer: asyncio.TimerHandle | None = None

    def add(self, room: Ticked) -> None:
        if room not in self._due:
            self._due[room] = monotonic() + self._wait
            if self._timer is None:
                self._timer = asyncio.get_running_loop().call_later(self._wait, self.tick)

    def tick(self) -> None:
        """Serves the rooms that are due, or nearly."""
        if self._timer is None:
            return
        self._timer.cancel()
        self._timer = None
        now, rooms = monotonic(), []
        for room, due in self._due.items():
            if due > now + _LEEWAY_S:
                self._timer = asyncio.get_running_loop().call_later(due - now, self.tick)
                break
            rooms.append(room)
        for room in rooms:
            del self._due[room]
        for room in rooms:
            room.tick(self.audience)
