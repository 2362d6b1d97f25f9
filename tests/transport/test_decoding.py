"""Bad input gets a typed error and changes nothing."""

import msgpack
import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from websockets.exceptions import ConnectionClosed

from samedeal.protocol import registry
from samedeal.protocol.base import Request
from samedeal.transport.decoding import decode
from samedeal.transport.limits import Limits
from tests.support.sockets import start_race

SCALARS = st.none() | st.booleans() | st.integers(-(2**63), 2**64 - 1) | st.floats() | st.text() | st.binary()
VALUES = st.recursive(
    SCALARS, lambda inner: st.lists(inner) | st.dictionaries(st.text(), inner), max_leaves=8
)
SETTINGS = st.dictionaries(st.sampled_from(["game", "seed", "undo", "grace", "watching"]), VALUES, max_size=2)
LIKELY = st.sampled_from([0, 1, 2, True, "", "D", "U", "AS:7>F", "trigon", "fast", "👏"]) | SETTINGS


def requests_like(shape):
    names = [field.name for field in msgspec.structs.fields(shape) if field.name != "id"]
    fields = st.fixed_dictionaries(dict.fromkeys(names, LIKELY | VALUES))
    return st.tuples(st.just(shape.__struct_config__.tag), fields)


REQUESTS = st.one_of(*map(requests_like, registry.REQUESTS))


@settings(derandomize=True, deadline=None, max_examples=200)
@given(st.binary() | VALUES.map(msgpack.packb))
def test_any_bytes_decode_to_a_request_or_a_typed_error(data):
    decoded = decode(data, Limits())
    assert isinstance(decoded, Request) or decoded.refusal.code in ("malformed", "limit")


async def test_fuzzed_requests_are_all_answered_and_none_is_a_fault(server, wire):
    drawn = []
    settings(derandomize=True, deadline=None, max_examples=400)(given(REQUESTS)(lambda r: drawn.append(r)))()
    north = await wire(server, name="north")
    _, race = await north.race_alone(hints=True)
    for index, (kind, fields) in enumerate(request for request in drawn if request[0] != "leave"):
        request = await north.send(
            kind, **fields | ({"race": race} if index % 2 and "race" in fields else {})
        )
        answer = await north.next("ok", "error", "ack")
        assert isinstance(answer, list) or (answer["id"] == request and answer.get("code") != "internal")


def nested(depth):
    return [nested(depth - 1)] if depth else 0


@pytest.mark.parametrize(
    ("message", "code"),
    [
        (b"", "malformed"),
        (b"\xc1", "malformed"),
        (b"\x91" * 3000, "malformed"),
        (b"\xdd\xff\xff\xff\xff", "malformed"),
        ('{"type": "ping", "id": 1}', "malformed"),
        (msgpack.packb({"type": "shuffle", "id": 1}), "malformed"),
        (msgpack.packb({"type": "move", "id": 1, "race": "r", "seq": "1", "move": "D"}), "malformed"),
        (msgpack.packb({"type": "chat", "id": 1, "text": "x" * 5000}), "limit"),
        (msgpack.packb({"type": "ping", "id": 1, "extra": nested(6)}), "limit"),
    ],
    ids=range(9),
)
async def test_a_bad_message_is_answered_and_the_game_goes_on(server, wire, message, code):
    north = await wire(server, name="north")
    _, race = await north.race_alone()
    await north.socket.send(message)
    assert (await north.next("error"))["code"] == code
    await north.send("move", race=race, seq=1, move="D")
    assert (await north.next("ack"))[1] == 1


async def test_a_message_too_large_to_read_closes_with_its_own_code(server, wire):
    north = await wire(server, name="north")
    await north.socket.send(bytes(70_000))
    with pytest.raises(ConnectionClosed) as closed:
        await north.next("error")
    assert closed.value.rcvd.code == 1009


async def test_requests_out_of_turn_are_refused(server, wire, player):
    code = await start_race(await player(server, "north"))
    stranger = await wire(server, hello=False)
    assert await stranger.refusal("watch", room=code) == "hello_first"
    await stranger.ok("hello")
    assert await stranger.refusal("join", room=code) == "name_first"
    await stranger.ok("watch", room=code)
    race = (await stranger.next("room"))["race"]["id"]
    assert await stranger.refusal("move", race=race, seq=1, move="D") == "not_in_room"
    await stranger.ok("hello", name="south")
    await stranger.ok("join", room=code)
    assert await stranger.refusal("move", race=race, seq=1, move="D") == "not_racing"
    assert await stranger.refusal("ready") == "wrong_phase"
    assert await stranger.refusal("join", room="333333") == "no_room"
    assert (await server.get(f"/api/rooms/{code}")).json()["standings"][0]["moves"] == 0
