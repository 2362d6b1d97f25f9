"""Takes one connection's messages in order, no faster than its limit."""

import asyncio
from collections import deque
from typing import Final

import structlog

from samedeal.errors import Refused
from samedeal.storage.database import UNAVAILABLE
from samedeal.transport import requests, wire
from samedeal.transport.limits import Bucket
from samedeal.transport.session import Link

log = structlog.get_logger()

_BACKLOG: Final = 1000
"""With this many messages waiting, or moves unanswered, the rest stay in the network's buffers."""


class Inbox:
    def __init__(self, link: Link) -> None:
        self._link = link
        self._limits = link.hall.limits
        self._bucket = Bucket(self._limits.message_burst, self._limits.messages_per_second)
        self._waiting: deque[wire.Request | wire.Unusable] | None = None
        self._worker: asyncio.Task[None] | None = None
        self._asides: set[asyncio.Task[None]] | None = None
        """Requests for the solver, which are answered out of turn."""

    def receive(self, data: bytes) -> None:
        link = self._link
        if link.hall.draining:
            return  # The client resends it to another node.
        request = wire.decode(data, self._limits)
        # Two kinds need no task: a move with nothing ahead of it, and a ping, which overtakes.
        if isinstance(request, wire.Move):
            visit = link.visit
            clear = self._waiting is None and visit is not None and visit.is_member
            if clear and link.unanswered < _BACKLOG and self._bucket.take():
                link.play(request)
                return
        elif isinstance(request, wire.Ping) and self._bucket.take():
            link.send(wire.ok(request.id, now=link.hall.node.clock.now()))
            return
        if self._waiting is None:
            self._waiting = deque()
            self._worker = link.hall.node.background.start(self._work(self._waiting))
        self._waiting.append(request)
        if len(self._waiting) >= _BACKLOG:
            link.socket.hold()

    async def close(self) -> None:
        """Drops what has not been started, and lets the rest finish so that it leaves nothing half done."""
        if self._waiting is not None and self._worker is not None:
            self._waiting.clear()
            await asyncio.wait([self._worker])
        for aside in self._asides or ():
            aside.cancel()

    async def _work(self, waiting: deque[wire.Request | wire.Unusable]) -> None:
        link = self._link
        while waiting:
            if not self._bucket.take():
                await asyncio.sleep(self._bucket.wait())
                continue
            request = waiting.popleft()
            if len(waiting) < _BACKLOG // 2:
                link.socket.release()
            if not isinstance(request, wire.Move | wire.Finish) or link.unanswered >= _BACKLOG:
                await link.settled()
            if isinstance(request, wire.Hint | wire.Appraise):
                self._answer_aside(request)
            else:
                await self._answer(request)
        self._waiting = self._worker = None

    def _answer_aside(self, request: wire.Request) -> None:
        self._asides = self._asides or set()
        aside = self._link.hall.node.background.start(self._answer(request))
        self._asides.add(aside)
        aside.add_done_callback(self._asides.discard)

    async def _answer(self, request: wire.Request | wire.Unusable) -> None:
        link = self._link
        try:
            if isinstance(request, wire.Unusable):
                raise request.refusal
            if link.hello_due is not None and not isinstance(request, wire.Hello | wire.Ping):
                raise Refused("hello_first", "Say hello first.")
            if isinstance(request, wire.Move | wire.Finish):
                link.play(request)
            else:
                link.send(wire.ok(request.id, **await requests.answer(link, request)))
        except Refused as refusal:
            link.refuse(request.id, refusal)
        except UNAVAILABLE:
            link.refuse(request.id, wire.out_of_reach())
        except Exception:
            log.exception("request failed", request=type(request).__name__)
            link.refuse(request.id, Refused("internal", "The server failed at that. Nothing was lost."))
