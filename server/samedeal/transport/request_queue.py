"""Takes one connection's messages in order, no faster than its limit."""

import asyncio
from collections import deque
from collections.abc import Callable
from typing import Any, Final, TypeAlias

import structlog

from samedeal.errors import Refused
from samedeal.protocol import errors
from samedeal.protocol.base import Request
from samedeal.protocol.moves import Move
from samedeal.protocol.players import Banned, Hello
from samedeal.protocol.server import Ping, Pong
from samedeal.storage.database import UNAVAILABLE
from samedeal.transport.bucket import Bucket
from samedeal.transport.context import Context
from samedeal.transport.decoding import PlainMove, Unusable, decode
from samedeal.transport.session import Session

log = structlog.get_logger()

_Message: TypeAlias = Request[Any] | Unusable

_BACKLOG: Final = 1000
"""With this many messages waiting, or moves unanswered, the rest stay in the network's buffers."""


class RequestQueue:
    """Decodes one socket's messages, rate-limits them, and calls their handlers in order."""

    def __init__(self, context: Context, session: Session, closed: Callable[[Session], None]) -> None:
        self._context = context
        self._session = session
        self._closed = closed
        self._pass = context.sessions[session]
        self._bucket = Bucket(context.limits.message_burst, context.limits.messages_per_second)
        self._waiting: deque[_Message] | None = None
        self._worker: asyncio.Task[None] | None = None
        self._asides: set[asyncio.Task[None]] | None = None

    def receive(self, data: bytes) -> None:
        context, session = self._context, self._session
        if context.draining:
            return  # The client resends it to another node.
        request = decode(data, context.limits)
        # Two fast paths need no task: a move with nothing queued before it, and any ping.
        if type(request) is PlainMove:
            clear = self._waiting is None and session.hello_due is None and session.unanswered < _BACKLOG
            if clear and self._bucket.take():
                try:
                    context.handlers[Move](session, request)
                except Refused as refused:
                    session.refuse(request.id, refused)
                return
        elif type(request) is Ping and self._bucket.take():
            session.reply(request.id, Pong(context.node.clock.now()))
            return
        if self._waiting is None:
            self._waiting = deque()
            self._worker = context.node.background.start(self._work(self._waiting))
        self._waiting.append(request)
        if len(self._waiting) >= _BACKLOG:
            session.socket.pause()

    def closed(self) -> None:
        """Drops what has not been started, and lets the rest finish so that it leaves nothing half done."""
        self._closed(self._session)
        if self._waiting is None or self._worker is None:
            self._finish()
        else:
            self._waiting.clear()
            self._worker.add_done_callback(lambda _: self._finish())

    def _finish(self) -> None:
        for aside in self._asides or ():
            aside.cancel()
        self._session.close()

    async def _work(self, waiting: deque[_Message]) -> None:
        session = self._session
        while waiting:
            if not self._bucket.take():
                await asyncio.sleep(self._bucket.wait())
                continue
            request = waiting.popleft()
            if len(waiting) < _BACKLOG // 2:
                session.socket.resume()
            if request.order != "pipelined" or session.unanswered >= _BACKLOG:
                await session.settled()
            if request.order == "aside":
                self._answer_aside(request)
            else:
                await self._answer(request)
        self._waiting = self._worker = None

    def _answer_aside(self, request: _Message) -> None:
        self._asides = self._asides or set()
        aside = self._context.node.background.start(self._answer(request))
        self._asides.add(aside)
        aside.add_done_callback(self._asides.discard)

    async def _answer(self, request: _Message) -> None:
        session = self._session
        try:
            if isinstance(request, Unusable):
                raise request.refusal
            if session.hello_due is not None and not isinstance(request, Hello | Ping):
                raise Refused(errors.HelloFirst())
            if session.is_banned:
                raise Refused(Banned())
            if self._pass is not None and self._pass.screen is not None:
                request = self._pass.screen(request)
            handler = self._context.handlers[Move if isinstance(request, Move) else type(request)]
            if request.order == "pipelined":
                handler(session, request)
            else:
                session.reply(request.id, await handler(session, request))
        except Refused as refused:
            session.refuse(request.id, refused)
        except UNAVAILABLE:
            session.refuse(request.id, Refused(errors.OutOfReach()))
        except Exception:
            log.exception("request failed", request=type(request).__name__)
            session.refuse(request.id, Refused(errors.ServerFault()))
