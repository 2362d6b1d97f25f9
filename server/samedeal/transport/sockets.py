"""The one low-level fast path: small WebSocket frames in and out, past websockets' queues and tasks.

websockets still does the handshake, closing, and every frame that is not short, binary and whole.
"""

import struct
from collections.abc import Callable, Iterable
from typing import Any, Final

import msgpack
from websockets.asyncio.server import ServerConnection
from websockets.frames import DATA_OPCODES, Frame, apply_mask  # type: ignore[attr-defined]
from websockets.protocol import OPEN, Event

LARGEST_FRAME: Final = 65536
"""Anything larger is not even read."""

_WHOLE_BINARY: Final = 0x82
_MASKED: Final = 0x80
_SHORT: Final = 125
_SHORT_HEADERS: Final = [bytes((_WHOLE_BINARY, length)) for length in range(_SHORT + 1)]
_MOST_EMPTY_FRAMES: Final = 200
_PING: Final = b"\x89\x00"
_pack: Final = msgpack.Packer().pack


def frame(message: Any) -> bytes:
    """A message as it goes on the wire. A server's frames are not masked, so one serves every reader."""
    payload: bytes = _pack(message)
    if len(payload) <= _SHORT:
        return _SHORT_HEADERS[len(payload)] + payload
    if len(payload) < 65536:
        return struct.pack("!BBH", _WHOLE_BINARY, 126, len(payload)) + payload
    return struct.pack("!BBQ", _WHOLE_BINARY, 127, len(payload)) + payload


def frames(messages: Iterable[Any]) -> bytes:
    return b"".join(map(frame, messages))


class Socket(ServerConnection):
    """Hands each message to `receive` as it arrives."""

    receive: Callable[[bytes], None] | None = None
    send_buffer_bytes = 0
    _silent_rounds = 0
    _empty_frames = 0
    """Since the last pulse: pings and fragments, which no message limit sees."""
    _held = False
    _unfinished = b""
    """The start of a frame whose end has not arrived, or all that has been read while held."""
    _fragments: bytearray | None = None

    def write(self, framed: bytes) -> None:
        """Never waits: a reader that stalls is dropped, and resumes from where it got to."""
        transport = self.transport
        if self.protocol.state is not OPEN or transport.is_closing():
            return
        if self.paused and transport.get_write_buffer_size() > self.send_buffer_bytes:
            transport.abort()
        else:
            transport.write(framed)

    def begin_close(self, code: int) -> None:
        """Sends the close frame at once, after which `write` sends nothing."""
        if self.protocol.state is OPEN and not self.transport.is_closing():
            self.protocol.send_close(code)
            self.send_data()
            self.loop.call_later(self.close_timeout or 0, self.transport.abort)

    def hold(self) -> None:
        """Delivers no more messages until `release`."""
        if not self._held:
            self._held = True
            self.transport.pause_reading()

    def release(self) -> None:
        if self._held and not self.transport.is_closing():
            self._held = False
            self.transport.resume_reading()
            self.data_received(b"")

    def check_pulse(self) -> None:
        """Pings a peer that has been silent since the last call, and drops one that has not answered."""
        self._silent_rounds += 1
        self._empty_frames = 0
        stalled = self.paused and self.transport.get_write_buffer_size() > self.send_buffer_bytes
        if self._silent_rounds == 2:
            self.write(_PING)
        elif stalled or (self._silent_rounds > 2 and not self._held):
            self.transport.abort()

    def data_received(self, data: bytes) -> None:
        protocol, receive = self.protocol, self.receive
        self._silent_rounds = 0
        if receive is None:
            super().data_received(data)
            return
        if self._unfinished:
            data, self._unfinished = self._unfinished + data, b""
        start, size = 0, len(data)
        while start < size and not self._held:
            length = data[start + 1] - _MASKED if start + 1 < size else -1
            end = start + 6 + length
            is_simple = data[start] == _WHOLE_BINARY and 0 <= length <= _SHORT and end <= size
            if is_simple and self._fragments is None and protocol.state is OPEN:
                receive(apply_mask(data[start + 6 : end], data[start + 2 : start + 6]))
            else:
                end = _frame_end(data, start) if protocol.state is OPEN else size
                if end > size:
                    break
                super().data_received(data[start:end])
                if self._empty_frames > _MOST_EMPTY_FRAMES:
                    self.transport.abort()
                    return
            start = end
        if start < size:
            self._unfinished = data[start:]

    def process_event(self, event: Event) -> None:
        if isinstance(event, Frame) and not (event.fin and event.opcode in DATA_OPCODES):
            self._empty_frames += 1
        if not isinstance(event, Frame) or event.opcode not in DATA_OPCODES:
            super().process_event(event)
            return
        message = self._fragments or bytearray()
        message += event.data
        self._fragments = None if event.fin else message
        if event.fin and self.receive is not None:
            self.receive(bytes(message))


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
