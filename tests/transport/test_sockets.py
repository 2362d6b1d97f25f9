"""The fast path must read and write exactly what websockets would."""

import asyncio
import random
from unittest.mock import Mock

import msgpack
import pytest
from websockets.frames import Frame, Opcode
from websockets.protocol import State

from samedeal.transport.sockets import LARGEST_FRAME, Outbox, Socket, frame


@pytest.fixture
def received():
    return []


@pytest.fixture
async def socket(received):
    transport = Mock(**{"is_closing.return_value": False, "get_write_buffer_size.return_value": 0})
    opened = Socket(transport, Outbox(), send_buffer_bytes=1000)
    opened.receiver = Mock(receive=received.append)
    return opened


def masked(opcode, data, fin=True):
    return Frame(opcode, data, fin).serialize(mask=True)


@pytest.mark.parametrize("size", [0, 123, 124, 65532, 65533])
def test_a_frame_is_the_one_that_websockets_writes(size):
    assert frame(bytes(size)) == Frame(Opcode.BINARY, msgpack.packb(bytes(size))).serialize(mask=False)


@pytest.mark.parametrize("seed", range(20))
async def test_messages_arrive_whole_and_in_order_however_the_bytes_are_cut(socket, received, seed):
    chance = random.Random(seed)
    messages = [chance.randbytes(chance.choice([0, 1, 60, 125, 126, 3000])) for _ in range(30)]
    stream = b""
    for message in messages:
        if chance.random() < 0.3:
            stream += masked(Opcode.BINARY, message[:5], fin=False) + masked(Opcode.PING, b"?")
            stream += masked(Opcode.CONT, message[5:])
        else:
            stream += masked(Opcode.BINARY, message)
    while stream:
        cut = chance.choice([1, 2, 3, 7, 200, 5000])
        socket.data_received(stream[:cut])
        stream = stream[cut:]
    assert received == messages
    assert socket.protocol.state is State.OPEN


@pytest.mark.parametrize(
    ("stream", "code"),
    [
        (Frame(Opcode.BINARY, b"unmasked").serialize(mask=False), 1002),
        (masked(Opcode.BINARY, b"half", fin=False) + masked(Opcode.BINARY, b"interrupts"), 1002),
        (masked(Opcode.BINARY, bytes(LARGEST_FRAME + 1))[:20], 1009),
        (masked(Opcode.TEXT, b"\xff"), 1007),
        (masked(Opcode.BINARY, b"", fin=False) + masked(Opcode.CONT, b"", fin=False) * 200, 1009),
    ],
    ids=["unmasked", "inside a fragmented message", "too large", "not UTF-8", "endless fragments"],
)
async def test_a_broken_frame_closes_the_connection(socket, received, stream, code):
    socket.data_received(stream + masked(Opcode.BINARY, b"after"))
    assert (socket.protocol.close_sent.code, received) == (code, [])


async def test_only_a_silent_peer_is_pinged_and_only_one_that_stays_silent_is_dropped(socket):
    for _ in range(3):
        socket.data_received(masked(Opcode.PONG, b""))
        socket.check_alive()
    await asyncio.sleep(0)
    socket.transport.write.assert_not_called()
    socket.check_alive()
    await asyncio.sleep(0)
    socket.transport.write.assert_called_once_with(Frame(Opcode.PING, b"").serialize(mask=False))
    socket.transport.abort.assert_not_called()
    socket.check_alive()
    socket.transport.abort.assert_called_once()


async def test_any_number_of_messages_may_come_in_fragments(socket, received):
    socket.data_received((masked(Opcode.BINARY, b"two ", fin=False) + masked(Opcode.CONT, b"parts")) * 250)
    assert received == [b"two parts"] * 250


async def test_a_flood_of_pings_is_dropped(socket):
    socket.data_received(masked(Opcode.PING, b"?") * 10_000)
    socket.transport.abort.assert_called_once()
    assert socket.transport.write.call_count == 201


async def test_a_held_socket_delivers_nothing_until_released(socket, received):
    socket.receiver.receive = lambda message: received.append(message) or socket.pause()
    socket.data_received(masked(Opcode.BINARY, b"first") + masked(Opcode.BINARY, b"second"))
    assert received == [b"first"]
    socket.resume()
    assert received == [b"first", b"second"]


def written(socket):
    return [call.args[0] for call in socket.transport.write.call_args_list]


async def test_the_messages_of_one_turn_share_a_write(socket):
    for turn in ([b"ack", b"diff"], [b"next"]):
        for message in turn:
            socket.write(message)
        await asyncio.sleep(0)
    assert written(socket) == [b"ackdiff", b"next"]


async def test_a_large_message_goes_at_once_and_in_order(socket):
    socket.write(b"first")
    socket.write(bytes(5000))
    assert written(socket) == [b"first" + bytes(5000)]


async def test_a_close_follows_what_was_written_and_nothing_follows_it(socket):
    socket.write(b"before")
    socket.begin_close(1012)
    socket.write(b"after")
    await asyncio.sleep(0)
    assert written(socket) == [b"before", b"\x88\x02\x03\xf4"]


async def test_a_stalled_reader_is_dropped_at_its_buffer(socket):
    socket.pause_writing()
    for buffered, aborts in [(1000, 0), (1001, 1)]:
        socket.transport.get_write_buffer_size.return_value = buffered
        socket.write(b"more")
        await asyncio.sleep(0)
        assert (socket.transport.write.call_count, socket.transport.abort.call_count) == (1, aborts)
