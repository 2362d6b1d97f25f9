"""Past a limit the answer is quick and clear, and nobody else suffers."""

import asyncio
import itertools
import socket

import pytest
from websockets.exceptions import InvalidStatus

from samedeal.transport import handshake, limits
from tests.support.server import Server
from tests.support.sockets import play_all, start_race
from tests.support.waiting import wait_until

NETWORKS = itertools.count()
FULL_COLLECTIONS = 'python_gc_collections_total{generation="2"}'


@pytest.fixture(scope="module")
async def strict(tmp_path_factory):
    server = Server(
        tmp_path_factory.mktemp("strict"),
        trusted_proxy="127.0.0.0/8",
        connections_per_address=3,
        names_per_hour=3,
        rooms_per_hour=2,
        wrong_codes_per_hour=2,
        racers_per_room=2,
        spectators_per_room=1,
        moves_per_game=3,
        events_per_room=20,
        chats_per_minute=2,
        solver_jobs_per_minute=2,
        starts_per_minute=2,
        replays_per_minute=1,
    )
    try:
        yield await server.start()
    finally:
        server.close()


@pytest.fixture
def guest(strict, wire):
    """Connects from an address that is this test's own, as the trusted proxy reports it."""
    network = next(NETWORKS)

    def connect(host=1, **hello):
        headers = {"X-Forwarded-For": f"198.18.{network}.{host}"}
        return wire(strict, options={"additional_headers": headers}, **hello)

    return connect


async def metric(server, name):
    lines = (await server.get("/metrics")).text.splitlines()
    return float(next(line for line in lines if line.startswith(f"{name} ")).split()[1])


async def test_connections_per_address(guest):
    for _ in range(3):
        await guest()
    with pytest.raises(InvalidStatus, match="429"):
        await guest()
    await guest(host=2)


async def test_names_and_rooms_per_address(guest):
    north = await guest(name="north")
    assert [(await north.ask("rename", name="n")).get("code") for _ in range(3)] == [None, None, "limit"]
    assert [(await north.ask("create"))["type"] for _ in range(3)] == ["ok", "ok", "error"]


async def test_guessing_codes_stops_working_but_members_get_back_in(guest):
    north, guesser = await guest(name="north"), await guest(name="guesser")
    code = (await north.ok("create"))["code"]
    tries = [await guesser.refusal("join", room=room) for room in ("333333", "444444", "666666", code)]
    assert tries == ["no_room", "no_room", "limit", "limit"]
    await north.ok("join", room=code)


async def test_racers_and_spectators_per_room(guest):
    north, south, east = [await guest(name=name) for name in ("north", "south", "east")]
    code = (await north.ok("create"))["code"]
    await south.ok("join", room=code)
    assert await east.refusal("join", room=code) == "full"
    await east.ok("watch", room=code)
    assert await (await guest(host=2)).refusal("watch", room=code) == "limit"


async def test_moves_chat_and_solver_work(guest):
    north = await guest(name="north")
    _, race = await north.race_alone()
    for seq in (1, 2, 3):
        await north.send("move", race=race, seq=seq, move="D")
    assert await north.refusal("move", race=race, seq=4, move="D") == "limit"
    assert [(await north.ask("chat", text="hi")).get("code") for _ in range(3)] == [None, None, "limit"]
    await north.ok("appraise", game="trigon", seed="3")
    assert await north.refusal("appraise", game="trigon", seed="4") == "limit"


async def test_starts_and_replays(guest, strict):
    north = await guest(name="north")
    assert [await north.refusal("ready") for _ in range(3)] == ["not_in_room", "not_in_room", "limit"]
    assert [(await strict.get("/api/races/any")).status for _ in range(2)] == [404, 429]


async def test_a_room_s_log_has_a_longest(guest):
    north = await guest(name="north")
    code = (await north.ok("create"))["code"]
    await north.ok("join", room=code)
    answers = [await north.ask("configure", settings={"time_limit": limit}) for limit in range(1, 12)]
    assert (answers[0]["type"], answers[-1].get("code")) == ("ok", "limit")
    rejoins = [await north.ask("join", room=code) for _ in range(15)]
    assert (rejoins[0]["type"], rejoins[-1].get("code")) == ("ok", "limit")


