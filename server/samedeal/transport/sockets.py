"""An open WebSocket, on websockets' sans-I/O protocol: no task and no queue.

Frames that are short, binary and whole are read here, and messages are framed here.
websockets does the rest.
"""

import asyncio
import logging
import struct
from collections.abc import Iterable
from typing import Final, Protocol

import msgspec
from librt.strings import BytesWriter
from websockets.frames import CloseCode, Frame, Opcode
from websockets.protocol import Protocol as FrameProtocol
from websockets.protocol import Side, State

LARGEST_FRAME: Final = 65536
"""Anything larger is not even read."""
CLOSE_S: Final = 3.0

_WHOLE_BINARY: Final = 0x82
_MASKED: Final = 0x80
_SHORT: Final = 125
_SHORT_HEADERS: Final = [bytes((_WHOLE_BINARY, length)) for length in range(_SHORT + 1)]
_MAX_EXTRA_FRAMES: Final = 200
"""Caps control frames between keepalive checks, and fragments of a message, which no rate limit counts."""
_ENOUGH_TO_WRITE: Final = 4096
_PING: Final = b"\x89\x00"
_pack: Final = msgspec.msgpack.Encoder().encode

QUIET: Final = logging.getLogger("samedeal.websockets")
"""Below errors websockets logs every connection, and at debug level every frame, tokens included."""
QUIET.setLevel(logging.ERROR)


def frame(message: object) -> bytes:
    """A message as it goes on the wire. A server's frames are not masked, so one serves every reader."""
    payload = _pack(message)
    if len(payload) <= _SHORT:
        return _SHORT_HEADERS[len(payload)] + payload
    if len(payload) < 65536:
        return struct.pack("!BBH", _WHOLE_BINARY, 126, len(payload)) + payload
    return struct.pack("!BBQ", _WHOLE_BINARY, 127, len(payload)) + payload


def frames(messages: Iterable[object]) -> bytes:
    return b"".join([frame(message) for message in messages])


class Receiver(Protocol):
    def receive(self, data: bytes, /) -> None: ...
    def closed(self) -> None: ...


class Outbox:
    """Flushes the sockets that were written to, in the next turn of the event loop.

    A socket's messages then share one system call, and the calls are cheaper in a row than amid other work.
    """

    def __init__(self) -> None:
        self._sockets: list[Socket] = []

    def add(self, socket: "Socket") -> None:
        if not self._sockets:
            asyncio.get_running_loop().call_soon(self._flush)
        self._sockets.append(socket)

    def _flush(self) -> None:
        sockets, self._sockets = self._sockets, []
        for socket in sockets:
            socket.flush()


