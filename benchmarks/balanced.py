"""Several nodes on one Redis, behind a real nginx with deploy/balancer.conf. nginx's CPU is not counted."""

import contextlib
import tempfile
from pathlib import Path

from samedeal.bench.hosting import RAISED_LIMITS
from samedeal.bench.load import measure
from samedeal.bench.meters import ProcessMeter
from samedeal.bench.rooms import Rooms
from tests.support.nginx import balancing
from tests.support.redis import DURABLE, RedisServer
from tests.support.server import Server


async def on_own_nodes(workload, count, report):
    report("Starting the nodes")
    async with contextlib.AsyncExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="samedeal-bench-")))
        redis = stack.enter_context(RedisServer(folder / "redis", *DURABLE))
        limits = {limit.lower(): 1_000_000 for limit in RAISED_LIMITS}
        nodes = [Server(folder, redis=redis.url, **limits) for _ in range(count)]
        for node in nodes:
            stack.callback(node.close)
            await node.start()
        balancer = await stack.enter_async_context(balancing(nodes, folder))
        meter = ProcessMeter(redis.process.pid, *(node.pid for node in nodes))
        return await measure(Rooms, balancer.url, meter, workload, report)
