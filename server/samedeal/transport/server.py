"""Serves one node, HTTP and sockets alike, on ports that are already listening."""

import asyncio
import contextlib
import functools
import gc
import random
import socket
from collections.abc import AsyncIterator, Callable, Sequence
from typing import Final

import uvicorn
from uvicorn.protocols.http.h11_impl import H11Protocol
from websockets.frames import CloseCode

from samedeal.transport import metrics
from samedeal.transport.context import Context, ServerStarting
from samedeal.transport.handshake import Handshake
from samedeal.transport.http import application
from samedeal.transport.passes import Pass
from samedeal.transport.request_queue import RequestQueue
from samedeal.transport.session import Session
from samedeal.transport.sockets import CLOSE_S, Socket

_DRAIN_S: Final = 3
_KEEPALIVE_CHECK_S: Final = 20
_HEAD_S: Final = 30
_LARGEST_HEAD: Final = 65536
_KEEP_ALIVE_S: Final = 150
"""Longer than proxies keep an idle connection (Caddy, 120 s), so that we never close one as they use it."""

_MIN_PEAK: Final = 100


@contextlib.asynccontextmanager
async def serving(context: Context, listeners: Sequence[socket.socket]) -> AsyncIterator[None]:
    """Serves for as long as the block lasts, then drains."""
    node, sessions = context.node, _Sessions(context)
    server = _Server(
        uvicorn.Config(
            application(context),
            http=_Http,
            ws=functools.partial(Handshake, context, sessions.open),  # type: ignore[arg-type]
            lifespan="off",
            backlog=socket.SOMAXCONN,
            h11_max_incomplete_event_size=_LARGEST_HEAD,
            timeout_keep_alive=_KEEP_ALIVE_S,
            timeout_graceful_shutdown=_DRAIN_S,
            proxy_headers=False,
            server_header=False,
            # An address can hold a room's code, and port scanners send bad requests all day long.
            access_log=False,
            log_config=None,
            log_level="error",
        )
    )
    node.every(1, sessions.check_alive)
    node.every(1, sessions.disconnect_if_cut_off)
    node.every(1, sessions.collector.poll)
    node.every(0, metrics.sample_loop_lag)
    await node.bus.publish(ServerStarting())
    async with node.running():
        answering = asyncio.create_task(server.serve(list(listeners)))
        try:
            yield
        finally:
            await _finish_pending_moves(context)
            server.stop()
            await sessions.disconnect_all()
            await answering


async def _finish_pending_moves(context: Context) -> None:
    context.draining = True
    busy = [live for live in context.node.rooms.loaded.values() if not live.idle]
    with contextlib.suppress(TimeoutError):
        async with asyncio.timeout(_DRAIN_S):
            await asyncio.gather(*(live.refresh() for live in busy), return_exceptions=True)


class _Sessions:
    """Tracks the open sessions, checks that their peers are alive, and closes them at shutdown."""

    def __init__(self, context: Context) -> None:
        self._context = context
        self._open: dict[Session, int] = {}
        """Each with the second of the keepalive interval in which it is checked, to spread the work."""
        self._all_closed = asyncio.Event()
        self._second = 0
        self.collector = GarbageCollector(lambda: len(self._open) + len(context.node.rooms.loaded))

    def open(self, opened: Socket, address: str, granted: Pass | None) -> None:
        session = Session(opened, address, self._context.limits.hello_seconds)
        self._context.sessions[session] = granted
        opened.receiver = RequestQueue(self._context, session, self._closed)
        self._open[session] = random.randrange(_KEEPALIVE_CHECK_S)
        self._all_closed.clear()
        self._context.node.set_has_sockets(True)
        self._context.connections[address] += 1

    async def check_alive(self) -> None:
        """Checks the sockets whose second has come. It runs every second, so no socket needs a timer."""
        self._second = (self._second + 1) % _KEEPALIVE_CHECK_S
        for session, second in self._open.items():
            if second == self._second:
                session.socket.check_alive()

    async def disconnect_if_cut_off(self) -> None:
        if self._context.node.heartbeat.cut_off:
            await self.disconnect_all()

    async def disconnect_all(self) -> None:
        """Closes every socket with a code that tells its client to reconnect."""
        for session in self._open:
            session.socket.begin_close(CloseCode.SERVICE_RESTART)
        if self._open:
            with contextlib.suppress(TimeoutError):
                await asyncio.wait_for(self._all_closed.wait(), CLOSE_S + 1)

    def _closed(self, session: Session) -> None:
        self.collector.note_peak()
        del self._open[session], self._context.sessions[session]
        connections = self._context.connections
        connections[session.address] -= 1
        if not connections[session.address]:
            del connections[session.address]
        if not self._open:
            self._all_closed.set()
            self._context.node.set_has_sockets(False)


class _Server(uvicorn.Server):
    """Wakes once a second, for the Date header. uvicorn wakes ten times, to see if it should exit."""

    capture_signals = contextlib.nullcontext  # type: ignore[assignment]

    def __init__(self, config: uvicorn.Config) -> None:
        super().__init__(config)
        self._stopping = asyncio.Event()

    def stop(self) -> None:
        self.should_exit = True
        self._stopping.set()

    async def main_loop(self) -> None:
        while not await self.on_tick(0):
            with contextlib.suppress(TimeoutError):
                await asyncio.wait_for(self._stopping.wait(), 1)


class _Http(H11Protocol):
    """Adds a timeout for a request's headers, which uvicorn lacks."""

    _head_timer: asyncio.TimerHandle | None = None

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._update_head_timer()

    def data_received(self, data: bytes) -> None:
        super().data_received(data)
        self._update_head_timer()

    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(exc)
        self._update_head_timer()

    def _update_head_timer(self) -> None:
        if self in self.connections and (self.cycle is None or self.cycle.response_complete):
            self._head_timer = self._head_timer or self.loop.call_later(_HEAD_S, self.transport.close)
        elif self._head_timer is not None:
            self._head_timer.cancel()
            self._head_timer = None


class GarbageCollector:
    """Frees closed sockets, which are reference cycles that Python collects only while it is allocating.

    A full collection stalls the node, so this waits until the load has fallen to a quarter of its peak.
    """

    def __init__(self, count: Callable[[], int]) -> None:
        """`count` returns the number of open connections and loaded rooms."""
        self._count = count
        self._peak = self._last = 0

    def note_peak(self) -> None:
        """Call this before each disconnection, because the load can rise and fall between two polls."""
        self._peak = max(self._peak, self._count())

    async def poll(self) -> None:
        self.note_peak()
        load = self._count()
        if self._peak >= _MIN_PEAK and self._last <= load <= self._peak // 4:
            self._peak = load
            gc.collect()
        self._last = load
