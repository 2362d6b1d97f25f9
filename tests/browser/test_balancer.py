"""Three nodes behind a real nginx, with deploy/balancer.conf."""

import contextlib

import pytest

from samedeal.bench.load import Workload
from samedeal.bench.players import Tally
from samedeal.bench.rooms import Rooms
from samedeal.client.connection import Connection
from samedeal.protocol.base import bucket_of
from samedeal.storage.remote import connect
from tests.browser.rooms import host, join, member
from tests.support.nginx import balancing
from tests.support.nodes import running_node
from tests.support.sockets import start_race
from tests.support.waiting import wait_until


@pytest.fixture
async def nodes(redis_url):
    """Each node, with a way to stop it."""
    async with contextlib.AsyncExitStack() as stack:
        database, nodes = await connect(redis_url), []
        stack.push_async_callback(database.aclose)
        for _ in range(3):
            life = await stack.enter_async_context(contextlib.AsyncExitStack())
            nodes.append((await life.enter_async_context(running_node(database)), life.aclose))
        await wait_until(lambda: not any(node.context.node.heartbeat.alone for node, _ in nodes))
        yield nodes


@pytest.fixture
async def balancer(nodes, tmp_path):
    async with balancing([node for node, _ in nodes], tmp_path) as balancer:
        yield balancer


async def gathered(nodes, *counts):
    """Waits until the nodes have these numbers of sockets, in any order."""
    await wait_until(
        lambda: sorted(len(node.context.sessions) for node, _ in nodes) == sorted(counts),
        seconds=10,
        what=f"the nodes to have {counts} sockets",
    )


async def test_browsers_and_programs_meet_on_one_node(nodes, balancer, open_page, player):
    north, east = await open_page(balancer.url), await open_page()
    south, watcher = await player(balancer, "south"), await player(balancer)
    sockets = []
    north.on("websocket", lambda opened: sockets.append(opened.url))
    code = await host(north)
    await join(east, balancer.url, code, "east")
    await south.join(f"{balancer.url}/r/{code.lower()}")
    await watcher.watch(code)

    await member(north, "south").wait_for()
    await gathered(nodes, 4, 0, 0)
    assert sockets[-1].endswith(f"/ws?bucket={bucket_of(code)}")


async def test_a_room_leaves_a_stopped_node_together(nodes, balancer, player):
    racers = [await player(balancer, name) for name in ("north", "east", "south", "west")]
    await start_race(*racers)
    await gathered(nodes, 4, 0, 0)

    await next(stop for node, stop in nodes if node.context.sessions)()
    for racer in racers:
        await racer.play("D")
    await gathered(nodes, 4, 0, 0)


async def test_clients_that_name_no_bucket_race_across_nodes(nodes, balancer, player, monkeypatch):
    monkeypatch.setattr(Connection, "_address", lambda self, failures: self._url)
    racers = [await player(balancer, name) for name in ("north", "east", "south")]
    await gathered(nodes, 1, 1, 1)
    await start_race(*racers)
    await racers[0].play("D")
    await racers[2].until(lambda: any(racer["moves"] for racer in racers[2].room["race"]["racers"]))


async def test_the_load_generator_keeps_its_rooms_together(nodes, balancer):
    tally = Tally()
    await Rooms(balancer.url, tally).open_room(1, ["D"], Workload(racers=3, spectators=2))
    await gathered(nodes, 5, 0, 0)
    for connection in tally.connections:
        connection.close()