async def test_a_connection_that_never_says_hello_is_closed(start_node, wire):
    silent = await wire(await start_node(limits=limits.Limits(hello_seconds=1)), hello=False)
    await silent.socket.wait_closed()
    assert silent.socket.close_code == 1008


async def test_a_burst_past_the_rate_is_slowed_and_every_move_counts(start_server, player):
    server = await start_server(message_burst=20, messages_per_second=1000)
    north = await player(server, "north")
    code = await start_race(north)
    await play_all(north, ["D"] * 2500)
    standing = (await server.get(f"/api/rooms/{code}")).json()["standings"][0]
    assert (standing["moves"], await metric(server, "samedeal_moves_total")) == (2500, 2500)
    await north.resign()
    race = north.room["race"]
    await north.finished()
    assert north.room["race"]["ended"] - race["starts"] >= 2400


async def test_memory_returns_to_its_level_after_rooms_close(set_timers, start_server, wire):
    # A race whose lease runs out is loaded again, which would take memory while the test measures it.
    # An idle node collects only after two of its pauses, so those are kept short.
    set_timers(RACE_LEASE_MS=600_000, IDLE_PAUSE_MS=1000)
    server = await start_server()

    async def blocks():
        # Python keeps thousands of freed tuples for reuse, and counts them until its next full collection.
        server.collect_garbage()
        return await metric(server, "samedeal_heap_blocks")

    async def evening(rooms):
        racers = [await wire(server, name="north") for _ in range(rooms)]
        for racer in racers:
            _, race = await racer.race_alone()
            for seq in range(1, 101):
                await racer.send("move", race=race, seq=seq, move="D")
            await racer.ok("sync")
        busy = await blocks(), await metric(server, FULL_COLLECTIONS)
        for racer in racers:
            racer.socket.transport.abort()
        return busy

    level, _ = await evening(1)
    peak, collections = await evening(80)

    async def has_collected_by_itself():
        return await metric(server, FULL_COLLECTIONS) > collections

    async def is_back():
        return await blocks() < level + (peak - level) / 10

    assert peak - level > 50_000
    await wait_until(has_collected_by_itself)
    await wait_until(is_back)


async def test_a_stalled_reader_is_dropped_and_rooms_are_let_go(start_server, wire, player):
    server = await start_server(send_buffer_bytes=1000, chats_per_minute=10**6, messages_per_second=10**6)
    north = await player(server, "north")
    code = await start_race(north)
    await play_all(north, ["D"] * 4000)
    narrow = socket.create_connection(("127.0.0.1", server.port))
    narrow.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
    stalled = await wire(server, options={"sock": narrow, "ping_interval": None})
    stalled.socket.transport.pause_reading()

    async def dropped():
        await asyncio.gather(*(stalled.send("watch", room=code) for _ in range(100)), return_exceptions=True)
        await north.play("D")
        return await metric(server, "samedeal_connections") == 1

    await wait_until(dropped, seconds=60)
    await north.leave()

    async def let_go():
        return await metric(server, "samedeal_rooms") == 0

    await wait_until(let_go)


async def test_visitors_through_an_unnamed_proxy_share_a_ceiling(start_node, wire, monkeypatch):
    monkeypatch.setattr(limits, "VISITORS_PER_PROXY", 2)
    node = await start_node(limits=limits.Limits(wrong_codes_per_hour=1, names_per_hour=1))

    async def guesses(host):
        headers = {"X-Forwarded-For": f"198.18.0.{host}"} if host else {}
        socket = await wire(node, options={"additional_headers": headers})
        return await socket.refusal("watch", room="AAAAAA"), await socket.refusal("hello", recovery="wrong")

    # The first visitor's second try does not use up the second visitor's share. The last is not proxied.
    first, again, second, third, direct = [await guesses(host) for host in (1, 1, 2, 3, None)]
    assert again == third == ("limit", "limit")
    assert first == second == direct
    assert "limit" not in first


async def test_their_sockets_have_a_ceiling_too(start_node, wire, monkeypatch):
    monkeypatch.setattr(handshake, "VISITORS_PER_PROXY", 2)
    node = await start_node(limits=limits.Limits(connections_per_address=1))

    def connect(host):
        return wire(node, options={"additional_headers": {"X-Forwarded-For": f"198.18.0.{host}"}})

    await connect(1)
    await connect(2)
    with pytest.raises(InvalidStatus, match="429"):
        await connect(3)
    await wire(node)
