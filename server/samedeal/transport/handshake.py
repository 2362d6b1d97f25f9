"""Turns an HTTP request that uvicorn hands over into a game socket, or refuses it."""

import asyncio
import http
from collections.abc import Callable

from starlette.datastructures import Headers
from websockets import datastructures, http11
from websockets.server import ServerProtocol
from websockets.typing import Subprotocol

from samedeal.errors import Refused
from samedeal.protocol import errors
from samedeal.protocol.base import SUBPROTOCOL
from samedeal.protocol.passphrase import PassphraseNeeded
from samedeal.storage.database import UNAVAILABLE
from samedeal.transport.context import Context
from samedeal.transport.limits import VISITORS_PER_PROXY
from samedeal.transport.passes import Pass
from samedeal.transport.peers import UnverifiedAddress
from samedeal.transport.responses import refusal_of
from samedeal.transport.sockets import QUIET, Socket


class Handshake(asyncio.Protocol):
    """Answers a WebSocket upgrade request. It parses the headers, since websockets rejects long cookies."""

    def __init__(
        self, context: Context, opened: Callable[[Socket, str, Pass | None], None], **uvicorn_state: object
    ) -> None:
        self._context = context
        self._opened = opened

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        self._transport = transport

    def data_received(self, data: bytes) -> None:
        # uvicorn makes us the transport's protocol once this returns, so we hand over only after that.
        self._transport.pause_reading()
        self._context.node.background.start(self._answer(data))

    async def _answer(self, head: bytes) -> None:
        context, transport = self._context, self._transport
        first_line, *lines = head.decode("latin-1").strip().split("\r\n")
        method, target, _ = first_line.split(" ")
        fields = [(name, value.strip()) for name, _, value in (line.partition(":") for line in lines)]
        headers = Headers(raw=[(name.encode(), value.encode("latin-1")) for name, value in fields])
        peer = (transport.get_extra_info("peername") or ("",))[0]
        address = context.options.peers.address(peer, headers)
        protocol = ServerProtocol(subprotocols=[Subprotocol(SUBPROTOCOL)], logger=QUIET)
        try:
            granted = await self._admit(address, headers)
            self._check(target, peer, address, headers)
            # No extension is offered. Deflate would triple a connection's memory, for frames of ten bytes.
            ours = [
                field for field in fields if field[0].startswith(("connection", "upgrade", "sec-websocket"))
            ]
            response = protocol.accept(http11.Request(target, datastructures.Headers(ours), method))
        except Refused as refused:
            status, body = refusal_of(refused)
            response = protocol.reject(status, body.decode())
        if transport.is_closing():
            return
        transport.write(response.serialize())
        if response.status_code != http.HTTPStatus.SWITCHING_PROTOCOLS:
            transport.close()
            return
        socket = Socket(transport, context.outbox, context.limits.send_buffer_bytes)
        self._opened(socket, address, granted)
        transport.set_protocol(socket)  # type: ignore[arg-type]  # A compiled class has no Python base.
        transport.resume_reading()

    async def _admit(self, address: str, headers: Headers) -> Pass | None:
        if self._context.pass_check is None:
            return None
        try:
            granted = await self._context.pass_check.admit(address, headers)
        except UNAVAILABLE:
            raise Refused(errors.OutOfReach()) from None
        if granted is None:
            raise Refused(PassphraseNeeded())
        return granted

    def _check(self, target: str, peer: str, address: str, headers: Headers) -> None:
        context = self._context
        if target.partition("?")[0] != "/ws":
            raise Refused(errors.NoSuchRoute())
        if context.draining or context.node.heartbeat.cut_off:
            raise Refused(errors.NotReady())
        if not context.options.peers.allows_origin(peer, headers):
            raise Refused(errors.ForeignPage())
        most = context.limits.connections_per_address
        if context.connections[address] >= most or (
            isinstance(address, UnverifiedAddress) and len(context.sessions) >= most * VISITORS_PER_PROXY
        ):
            raise Refused(errors.TooManyConnections())
