"""Connects to a Redis by URL: a single server, the primary that Sentinel names, or a cluster."""

import asyncio
import itertools
import logging
from collections import Counter
from time import monotonic
from typing import Any, Final

import structlog
from redis import exceptions
from redis.asyncio import BlockingConnectionPool, Redis, RedisCluster, Sentinel
from redis.asyncio.cluster import ClusterNode
from redis.asyncio.connection import AbstractConnection, Connection, SSLConnection, UnixDomainSocketConnection
from redis.asyncio.retry import Retry
from redis.asyncio.sentinel import MasterNotFoundError, SentinelConnectionPool
from redis.backoff import NoBackoff

from samedeal.errors import SameDealError
from samedeal.storage.database import (
    CONNECTIONS,
    OLDEST_REDIS,
    TIMEOUT_S,
    Database,
    Key,
    Primary,
    ask,
    probe_beside,
)
from samedeal.storage.private import PrivateDatabase
from samedeal.storage.requirements import missing_right
from samedeal.storage.urls import RedisUrl, read_url

_SENTINEL_TIMEOUT_S: Final = 1.0
"""Short enough that a silent sentinel leaves time to ask the next."""
_RECHECK_REPLICAS_S: Final = 1.0

log = structlog.get_logger()

# redis-py logs every failed look at a cluster. Our callers report an outage once.
logging.getLogger("redis").addHandler(logging.NullHandler())


async def connect(url: str, *, replicas: int | None = None) -> Database:
    """Connects to a Redis and checks its version and settings. Any failure is a `SameDealError`."""
    address = read_url(url)
    database: Database | None = None
    try:
        if address.kind == "sentinel":
            database = _SentinelDatabase(address, url, replicas)
        else:
            database = await _first_to_answer(address, url, replicas)
        info = await database.redis.info()
        _check_info(info, address)
        if info.get("cluster_enabled"):
            await database.aclose()
            database = _ClusterDatabase(address, url, replicas)
            await database.now()
        elif address.kind == "cluster":
            raise SameDealError(f"The Redis at {address.place} is not a cluster. Use redis:// for it.")
    except BaseException as error:
        if database:
            await database.aclose()
        if isinstance(error, exceptions.RedisError | exceptions.RedisClusterException):
            raise _explained(error, address) from error
        raise
    return database


async def _first_to_answer(address: RedisUrl, url: str, replicas: int | None) -> Database:
    if address.socket:
        places: list[dict[str, Any]] = [
            {"connection_class": UnixDomainSocketConnection, "path": address.socket}
        ]
    else:
        kind = Connection if address.tls is None else SSLConnection
        places = [{"connection_class": kind, "host": host, "port": port} for host, port in address.hosts]
    opened = PrivateDatabase if address.kind == "private" else Database
    while True:
        pool = BlockingConnectionPool(
            CONNECTIONS, TIMEOUT_S, db=address.db, **places.pop(0), **_options(address)
        )
        database = opened(Redis.from_pool(pool), f"Redis at {address.place}", url=url, replicas=replicas)
        if not places:
            return database
        try:
            await database.redis.ping()
        except (exceptions.ConnectionError, exceptions.TimeoutError):
            await database.aclose()
        else:
            return database


def _options(address: RedisUrl) -> dict[str, Any]:
    return {
        "username": address.username,
        "password": address.password,
        # RESP2 replies have the same shapes from Redis, Valkey and fakeredis.
        "protocol": 2,
        "socket_timeout": TIMEOUT_S,
        "socket_connect_timeout": TIMEOUT_S,
        # Only the caller knows whether a command whose reply was lost may be sent again.
        "retry": Retry(NoBackoff(), 0),
        **(address.tls or {}),
    }


def _check_info(info: dict[str, Any], address: RedisUrl) -> None:
    version = str(info.get("redis_version", OLDEST_REDIS))
    if int(version.partition(".")[0]) < OLDEST_REDIS:
        problem = f"is version {version}, and Same Deal needs {OLDEST_REDIS}.0 or later"
    elif "sentinel_masters" in info:
        problem = "is a sentinel. Use redis+sentinel://HOST:PORT/NAME for it"
    elif info.get("maxmemory") and info.get("maxmemory_policy", "noeviction") != "noeviction":
        problem = (
            "deletes keys when it is full, which would lose moves. Set its maxmemory-policy to noeviction"
        )
    else:
        return
    raise SameDealError(f"The Redis at {address.place} {problem}.")


