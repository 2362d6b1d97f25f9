"""Stores the waiting moves and commands of all rooms, in one call to Redis every few milliseconds."""

import asyncio
from typing import Final

import structlog

from samedeal.runtime.appends import Append
from samedeal.runtime.background import Background
from samedeal.runtime.bus import Bus, Event
from samedeal.runtime.clock import Clock
from samedeal.runtime.live import LiveRoom
from samedeal.runtime.roomlog import RoomLogs
from samedeal.storage.database import UNAVAILABLE

log = structlog.get_logger()

_SPACING_S: Final = 0.016
"""The time between calls. A call costs as much as several moves do, so it pays to let moves accumulate."""
_SINGLE_ROOM_SPACING_S: Final = 0.004
"""The time between calls while only one room is active, when waiting would gather few moves."""
_RETRY_S: Final = 0.25
_ROOMS_PER_CALL: Final = 500


class Committed(Event):
    """A batch has been stored. Its acks are not flushed yet, so a diff sent now shares their writes."""


class Committer:
    """Takes a batch from each room that has called `wake`, appends them together, and retries failures."""

    def __init__(self, logs: RoomLogs, clock: Clock, background: Background, bus: Bus) -> None:
        self._bus = bus
        self._logs = logs
        self._clock = clock
        self._background = background
        self._loop = asyncio.get_running_loop()
        self._woken: dict[LiveRoom, None] = {}
        self._only_room: str | None = None
        """The code of the last call's room, if it had only one."""
        self._scheduled = False
        self._next = 0.0

    def wake(self, room: LiveRoom) -> None:
        self._woken[room] = None
        if not self._scheduled:
            self._scheduled = True
            self._loop.call_at(self._next, self._flush)

    def _flush(self) -> None:
        self._scheduled = False
        woken, self._woken = self._woken, {}
        only_room = next(iter(woken)).room.code if len(woken) == 1 else None
        self._next = self._loop.time() + (
            _SINGLE_ROOM_SPACING_S if only_room and only_room == self._only_room else _SPACING_S
        )
        self._only_room = only_room
        self._clock.mistimed_before = self._logs.mistimed_before
        proposals: list[tuple[LiveRoom, Append]] = []
        for room in woken:
            if room.in_flight:
                self.wake(room)
            elif not room.is_abandoned:
                try:
                    proposals.append((room, room.propose()))
                except Exception:
                    room.give_up()
        # A script cannot span a cluster's slots, and one shard's outage must not hold up the others.
        size = 1 if self._logs.clustered else _ROOMS_PER_CALL
        for start in range(0, len(proposals), size):
            self._background.start(self._commit(proposals[start : start + size]))

    async def _commit(self, proposals: list[tuple[LiveRoom, Append]]) -> None:
        try:
            now, outcomes = await self._logs.append([append for _, append in proposals])
        except Exception as error:
            if not isinstance(error, UNAVAILABLE):
                log.exception("commit failed")
            for room, _ in proposals:
                room.postpone()
            await asyncio.sleep(_RETRY_S)
            for room, _ in proposals:
                if not room.idle:
                    self.wake(room)
            return
        self._clock.set(now)
        for index, (room, _) in enumerate(proposals):
            try:
                room.settle(outcomes[index])
            except Exception:
                room.give_up()
        self._bus.emit(Committed())
