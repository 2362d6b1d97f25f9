"""Three nodes behind a round-robin balancer, their Redis, and the things that can go wrong with them."""

import asyncio
import contextlib

import redis

from tests.support.proxy import Proxy
from tests.support.redis_groups import ClusterGroup, SentinelGroup, SingleServer
from tests.support.server import Server

SETUPS = {"standalone": SingleServer, "sentinel": SentinelGroup, "cluster": ClusterGroup}


@contextlib.asynccontextmanager
async def staged(setup, folder, random, *, longest, env):
    async with contextlib.AsyncExitStack() as stack:
        group = stack.enter_context(SETUPS[setup](folder))
        nodes = []
        for number in range(3):
            (home := folder / f"node{number}").mkdir()
            nodes.append(Server(home, env=env, redis=group.url, replicas=group.replicas_each))
            stack.callback(nodes[-1].close)
        await asyncio.gather(*(node.start() for node in nodes))
        balancer = await stack.enter_async_context(Proxy(*(node.port for node in nodes)))
        yield Stage(group, nodes, balancer, random, longest)


class Stage:
    """Each fault strikes, lasts for up to `longest` seconds, and is put right before it returns."""

    def __init__(self, group, nodes, balancer, random, longest):
        self.group = group
        self.nodes = nodes
        self.balancer = balancer
        self._random = random
        self._longest = longest
        self.faults = [
            self.kill_node,
            self.drain_node,
            self.pause_node,
            self.restart_redis,
            self.pause_redis,
            self.fill_redis,
            self.flush_scripts,
            self.drop_pubsub,
            self.drop_redis_links,
            self.cut_client_links,
            self.kill_redis_and_nodes,
            *([self.fail_over] if group.replicas_each else []),
        ]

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

    async def cut_client_links(self):
        """Loses either moves on their way up, or acks on their way down."""
        direction = self._random.choice([self.balancer.up, self.balancer.down])
        direction.hold()
        await asyncio.sleep(0.2)
        self.balancer.cut()
        direction.release()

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

    async def settle(self):
        await asyncio.to_thread(self.group.settle)

    def _primary(self):
        primaries = self.group.primaries()
        return primaries[int(self._random.random() * len(primaries))]

    async def _linger(self, scale=1):
        await asyncio.sleep(self._random.uniform(0.1, 1) * scale * self._longest)

    def _on_every_redis(self, *command):
        for server in self.group.servers:
            # Sentinel drops a server's clients when it changes its role.
            with contextlib.suppress(redis.ConnectionError):
                server.client.execute_command(*command)