def _explained(error: Exception, address: RedisUrl) -> SameDealError:
    if advice := missing_right(error):
        return SameDealError(advice)
    if isinstance(error, MasterNotFoundError) and "AuthenticationError" in str(error):
        return SameDealError(
            f"The sentinels at {address.place} need the right ?sentinel_password= in the URL."
        )
    if isinstance(error, exceptions.AuthenticationError):
        problem = "refused the password" if address.password else "needs a password: redis://:PASSWORD@HOST"
        return SameDealError(f"The Redis at {address.place} {problem}.")
    if isinstance(error, MasterNotFoundError):
        return SameDealError(
            f"No sentinel at {address.place} names a working primary for {address.service!r}."
        )
    verb = "use" if isinstance(error, exceptions.ResponseError) else "reach"
    return SameDealError(f"Cannot {verb} the Redis at {address.place}: {' '.join(str(error).split())}")


class _WaitingSentinelPool(SentinelConnectionPool, BlockingConnectionPool):  # type: ignore[misc]
    """Makes callers wait for a connection, where redis-py's Sentinel pool raises."""


class _SentinelDatabase(Database):
    """Follows the primary that the sentinels name."""

    fails_over = True

    def __init__(self, address: RedisUrl, url: str, replicas: int | None) -> None:
        options = {**_options(address), "ssl": address.tls is not None}
        self._sentinel = Sentinel(
            address.hosts,
            sentinel_kwargs={
                **options,
                "username": None,
                "password": address.sentinel_password,
                "socket_timeout": _SENTINEL_TIMEOUT_S,
                "socket_connect_timeout": _SENTINEL_TIMEOUT_S,
            },
        )
        self._pool: Any = _WaitingSentinelPool(  # type: ignore[no-untyped-call]
            address.service,
            self._sentinel,
            db=address.db,
            max_connections=CONNECTIONS,
            timeout=TIMEOUT_S,
            **options,
        )
        self._ask_again_at = 0.0
        self._service = address.service
        self._needed = 0
        self._has_failed = True
        """Whether a call has failed since the sentinels were last asked for the replicas."""
        self._recheck_replicas_at = 0.0
        description = f"Redis primary {address.service!r} of the sentinels at {address.place}"
        super().__init__(Redis.from_pool(self._pool), description, url=url, replicas=replicas)

    async def locate(self, key: Key) -> Primary:
        # A deposed primary goes on taking writes for some seconds, so ask even when all seems well.
        now = asyncio.get_running_loop().time()
        if now >= self._ask_again_at:
            self._ask_again_at = now + 1
            try:
                await self._pool.get_master_address()
            except MasterNotFoundError:
                if self._pool.master_address is None:
                    raise
        primary: Primary = self._pool.master_address
        return primary

    def invalidate(self) -> None:
        self._ask_again_at = 0.0
        self._has_failed = True

    async def aclose(self) -> None:
        await super().aclose()
        for sentinel in self._sentinel.sentinels:
            await sentinel.aclose()

    async def _count_replicas(self, primary: Primary, connection: AbstractConnection) -> int:
        is_due = monotonic() >= self._recheck_replicas_at
        if is_due or not self._needed:
            connected = (await ask(connection, "INFO", "replication")).count(b",state=")
            self._needed = max(self._needed, connected)
            # A silent sentinel costs a second, so they are not asked while the replicas are confirming.
            if is_due and (self._has_failed or not self._needed):
                # The count never returns to zero, as a sentinel that is reset forgets replicas for a while.
                self._needed = max(connected, await self._ask_for_replicas(), min(self._needed, 1))
                self._has_failed = False
            if is_due:
                self._recheck_replicas_at = monotonic() + _RECHECK_REPLICAS_S
        return self._needed

    async def _ask_for_replicas(self) -> int:
        """Only the sentinels know of a replica that is down, or that is cut off from the primary."""
        first: Any = self._sentinel.sentinels[0]  # redis-py keeps one that answers first.
        primary = await first.sentinel_master(self._service)
        if (known := int(primary["num-slaves"])) <= 1:
            return known
        asking = (sentinel.sentinel_slaves(self._service) for sentinel in self._sentinel.sentinels)
        views = [
            view for view in await asyncio.gather(*asking, return_exceptions=True) if isinstance(view, list)
        ]
        votes = Counter(replica["name"] for view in views for replica in view if replica["is_sdown"])
        down = sum(2 * count > primary["num-other-sentinels"] + 1 for count in votes.values())
        return max(known - down, 1)


