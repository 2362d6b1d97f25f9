"""Serves one node on sockets that are already listening, until told to stop."""

import asyncio
import contextlib
import functools
import itertools
import logging
import socket
from collections.abc import AsyncIterator, Sequence
from dataclasses import dataclass
from typing import Final

from websockets.asyncio.server import Server, ServerConnection, serve
from websockets.frames import CloseCode
from websockets.typing import Subprotocol

from samedeal.runtime.node import running_node
from samedeal.storage.database import Database
from samedeal.transport import metrics, wire
from samedeal.transport.context import Hall
from samedeal.transport.garbage import sweep_up_after_crowds
from samedeal.transport.http import Web
from samedeal.transport.limits import Limits
from samedeal.transport.pages import Pages
from samedeal.transport.peers import Peers
from samedeal.transport.request_queue import Inbox
from samedeal.transport.session import Link
from samedeal.transport.sockets import LARGEST_FRAME, Socket

_DRAIN_S: Final = 3.0
_PULSE_S: Final = 20
_HANDSHAKE_S: Final = 30.0
"""Also the time for an HTTP answer, and a review may wait its turn for the solver."""


@dataclass(frozen=True)
class Options:
    limits: Limits
    peers: Peers
    addresses: Sequence[str]
    """Where friends on the local network can reach this server."""
    solvers: int
    stock: bool


@contextlib.asynccontextmanager
async def serving(
    database: Database, listeners: Sequence[socket.socket], options: Options
) -> AsyncIterator[None]:
    """Serves for as long as the block lasts, then drains."""
    pages, limits = Pages(), options.limits
    async with running_node(database, solvers=options.solvers, most_moves=limits.moves_per_game) as node:
        hall = Hall(node, limits, pages.build)
        node.background.start(metrics.sample_loop_lag())
        node.background.start(sweep_up_after_crowds(lambda: hall.connections.total() + len(node.rooms.held)))
        if options.stock:
            node.background.start(node.dealer.keep_stocked())
        web = Web(hall, pages, options.peers, options.addresses)
        servers = [
            await serve(
                functools.partial(_converse, hall, options.peers),
                sock=listener,
                backlog=socket.SOMAXCONN,
                create_connection=Socket,
                process_request=web.respond,
                subprotocols=[Subprotocol(wire.SUBPROTOCOL)],
                compression=None,  # Deflate would triple a connection's memory, for frames of ten bytes.
                max_size=LARGEST_FRAME,
                write_limit=min(limits.send_buffer_bytes, 2**15),
                open_timeout=_HANDSHAKE_S,
                close_timeout=_DRAIN_S,
                ping_interval=None,
                server_header=None,
                logger=_quiet_logger(),
            )
            for listener in listeners
        ]
        node.background.start(_keep_alive(servers))
        try:
            yield
        finally:
            await _drain(hall, servers)


async def _converse(hall: Hall, peers: Peers, connection: ServerConnection) -> None:
    assert isinstance(connection, Socket) and connection.request is not None
    address = peers.address((connection.remote_address or ("",))[0], connection.request.headers)
    link = Link(hall, connection, address)
    inbox = Inbox(link)
    connection.send_buffer_bytes, connection.receive = hall.limits.send_buffer_bytes, inbox.receive
    hall.connections[address] += 1
    try:
        await connection.wait_closed()
    finally:
        link.stop_waiting_for_hello()
        connection.receive = None
        hall.connections[address] -= 1
        if not hall.connections[address]:
            del hall.connections[address]
        await inbox.close()
        hall.results_followers.discard(connection)
        link.exit()


async def _keep_alive(servers: Sequence[Server]) -> None:
    """One task for all sockets. websockets keeps a task for each, and pings even those that are talking."""
    for second in itertools.cycle(range(_PULSE_S)):
        for server in servers:
            for each in server.all_connections:
                if each.id.int % _PULSE_S == second and isinstance(each, Socket):
                    each.check_pulse()
        await asyncio.sleep(1)


async def _drain(hall: Hall, servers: Sequence[Server]) -> None:
    """Answers the moves already read, then sends every client off to reconnect."""
    hall.draining = True
    rooms = hall.node.rooms.held.values()
    with contextlib.suppress(TimeoutError):
        async with asyncio.timeout(_DRAIN_S):
            await asyncio.gather(*(live.refresh() for live in rooms if not live.idle), return_exceptions=True)
    for server in servers:
        server.close(code=CloseCode.SERVICE_RESTART)
    with contextlib.suppress(TimeoutError):
        async with asyncio.timeout(_DRAIN_S):
            for server in servers:
                await server.wait_closed()


def _quiet_logger() -> logging.Logger:
    """Below errors websockets logs every connection, and at debug level every frame, tokens included."""
    logger = logging.getLogger("samedeal.websockets")
    logger.setLevel(logging.ERROR)
    # Port scanners and health checks hang up before a handshake all day long.
    logger.addFilter(lambda record: record.msg != "opening handshake failed")
    return logger
