"""The rooms that this node has loaded. It owns none of them: any number of nodes may load the same one."""

import asyncio
import contextlib
import secrets
from collections.abc import AsyncIterator, Iterator, Sequence
from dataclasses import dataclass
from weakref import WeakValueDictionary

from samedeal import timers
from samedeal.errors import Refused
from samedeal.protocol.occasions import Occasion
from samedeal.protocol.rooms import Appraisal, NoSuchRoom
from samedeal.protocol.settings import Settings
from samedeal.race import codes
from samedeal.race import events as ev
from samedeal.race.names import player_behind
from samedeal.race.room import Room
from samedeal.runtime.appends import START, read_news
from samedeal.runtime.background import Background
from samedeal.runtime.bus import Bus, Event
from samedeal.runtime.checkpoints import Checkpoints
from samedeal.runtime.clock import Clock
from samedeal.runtime.commits import Committer
from samedeal.runtime.live import LiveRoom
from samedeal.runtime.rewriting import MentionIndex
from samedeal.runtime.roomlog import RoomLogs
from samedeal.storage.database import NODE_CHANNEL, UNAVAILABLE, Database
from samedeal.storage.pubsub import Subscriptions


@dataclass(frozen=True)
class RoomRevised(Event):
    """This node has changed a room by something other than a plain move."""

    live: LiveRoom


class Rooms:
    """Opens and loads rooms, passes them other nodes' entries, and unloads those that nobody is using."""

    def __init__(
        self, node: str, database: Database, clock: Clock, background: Background, bus: Bus, max_moves: int
    ) -> None:
        self.loaded: dict[str, LiveRoom] = {}
        self.announces_revisions = True
        """False in a command-line tool, which leaves the work after a revision to the serving nodes."""
        self.mentions = MentionIndex(database)
        self._node = node
        self._bus = bus
        self._clock = clock
        self._background = background
        self._max_moves = max_moves
        self._logs = RoomLogs(database, node)
        self._checkpoints = Checkpoints(database)
        self._opening: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self._committer = Committer(self._logs, clock, background, bus)
        self._subscriptions = Subscriptions(database, self._receive, self._check_all)

    @contextlib.asynccontextmanager
    async def following(self) -> AsyncIterator[None]:
        async with self._subscriptions:
            await self._subscriptions.subscribe(NODE_CHANNEL + self._node)
            yield

    @contextlib.asynccontextmanager
    async def hold(self, code: str) -> AsyncIterator[LiveRoom]:
        """Loads the room and brings it up to date. Add to its `holders` to keep it after the block."""
        async with self.hold_if_exists(code) as live:
            if live is None:
                raise Refused(NoSuchRoom())
            yield live

    @contextlib.asynccontextmanager
    async def hold_if_exists(self, code: str) -> AsyncIterator[LiveRoom | None]:
        saved = None
        # One lock per room, so that many simultaneous arrivals load the checkpoint only once.
        async with self._opening.setdefault(code, asyncio.Lock()):
            if code not in self.loaded:
                saved = await self._checkpoints.load(code)
        with self._acquired(code, saved) as live:
            await live.refresh()
            yield live if live.room.length else None

    async def open(
        self, entrants: Sequence[ev.Entrant], settings: Settings, deal: Appraisal | None, occasion: Occasion
    ) -> str:
        """Opens a room, with the first entrant as its host, and gives its code."""
        opened = ev.Opened(entrants[0].id, secrets.token_hex(8), settings, deal, occasion)

        def open_if_free(room: Room, now: int) -> list[ev.Event]:
            return [] if room.length else [opened, *map(ev.Joined, entrants)]

        while True:
            code = "".join(secrets.choice(codes.ALPHABET) for _ in range(codes.LENGTH))
            await self.mentions.note(code, filter(None, map(player_behind, entrants)))
            with self._acquired(code) as live:
                await live.command(open_if_free)
                if live.room.key == opened.key:
                    return code

    async def poll(self) -> None:
        """Checks quiet rooms against their logs, saves checkpoints, and unloads unused rooms."""
        now = self._clock.now()
        for live in list(self.loaded.values()):
            # Save only between races: a checkpoint omits the previous race, whose moves may still be resent.
            if live.checkpoint is not None and live.room.running is None:
                self._background.start(self._checkpoints.save(live.room.code, live.checkpoint))
                live.checkpoint = None
            if live.is_abandoned or (not live.holders and live.idle):
                self._unload(live)
            elif abs(now - live.checked_at) > timers.ROOM_CHECK_MS:
                live.check()

    @contextlib.contextmanager
    def _acquired(self, code: str, saved: tuple[Room, bytes] | None = None) -> Iterator[LiveRoom]:
        live = self.loaded.get(code)
        if live is None or live.is_abandoned:
            room, cursor = saved or (Room(code), START)
            live = LiveRoom(room, cursor, self._clock, self._max_moves, self._committer.wake, self._revised)
            self.loaded[code] = live
            if self._logs.clustered:
                self._background.start(self._follow(live))
        live.holders += 1
        try:
            yield live
        finally:
            live.holders -= 1

    async def _follow(self, live: LiveRoom) -> None:
        while not live.is_abandoned:
            try:
                await self._subscriptions.subscribe(self._logs.channel(live.room.code))
            except UNAVAILABLE:
                await asyncio.sleep(1)
            else:
                live.check()
                return

    def _unload(self, live: LiveRoom) -> None:
        del self.loaded[live.room.code]
        live.abandon()
        self._background.start(self._unfollow(live.room.code))

    async def _unfollow(self, code: str) -> None:
        if code in self.loaded:
            return
        if self._logs.clustered:
            await self._subscriptions.unsubscribe(self._logs.channel(code))
        else:
            await self._logs.unfollow(code)

    def _revised(self, live: LiveRoom, ours: bool) -> None:
        if ours and self.announces_revisions:
            self._bus.emit(RoomRevised(live))

    def _receive(self, channel: bytes, message: bytes) -> None:
        for news in read_news(message):
            live = self.loaded.get(news.code)
            if live is not None and not live.is_abandoned:
                try:
                    live.receive(news)
                except Exception:
                    live.give_up()

    def _check_all(self) -> None:
        for live in self.loaded.values():
            live.check()