class _WaitingCluster(RedisCluster):
    """Makes callers wait for a connection, where redis-py's cluster client raises."""

    def __init__(self, **options: Any) -> None:
        super().__init__(max_connections=2**31, **options)
        self._connection_slots = asyncio.Semaphore(CONNECTIONS)

    async def _execute_command(self, *args: Any, **options: Any) -> Any:
        try:
            async with asyncio.timeout(2 * TIMEOUT_S), self._connection_slots:
                return await super()._execute_command(*args, **options)
        except TimeoutError:
            raise exceptions.TimeoutError("No connection came free") from None

    def get_node(self, *args: Any, **options: Any) -> ClusterNode:
        # redis-py trips over None when a slot is on its way to a primary that it does not know yet.
        node = super().get_node(*args, **options)
        if node is None:
            raise exceptions.ConnectionError("The node is not among the cluster's known ones")
        return node


class _ClusterDatabase(Database):
    """Sends each key's commands to the primary of its slot."""

    clustered = True
    fails_over = True

    def __init__(self, address: RedisUrl, url: str, replicas: int | None) -> None:
        self._cluster = _WaitingCluster(
            startup_nodes=[ClusterNode(*host) for host in address.hosts],
            ssl=address.tls is not None,
            **_options(address),
        )
        self._slot_refresh: asyncio.Task[None] | None = None
        self._needed: dict[Primary, int] = {}
        self._recheck_replicas_at: dict[Primary, float] = {}
        super().__init__(self._cluster, f"Redis Cluster at {address.place}", url=url, replicas=replicas)

    async def locate(self, key: Key) -> Primary:
        if self._slot_refresh:
            # Wait only briefly, so that a refresh stuck on one dead node does not block the other shards.
            await asyncio.wait([self._slot_refresh], timeout=0.25)
        return self._owner(key)

    def invalidate(self) -> None:
        self._slot_refresh = self._slot_refresh or asyncio.create_task(self._read_slots())

    async def aclose(self) -> None:
        if self._slot_refresh:
            self._slot_refresh.cancel()
        await super().aclose()

    async def _count_replicas(self, primary: Primary, connection: AbstractConnection) -> int:
        if (now := monotonic()) >= self._recheck_replicas_at.get(primary, 0.0):
            needed = replicas_to_wait_for(await ask(connection, "CLUSTER", "NODES"))
            if not needed and self._needed.get(primary, 1):
                log.warning("a Redis primary has no replica, so acks rest on its disk alone", primary=primary)
            self._needed[primary] = needed
            # A zero is not cached, since a replica can join and be promoted within a second.
            self._recheck_replicas_at[primary] = now + _RECHECK_REPLICAS_S if needed else 0.0
        return self._needed[primary]

    async def _read_slots(self) -> None:
        try:
            await self._cluster.nodes_manager.initialize()
        except (exceptions.RedisError, exceptions.RedisClusterException):
            pass  # The next failure asks again.
        finally:
            self._slot_refresh = None

    def _owner(self, key: Key) -> Primary:
        node = self._cluster.nodes_manager.get_node_from_slot(self._cluster.keyslot(key))
        return node.host, int(node.port)

    def _connection_to(self, primary: Primary) -> AbstractConnection:
        assert primary is not None
        known = self._cluster.get_node(*primary)
        options: dict[str, Any] = {**known.connection_kwargs, "socket_timeout": None}
        return known.connection_class(**options)

    def _probes(self) -> list[bytes]:
        primaries = len(self._cluster.get_primaries())
        found: dict[Primary, bytes] = {}
        keys = (probe_beside(str(number)) for number in range(100 * primaries))
        for key in itertools.takewhile(lambda _: len(found) < primaries, keys):
            found[self._owner(key)] = key
        return list(found.values())


def replicas_to_wait_for(cluster_nodes: bytes) -> int:
    """From a primary's reply to CLUSTER NODES, which lists a replica that is down until CLUSTER FORGET."""
    rows = [
        (id, flags.split(b","), primary)
        for id, _, flags, primary, *_ in map(bytes.split, cluster_nodes.splitlines())
    ]
    own_id, own_flags = next((id, flags) for id, flags, _ in rows if b"myself" in flags)
    # `fail` is the majority's verdict. `fail?` is only this primary's, which may be the one that is cut off.
    is_up = [b"fail" not in flags for _, flags, primary in rows if primary == own_id]
    # A primary that has just been demoted must confirm nothing.
    return max(sum(is_up), 1) if is_up or b"slave" in own_flags else 0
