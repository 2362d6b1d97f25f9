"""Nodes behind a round-robin balancer, their store, and the things that can go wrong with them."""

import asyncio
import contextlib
import time

import redis

from samedeal.storage.database import UNAVAILABLE
from samedeal.storage.folder import DataFolder
from samedeal.storage.private import socket_url
from samedeal.storage.remote import connect
from tests.faults.folder import SavedFile, full_disk, private_redis_of
from tests.faults.network import Split, network
from tests.support.moved_clock import MovedClock
from tests.support.proxy import Proxy
from tests.support.redis_groups import ClusterGroup, SentinelGroup, SentinelPair, SingleServer
from tests.support.server import Server
from tests.support.waiting import wait_until

GROUPS = {
    "standalone": SingleServer,
    "sentinel": SentinelPair,
    "sentinel-two": SentinelGroup,
    "cluster": ClusterGroup,
}
SETUPS = ["memory", "private", *GROUPS]


@contextlib.asynccontextmanager
async def staged(setup, folder, random, *, longest, env):
    async with contextlib.AsyncExitStack() as stack:
        if setup in GROUPS:
            links = stack.enter_context(network())
            group = stack.enter_context(GROUPS[setup](folder, links.front))
            # The default waits for one replica, which is enough for every fault only where there is no other.
            count, settings = 3, {"redis": group.url}
        else:
            count, settings = 1, {}
            env = env | ({"PATH": ""} if setup == "memory" else {})
        nodes, clocks, store_clock = [], [], None
        if setup == "standalone":  # Sentinel and Cluster time their own failovers by the wall clock.
            [store], store_clock = group.servers, MovedClock(folder)
            store.env = store_clock.env
            store.kill()
            store.start()
        for number in range(count):
            (home := folder / f"node{number}").mkdir()
            clocks.append(clock := MovedClock(home))
            nodes.append(Server(home, env=env | clock.env, allow_data_loss=None, **settings))
            stack.callback(nodes[-1].close)
        await asyncio.gather(*(node.start() for node in nodes))
        balancer = await stack.enter_async_context(Proxy(*(node.port for node in nodes)))
        common = nodes, clocks, store_clock if setup in GROUPS else clocks[0], balancer, random, longest
        if setup in GROUPS:
            stage = GivenRedisStage(group, links, *common)
        else:
            stage = (MemoryStage if setup == "memory" else PrivateRedisStage)(*common)
        async with stage.reading() as stage.database:
            yield stage