class Socket:
    """An asyncio protocol, which hands each message to its `receiver` as it arrives."""

    receiver: Receiver

    def __init__(self, transport: asyncio.Transport, outbox: Outbox, send_buffer_bytes: int) -> None:
        self.transport = transport
        self._outbox = outbox
        self._unsent = b""
        self._protocol: FrameProtocol | None = None
        self._is_open = True
        self._send_buffer_bytes = send_buffer_bytes
        self._silent_checks = 0
        self._control_frames = 0
        self._paused = False
        self._backed_up = False
        self._unfinished = b""
        """The start of an incomplete frame, or everything that has been read while paused."""
        self._fragments: list[Frame] | None = None
        self._closing: asyncio.TimerHandle | None = None
        transport.set_write_buffer_limits(min(send_buffer_bytes, 2**15))

    @property
    def protocol(self) -> FrameProtocol:
        if self._protocol is None:
            self._protocol = FrameProtocol(Side.SERVER, max_size=LARGEST_FRAME, logger=QUIET)
        return self._protocol

    def write(self, framed: bytes) -> None:
        """Never blocks. A client that stops reading is disconnected, and catches up when it reconnects."""
        if self._unsent:
            self._unsent += framed
        else:
            self._unsent = framed
            self._outbox.add(self)
        if len(self._unsent) >= _ENOUGH_TO_WRITE:
            self.flush()

    def flush(self) -> None:
        framed, self._unsent = self._unsent, b""
        if framed and self._is_open and not self.transport.is_closing():
            if self._is_stalled():
                self.transport.abort()
            else:
                self.transport.write(framed)

    def begin_close(self, code: int) -> None:
        """Sends the close frame at once, after which `write` sends nothing."""
        if self._is_open:
            self.protocol.send_close(code)
            self._send_protocol_data()

    def pause(self) -> None:
        """Delivers no more messages until `resume`."""
        if not self._paused:
            self._paused = True
            self.transport.pause_reading()

    def resume(self) -> None:
        if self._paused and not self.transport.is_closing():
            self._paused = False
            self.transport.resume_reading()
            self.data_received(b"")

    def check_alive(self) -> None:
        """Pings a peer that has been silent since the last call, and drops one that has not answered."""
        self._silent_checks += 1
        self._control_frames = 0
        if self._silent_checks == 2:
            self.write(_PING)
        elif self._is_stalled() or (self._silent_checks > 2 and not self._paused):
            self.transport.abort()

    def data_received(self, data: bytes) -> None:
        self._silent_checks = 0
        if self._unfinished:
            data, self._unfinished = self._unfinished + data, b""
        start, size = 0, len(data)
        while start < size and not self._paused:
            length = data[start + 1] - _MASKED if start + 1 < size else -1
            end = start + 6 + length
            is_simple = data[start] == _WHOLE_BINARY and 0 <= length <= _SHORT and end <= size
            if is_simple and self._is_open and self._fragments is None:
                self.receiver.receive(_unmasked(data, start + 2, length))
            else:
                end = _frame_end(data, start) if self._is_open else size
                if end > size:
                    break
                self._parse(data[start:end])
                if self._control_frames > _MAX_EXTRA_FRAMES:
                    self.transport.abort()
                    return
            start = end
        if start < size:
            self._unfinished = data[start:]

    def eof_received(self) -> None:
        """Returning None makes asyncio close the transport."""

    def pause_writing(self) -> None:
        self._backed_up = True

    def resume_writing(self) -> None:
        self._backed_up = False

    def connection_lost(self, exc: Exception | None) -> None:
        self._is_open = False
        if self._closing is not None:
            self._closing.cancel()
        self.receiver.closed()

    def _is_stalled(self) -> bool:
        return self._backed_up and self.transport.get_write_buffer_size() > self._send_buffer_bytes

    def _parse(self, data: bytes) -> None:
        self.protocol.receive_data(data)
        for event in self.protocol.events_received():
            assert isinstance(event, Frame)
            if event.opcode not in (Opcode.TEXT, Opcode.BINARY, Opcode.CONT):
                self._control_frames += 1
            elif self._is_open:
                self._assemble(event)
        self._send_protocol_data()

    def _assemble(self, fragment: Frame) -> None:
        fragments = self._fragments or []
        fragments.append(fragment)
        self._fragments = None if fragment.fin else fragments
        if len(fragments) > _MAX_EXTRA_FRAMES:
            self.protocol.fail(CloseCode.MESSAGE_TOO_BIG)
        elif fragment.fin:
            message = b"".join(each.data for each in fragments)
            try:
                if fragments[0].opcode is Opcode.TEXT:
                    message.decode()
            except UnicodeDecodeError:
                self.protocol.fail(CloseCode.INVALID_DATA)
            else:
                self.receiver.receive(message)

    def _send_protocol_data(self) -> None:
        self.flush()
        self._is_open = self.protocol.state is State.OPEN
        for data in self.protocol.data_to_send():
            if self.transport.is_closing():
                return
            if data:
                self.transport.write(data)
            else:
                self.transport.write_eof()
        if not self._is_open and self._closing is None:
            self._closing = asyncio.get_running_loop().call_later(CLOSE_S, self.transport.abort)


def _unmasked(data: bytes, mask: int, length: int) -> bytes:
    """The payload that follows the four bytes at `mask`."""
    payload = BytesWriter()
    for index in range(length):
        payload.append(data[mask + 4 + index] ^ data[mask + (index & 3)])
    return payload.getvalue()


def _frame_end(data: bytes, start: int) -> int:
    """Where the frame at `start` ends, which is past the data if some of it is yet to come."""
    if start + 2 > len(data):
        return start + 2
    length = data[start + 1] & 0x7F
    header = 2 + {126: 2, 127: 8}.get(length, 0)
    if start + header > len(data):
        return start + header
    if header > 2:
        length = int.from_bytes(data[start + 2 : start + header], "big")
    if length > LARGEST_FRAME:
        return len(data)  # websockets fails the connection on the header alone.
    return start + header + (4 if data[start + 1] & _MASKED else 0) + length
