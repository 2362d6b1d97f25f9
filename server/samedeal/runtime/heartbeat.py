"""What a node does once a second: report in, tend its rooms, and see to races that no node holds."""

import asyncio
import itertools
from collections.abc import Callable
from typing import Any, Final

import structlog

from samedeal.errors import Refused
from samedeal.features.results.ledger import Ledger
from samedeal.features.rooms.chores import PENDING_MS
from samedeal.race import events as ev
from samedeal.race import membership, views
from samedeal.race.room import Room
from samedeal.runtime.background import Background
from samedeal.runtime.clock import Clock
from samedeal.runtime.directory import LISTING_MS, NODE_SILENCE_MS, Directory
from samedeal.runtime.live import LiveRoom
from samedeal.runtime.rooms import Rooms
from samedeal.storage.database import UNAVAILABLE, Database

log = structlog.get_logger()

_BEAT_S: Final = 1.0
_BEATS_PER_ROUND: Final = 4
"""Absences and pending races take a look at every room, and can wait this many beats."""


class Heartbeat:
    def __init__(
        self,
        node: str,
        database: Database,
        clock: Clock,
        rooms: Rooms,
        ledger: Ledger,
        background: Background,
    ) -> None:
        self.on_results: Callable[[], None] | None = None
        self._node = node
        self._database = database
        self._directory = Directory(database)
        self._clock = clock
        self._rooms = rooms
        self._ledger = ledger
        self._background = background
        self._ready_since: int | None = clock.now()
        self._alive: set[str] = set()
        self._results: object = None
        self._listed: dict[LiveRoom, tuple[object, int]] = {}

    @property
    def ready(self) -> bool:
        """Whether Redis could store a move at the last beat."""
        return self._ready_since is not None

    async def run(self) -> None:
        for beat in itertools.count():
            try:
                self._rooms.tend()
                await self._beat(full_round=beat % _BEATS_PER_ROUND == 0)
            except UNAVAILABLE as error:
                if self.ready:
                    log.warning("Redis cannot store moves; they will wait", reason=str(error))
                self._ready_since = None
            except Exception:
                log.exception("heartbeat failed")
            await asyncio.sleep(_BEAT_S)

    async def _beat(self, *, full_round: bool) -> None:
        await self._database.check()
        self._clock.set(now := await self._database.now())
        self._alive = await self._directory.report(self._node, now)
        if not self.ready:
            log.info("Redis is back")
            self._ready_since = now
        await self._list_rooms(now)
        if full_round:
            await self._vouch_for_races(now)
            self._note_absences()
        for code, race in await self._directory.claim_due(now, now + PENDING_MS):
            self._background.start(self._see_to(code, race))
        results = await self._ledger.catch_up()
        if results != self._results and self.on_results is not None:
            self.on_results()
        self._results = results

    async def _list_rooms(self, now: int) -> None:
        changes: dict[str, dict[str, Any] | None] = {}
        listed = {}
        # A room that has just been let go gets one last look, since its last player has probably left.
        for live in {**self._listed, **dict.fromkeys(self._rooms.held.values())}:
            state = live.room.revision, live.room.phase(now)
            before, at = listed[live] = self._listed.get(live, (None, 0))
            if live.room.length and (state != before or now - at > LISTING_MS / 2):
                changes[live.room.code], listed[live] = views.listing(live.room, now), (state, now)
        if changes:
            await self._directory.update_listings(changes, now)
        self._listed = {live: entry for live, entry in listed.items() if not live.is_abandoned}

    async def _vouch_for_races(self, now: int) -> None:
        races = ((code, live.room.unarchived) for code, live in self._rooms.held.items() if live.holders)
        await self._directory.postpone(((code, race.id) for code, race in races if race), now + PENDING_MS)

    def _note_absences(self) -> None:
        for live in self._rooms.held.values():
            if live.idle and self._absences(live.room, live.now()):
                self._background.start(live.command(self._absences))

    def _absences(self, room: Room, now: int) -> list[ev.Event]:
        # After an outage every node looks dead, and every host absent, until they have had time to return.
        if self._ready_since is None or now - self._ready_since < NODE_SILENCE_MS:
            return []
        return membership.absences(room, now, lambda link: link.partition("/")[0] not in self._alive)

    async def _see_to(self, code: str, race_id: str) -> None:
        """Holding a room is enough to end a race that is due; this also archives it."""
        try:
            async with self._rooms.hold(code) as live:
                await self._rooms.finish_chores(live)
                race, unattended = live.room.unarchived, live.holders == 1
        except Refused as refusal:
            if refusal.code != "no_room":
                raise
            race, unattended = None, True
        if race is None or race.id != race_id:
            await self._directory.remove_pending(code, race_id)
        elif unattended:
            await self._directory.postpone([(code, race_id)], race.deadline)