class Stage:
    """The faults of every set-up. Each strikes, lasts for up to `longest` seconds, and is put right."""

    def __init__(self, nodes, clocks, store_clock, balancer, random, longest):
        self.nodes = nodes
        self.balancer = balancer
        self._clocks = clocks
        self._store_clock = store_clock
        self._random = random
        self._longest = longest
        self.faults = [self.kill_node, self.drain_node, self.pause_node, self.cut_client_links]
        if store_clock:
            self.faults += [self.step_clock_back, self.boot_in_the_past, self.jump_clock_ahead]

    async def kill_node(self):
        node = self._random.choice(self.nodes)
        await node.kill()
        await node.start()

    async def drain_node(self):
        node = self._random.choice(self.nodes)
        assert await node.stop() == 0, node.log
        await node.start()

    async def pause_node(self):
        node = self._random.choice(self.nodes)
        node.pause()
        # Long enough, at times, for clients to give the node up and for it to wake with their stale moves.
        await self._linger(3)
        node.resume()

    async def cut_client_links(self):
        """Loses either moves on their way up, or acks on their way down."""
        direction = self._random.choice([self.balancer.up, self.balancer.down])
        direction.hold()
        await asyncio.sleep(0.2)
        self.balancer.cut()
        direction.release()

    async def step_clock_back(self):
        with self._wrong_clock(-self._random.choice([30, 3600, 400 * 86_400])):
            await self._linger(2)

    async def jump_clock_ahead(self):
        with self._wrong_clock(self._random.choice([30, 3600, 400 * 86_400])):
            await self._linger(2)

    async def boot_in_the_past(self):
        """As a computer with no clock battery does, until it hears the time."""
        await asyncio.gather(*(node.kill() for node in self.nodes))
        with self._wrong_clock(-self._random.choice([3600, 400 * 86_400])):
            await asyncio.gather(*(node.start() for node in self.nodes))
            await self._linger(2)

    async def settle(self):
        """Waits until the store can take another fault."""

    def primaries(self):
        return []

    @contextlib.contextmanager
    def _wrong_clock(self, seconds):
        self._store_clock.move_to(time.time_ns() // 1_000_000 + seconds * 1000)
        yield
        self._store_clock.move_to(time.time_ns() // 1_000_000)

    async def _linger(self, scale=1):
        await asyncio.sleep(self._random.uniform(0.1, 1) * scale * self._longest)


class FolderStage(Stage):
    """One node, which keeps its data in its data directory."""

    def __init__(self, *common):
        super().__init__(*common)
        [self._node] = self.nodes
        self.faults += [self.fill_disk, self.kill_on_full_disk]

    async def fill_disk(self):
        with self._full_disk():
            await self._linger()

    async def kill_on_full_disk(self):
        """Whatever the node could not save dies with it."""
        with self._full_disk():
            await asyncio.sleep(0.5)
            await self._linger(0.25)
            await self._node.kill()
        await self._node.start()

    def _full_disk(self):
        """The disk refuses either every write, or one part-way through."""
        return full_disk(self._node, room=self._random.choice([None, self._random.randrange(2000)]))


class MemoryStage(FolderStage):
    """A machine with no Redis. The checks read the saved file, and not the node's memory."""

    def reading(self):
        return contextlib.nullcontext(SavedFile(self._node.data_dir))


class PrivateRedisStage(FolderStage):
    """A node that runs its own Redis, and starts it again by itself."""

    def __init__(self, *common):
        super().__init__(*common)
        self.faults += [self.restart_redis, self.pause_redis, self.kill_redis_and_nodes]

    @contextlib.asynccontextmanager
    async def reading(self):
        url = socket_url(DataFolder(self._node.data_dir))
        async with contextlib.aclosing(await connect(url)) as database:
            yield database

    async def restart_redis(self):
        (await private_redis_of(self._node)).kill()

    async def pause_redis(self):
        (process := await private_redis_of(self._node)).suspend()
        await self._linger()
        process.resume()

    async def kill_redis_and_nodes(self):
        await self.restart_redis()
        await self._node.restart()

    async def settle(self):
        async def ready():
            with contextlib.suppress(*UNAVAILABLE):
                await self.database.check()
                return True

        await wait_until(ready, seconds=60, what="the private Redis to be back")


class GivenRedisStage(Stage):
    """Three nodes that share a Redis, over a network that can split."""

    def __init__(self, group, links, *common):
        super().__init__(*common)
        self.group = group
        self._links = links
        self.faults += [
            self.restart_redis,
            self.pause_redis,
            self.fill_redis,
            self.flush_scripts,
            self.drop_pubsub,
            self.drop_redis_links,
            self.kill_redis_and_nodes,
            self.cut_off_node,
            self.deafen_node,
            self.mute_node,
            self.move_clock,
        ]
        if group.replicas_each:
            self.faults += [self.fail_over, self.cut_off_primary, self.split_in_two, self.half_cut_primary]
        if isinstance(group, ClusterGroup):
            self.faults.append(self.move_slots)

    @contextlib.asynccontextmanager
    async def reading(self):
        async with contextlib.aclosing(await connect(self.group.url)) as database:
            yield database

    def primaries(self):
        return self.group.primaries()

    async def restart_redis(self):
        primary = self._primary()
        primary.kill()
        await self._linger(0.25)
        await asyncio.to_thread(primary.start)

    async def pause_redis(self):
        """With replicas, a long pause brings a failover, and the old primary wakes up unaware of it."""
        primary = self._primary()
        primary.pause()
        await self._linger()
        primary.resume()

    async def fill_redis(self):
        primary = self._primary()
        primary.client.config_set("maxmemory", 1)
        await self._linger(0.5)
        primary.client.config_set("maxmemory", 0)

    async def flush_scripts(self):
        self._on_every_redis("SCRIPT", "FLUSH")

    async def drop_pubsub(self):
        self._on_every_redis("CLIENT", "KILL", "TYPE", "pubsub")

    async def drop_redis_links(self):
        self._on_every_redis("CLIENT", "KILL", "TYPE", "normal")

    async def kill_redis_and_nodes(self):
        """Whatever the nodes took in while Redis was down dies with them."""
        primary = self._primary()
        primary.kill()
        await asyncio.sleep(0.5)
        await asyncio.gather(*(node.kill() for node in self.nodes))
        await asyncio.to_thread(primary.start)
        await self.settle()
        await asyncio.gather(*(node.start() for node in self.nodes))

    async def fail_over(self):
        await asyncio.to_thread(self.group.fail_over, self._primary())

    async def cut_off_node(self):
        await self._split(Split([self._node_pid()]), 3.5)

    async def deafen_node(self):
        """Its writes are made, and it is not told so."""
        await self._split(Split([self._node_pid()], heard=True), 1.5)

    async def mute_node(self):
        """Its writes may arrive long after it has given them up."""
        await self._split(Split([self._node_pid()], hearing=True), 1.5)

    async def cut_off_primary(self):
        """Every node reaches both the primary and those who replace it."""
        await self._split(Split([self._primary().process.pid], spared=[node.pid for node in self.nodes]), 2)

    async def split_in_two(self):
        """One node has only the primary, and so never hears that it has been replaced."""
        await self._split(Split([self._primary().process.pid, self._node_pid()]), 2)

    async def half_cut_primary(self):
        heard, spared = self._random.choice([True, False]), [node.pid for node in self.nodes]
        await self._split(Split([self._primary().process.pid], heard, not heard, spared), 2)

    async def move_clock(self):
        """Alone of the faults, this is not put right."""
        seconds = self._random.choice([-1, 1]) * self._random.choice([30, 3600, 400 * 86_400])
        self._random.choice(self._clocks).move_to(int(time.time() + seconds) * 1000)

    async def move_slots(self):
        """The slots of the results, the due jobs, and some rooms and tournaments that are under way."""
        jobs = self.group.owner("samedeal:jobs").client.zrange("samedeal:jobs", 0, -1)
        subjects = [job.decode().split(" ") for job in jobs]
        rooms = [subject.partition("/")[0] for kind, subject in subjects if kind == "race"]
        tournaments = [f"samedeal:tournament:{subject}" for kind, subject in subjects if kind == "tournament"]
        keys = ["ledger", "samedeal:jobs", *rooms[-6:], *tournaments[-2:]]
        await asyncio.to_thread(self.group.move_slots, keys, self._random.uniform(0.1, 0.5) * self._longest)

    async def settle(self):
        await asyncio.to_thread(self.group.settle)

    async def _split(self, split, scale):
        await asyncio.to_thread(self._links.split, split)
        await self._linger(scale)
        await asyncio.to_thread(self._links.heal, reset=self._random.random() < 0.5)

    def _node_pid(self):
        return self._random.choice(self.nodes).pid

    def _primary(self):
        primaries = self.group.primaries()
        return primaries[int(self._random.random() * len(primaries))]

    def _on_every_redis(self, *command):
        for server in self.group.servers:
            # Sentinel drops a server's clients when it changes its role.
            with contextlib.suppress(redis.ConnectionError):
                server.client.execute_command(*command)
