"""What all of a node's connections share."""

import asyncio
import contextlib
from collections import Counter
from collections.abc import AsyncIterator
from weakref import WeakValueDictionary

from samedeal.errors import Refused
from samedeal.features.rooms.broadcast import Gallery
from samedeal.features.rooms.ticker import Ticker
from samedeal.race import codes
from samedeal.runtime.live import LiveRoom
from samedeal.runtime.node import Node
from samedeal.transport.limits import Allowances, Limits
from samedeal.transport.sockets import Socket, frame


class Hall:
    def __init__(self, node: Node, limits: Limits, build: str) -> None:
        self.node = node
        self.limits = limits
        self.build = build
        self.allowances = Allowances(limits)
        self.connections: Counter[str] = Counter()
        """Open sockets, by address."""
        self.results_followers: set[Socket] = set()
        self.draining = False
        self._solver_turns: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self._galleries: dict[LiveRoom, Gallery] = {}
        self._ticker = Ticker()
        node.heartbeat.on_results = self._announce_results

    def gallery(self, live: LiveRoom) -> Gallery:
        """The room's gallery, which lasts until its last visit ends."""
        if live not in self._galleries:
            self._galleries[live] = Gallery(live, self._ticker, self._close_gallery)
        return self._galleries[live]

    def spectators(self, live: LiveRoom) -> int:
        return self._galleries[live].spectators if live in self._galleries else 0

    @contextlib.asynccontextmanager
    async def find(self, typed: str, address: str, player: str | None = None) -> AsyncIterator[LiveRoom]:
        """Holds the room that a client names, counting wrong guesses against its address.

        Past the limit a right guess is refused too, or guessing would still work. Members are let in,
        so that one guest's typing cannot lock a party out of its race.
        """
        guesses = self.allowances.wrong_codes
        if player is None:
            guesses.check(address)
        try:
            async with self.node.rooms.hold(codes.read_code(typed)) as live:
                if player not in live.room.members:
                    guesses.check(address)
                yield live
        except Refused as refusal:
            if refusal.code == "no_room":
                guesses.spend(address)
            raise

    def solver_turn(self, address: str) -> asyncio.Lock:
        """One job at a time for each address, so that nobody can fill every worker."""
        return self._solver_turns.setdefault(address, asyncio.Lock())

    def _close_gallery(self, gallery: Gallery) -> None:
        del self._galleries[gallery.live]

    def _announce_results(self) -> None:
        message = frame({"type": "results"})
        for socket in self.results_followers:
            socket.write(message)
