"""The client end of a WebSocket, cut down to what a load test needs.

A full client spends as much CPU on a message as the server does, and would take the core that it needs.
"""

import asyncio
import struct
from collections.abc import Callable, Mapping
from typing import Final, cast
from urllib.parse import urlsplit

from websockets.frames import Opcode
from websockets.utils import generate_key

from samedeal.errors import SameDealError

_FINAL: Final = 0x80
_MASKED: Final = 0x80
_NO_MASK: Final = bytes(4)
"""A client must mask its frames, and zeros leave them as they are."""


class Connection(asyncio.Protocol):
    """Hands each message to `receive`, and the reason to `fail` if the server ends the connection."""

    def __init__(self, receive: Callable[[bytes], None], fail: Callable[[str], None]) -> None:
        self.bytes_received = 0
        """Whole frames, with their headers."""
        self._receive = receive
        self._fail = fail
        self._closed = False
        self._unread = b""
        self._answer: asyncio.Future[bytes] = asyncio.get_running_loop().create_future()
        self._transport: asyncio.Transport

    async def open(self, url: str, headers: Mapping[str, str] | None = None) -> None:
        address = urlsplit(url)
        secure = address.scheme == "https"
        request = [
            f"GET {url.partition(address.netloc)[2]} HTTP/1.1",
            f"Host: {address.netloc}",
            "Connection: Upgrade",
            "Upgrade: websocket",
            "Sec-WebSocket-Version: 13",
            f"Sec-WebSocket-Key: {generate_key()}",
            *(f"{name}: {value}" for name, value in (headers or {}).items()),
        ]
        try:
            await asyncio.get_running_loop().create_connection(
                lambda: self,
                address.hostname or "",
                address.port or (443 if secure else 80),
                ssl=secure or None,
            )
        except OSError as error:
            raise SameDealError(f"Cannot connect to {address.netloc}: {error.strerror or error}.") from None
        self._transport.write("\r\n".join([*request, "", ""]).encode())
        status = await self._answer
        if b" 101 " not in status:
            self.close()
            raise SameDealError(f"{address.netloc} refused a connection: {status.decode('latin-1')[:80]!r}.")

    def send(self, message: bytes, opcode: int = Opcode.BINARY) -> None:
        if len(message) < 126:
            header = bytes((_FINAL | opcode, _MASKED | len(message)))
        else:
            header = struct.pack("!BBH", _FINAL | opcode, _MASKED | 126, len(message))
        if not self._transport.is_closing():
            self._transport.write(header + _NO_MASK + message)

    def close(self) -> None:
        self._closed = True
        self._transport.abort()

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)

    def connection_lost(self, exc: Exception | None) -> None:
        if not self._answer.done():
            self._answer.set_result(self._unread)
        if not self._closed:
            self._fail("The server closed a connection.")

    def data_received(self, data: bytes) -> None:
        data = self._unread + data
        if not self._answer.done():
            head, complete, rest = data.partition(b"\r\n\r\n")
            if not complete:
                self._unread = data
                return
            self._answer.set_result(head.partition(b"\r\n")[0])
            data = rest
        used = self._read_frames(data)
        self.bytes_received += used
        self._unread = data[used:]

    def _read_frames(self, data: bytes) -> int:
        at = 0
        while at + 2 <= len(data):
            start, length = at + 2, data[at + 1]
            if length >= 126:
                start += 2 if length == 126 else 8
                length = int.from_bytes(data[at + 2 : start])
            if start + length > len(data):
                break
            if data[at] == _FINAL | Opcode.BINARY:
                self._receive(data[start : start + length])
            elif data[at] == _FINAL | Opcode.PING:
                self.send(data[start : start + length], Opcode.PONG)
            at = start + length
        return at
