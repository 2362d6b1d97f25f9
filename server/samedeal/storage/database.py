"""One interface to Redis, whether it is a server, a Sentinel primary, a cluster or fakeredis."""

import asyncio
import hashlib
import re
from collections import defaultdict
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable, Sequence
from typing import Any, Final, Protocol

import structlog
from hiredis import pack_command
from redis import exceptions
from redis._parsers.base import BaseParser
from redis.asyncio.connection import AbstractConnection

from samedeal.storage.pacing import batches
from samedeal.storage.timekeeper import Timekeeper

PREFIX: Final = "samedeal:"
"""Every key of ours starts with this, and no other key is ever touched."""
PROBES: Final = PREFIX + "probe:"
"""Short-lived keys that hold no data, such as those written to see whether writing works."""
ONCE: Final = PROBES + "once:"
"""The prefix of `Once` keys. They are not backed up, but are saved, as a resend can follow a crash."""
DISPOSABLE: Final = PREFIX + "stock:"
"""Keys that are not worth keeping. No backup has them, and the memory fallback does not save them."""
NODES: Final = PREFIX + "nodes"
"""A sorted set of the nodes, by when each last reported."""
IDLE_NODES: Final = DISPOSABLE + "idle-nodes"
"""A set of the nodes that have stopped reporting because nobody is using them."""
NODE_CHANNEL: Final = PREFIX + "news:"
"""With a node's id, a channel to which that node subscribes for as long as it runs."""
CLOCK: Final = PREFIX + "clock"
"""The `Timekeeper`'s adjustment. It exists once the wall clock has stepped."""

OLDEST_REDIS: Final = 7
TIMEOUT_S: Final = 3.0
"""Seconds without a reply after which Redis counts as unavailable."""
CONNECTIONS: Final = 32
KEYS_AT_ONCE: Final = 32
"""The most keys in one call, where there can be many. The store without Redis works on the event loop."""
_REPLICA_TIMEOUT_MS: Final = 1500

Key = str | bytes
Value = str | bytes | int | float
Primary = tuple[str, int] | None
"""The address of a primary under Sentinel or Cluster. None for a single server."""

log = structlog.get_logger()


class Unavailable(exceptions.ResponseError):
    """Redis answered, but cannot keep a write safe just now."""


# redis-py has no classes for these replies, so add them to the table that every command, pipeline and script
# uses. They mean: disk full, too few replicas, busy with a script, and demoted.
BaseParser.EXCEPTION_CLASSES.update(
    dict.fromkeys(("MISCONF", "NOREPLICAS", "BUSY", "UNBLOCKED"), Unavailable)
)

UNAVAILABLE: Final[tuple[type[Exception], ...]] = (
    Unavailable,
    exceptions.ConnectionError,
    exceptions.TimeoutError,
    exceptions.ReadOnlyError,
    exceptions.OutOfMemoryError,
    exceptions.ExecAbortError,
    exceptions.ClusterError,
    exceptions.AskError,
    exceptions.TryAgainError,
    exceptions.RedisClusterException,
)
"""Redis is down, read-only, loading, failing over or full. A write may or may not have been stored."""
REDIS_ERRORS: Final = (exceptions.RedisError, exceptions.RedisClusterException)
"""Everything that redis-py raises."""
_FAILURES: Final[tuple[type[Exception], ...]] = (TimeoutError, *UNAVAILABLE)


class Commands(Protocol):
    """redis-py's asyncio client. Its own types allow `str` in every reply; ours are always bytes."""

    def pipeline(self, transaction: bool = ...) -> Any: ...
    def scan_iter(self, match: Key, count: int) -> AsyncIterator[bytes]: ...
    def __getattr__(self, command: str) -> Callable[..., Awaitable[Any]]: ...


class Script:
    """A Lua script. It must be safe to run twice, because a reply can be lost."""

    def __init__(self, source: str) -> None:
        self.source = source
        self.sha = hashlib.sha1(source.encode(), usedforsecurity=False).hexdigest()


# The key never exists, so this writes nothing. A Redis that is full or read-only refuses it all the same.
_DRY_PROBE: Final = Script("return redis.call('SET', KEYS[1], '', 'XX')")
_SUBSCRIBERS: Final = Script("return redis.call('PUBSUB', ARGV[1], KEYS[1])[2]")
_COMMAND: Final = Script("return redis.call(ARGV[1], KEYS[1], unpack(ARGV, 2))")
_PROBE: Final = Script("return redis.call('SET', KEYS[1], '', 'PX', 1000)")
_COMPARE_AND_SET: Final = Script("""
if (redis.call('GET', KEYS[1]) or '') == ARGV[1] then return redis.call('SET', KEYS[1], ARGV[2]) end
""")


class Database:
    """Runs commands and scripts on a single Redis server. Subclasses add Sentinel and Cluster routing."""

    clustered = False
    fails_over = False
    """Whether Redis replaces a failed primary by itself."""

    def __init__(
        self, client: Any, description: str, *, url: str | None = None, replicas: int | None = None
    ) -> None:
        self.redis: Commands = client
        self.description = description
        self.url = url
        """How another process reaches the same data, if it can. It may hold a password."""
        self.replicas = replicas
        """How many replicas must confirm a write. None means all that a failover could promote."""
        self.exclusive = False
        """Whether we hold the data directory's lock, so that no other server can be using the data."""
        self.promised_writes = 0
        """How many scripts have been run with `replicated`, whether or not they succeeded."""
        self.timekeeper = Timekeeper(client, self.compare_and_set, CLOCK, NODES, UNAVAILABLE)
        self._client = client
        self._idle: defaultdict[Primary, list[AbstractConnection]] = defaultdict(list)
        self._connection_slots = asyncio.Semaphore(CONNECTIONS)

    async def now(self) -> int:
        """The server's time, in milliseconds since 1970. It does not jump when Redis's clock does."""
        return await self.timekeeper.read()

    async def check(self) -> None:
        """Raises one of `UNAVAILABLE` unless a move could be stored now, in any room."""
        for key in self._probes():
            await self._evaluate(_PROBE, [key], [], replicated=True)

    async def check_without_writing(self) -> None:
        """Like `check`, but it cannot tell that the disk is full, or that a connected replica has hung."""
        for key in self._probes():
            await self._evaluate(_DRY_PROBE, [key + b":absent"], [], replicated=False)
            await self._exchange(key, ("PING",), replicated=True, wrote=False)

    async def is_connected(self, node: bytes) -> bool:
        """Whether a node is subscribed to its channel. One that is frozen still is."""
        count = "SHARDNUMSUB" if self.clustered else "NUMSUB"
        return bool(await self.run(_SUBSCRIBERS, [NODE_CHANNEL.encode() + node], [count]))

    async def idle_nodes(self) -> dict[bytes, bool]:
        """Whether each node that has said that it is idle is still connected."""
        return {node: await self.is_connected(node) for node in await self.redis.smembers(IDLE_NODES)}

    async def run(
        self, script: Script, keys: Sequence[Key], args: Sequence[Value], *, replicated: bool = False
    ) -> Any:
        """Runs a script. With `replicated`, all that it wrote or saw has reached the replicas on return."""
        self.promised_writes += replicated
        return await self._evaluate(script, keys, args, replicated)

    async def compare_and_set(self, key: Key, old: bytes, new: bytes, *, replicated: bool = False) -> bool:
        """Replaces a string if it is still `old`, which is empty for a missing key. Says whether it did."""
        return bool(await self.run(_COMPARE_AND_SET, [key], [old, new], replicated=replicated))

    async def each(self, command: str, keys: Iterable[Key], *args: Value) -> list[Any]:
        """The reply to one command for each key, in few round trips. The keys may be in different slots."""
        replies: list[Any] = []
        for batch in batches(keys, KEYS_AT_ONCE):
            pipeline = self.redis.pipeline(transaction=False)
            for key in batch:
                getattr(pipeline, command)(key, *args)
            replies += await pipeline.execute()
        return replies

    async def compact(self) -> None:
        """Rewrites the store's files, so that they hold nothing that was deleted or overwritten.

        Raises one of `UNAVAILABLE` if it cannot. An external Redis that forbids this is left as it is.
        """
        if self.url is None:
            return
        for primary in await self.primaries():
            try:
                connection = await asyncio.wait_for(self.dial(primary), TIMEOUT_S)
            except TimeoutError:
                raise exceptions.TimeoutError(f"No answer in {TIMEOUT_S:g} s") from None
            connection.socket_timeout = TIMEOUT_S
            try:
                await _rewrite_append_only_file(connection)
            finally:
                await connection.disconnect(nowait=True)

    async def locate(self, key: Key) -> Primary:
        """The primary that holds a key or channel, as far as we know."""
        return None

    async def primaries(self) -> set[Primary]:
        return {await self.locate(key) for key in self._probes()}

    def invalidate(self) -> None:
        """Marks the known primaries as possibly outdated, so that `locate` looks them up again."""

    async def dial(self, primary: Primary) -> AbstractConnection:
        """A connection outside the pool. It has no time limits: the caller sets its own."""
        connection = self._connection_to(primary)
        await connection.connect()  # type: ignore[no-untyped-call]
        return connection

    async def aclose(self) -> None:
        for primary in list(self._idle):
            await self._close_idle(primary)
        await self._client.aclose()

    def _connection_to(self, primary: Primary) -> AbstractConnection:
        pool = self._client.connection_pool
        connection: AbstractConnection = pool.connection_class(
            **{**pool.connection_kwargs, "socket_timeout": None}
        )
        return connection

    def _probes(self) -> list[bytes]:
        """A key on each primary."""
        return [probe_beside(PREFIX)]

    async def _replicas_needed(self, primary: Primary, connection: AbstractConnection) -> int:
        if self.replicas is not None:
            return self.replicas
        return await self._count_replicas(primary, connection)

    async def _count_replicas(self, primary: Primary, connection: AbstractConnection) -> int:
        """How many of a primary's replicas must confirm a write by default.

        A failover can promote any replica that the majority can reach, so that is all but those which the
        majority has declared down. If all are down it is one, since the first to return can be promoted.
        """
        return 0

    def _confirmation(self, key: Key, replicas: int, wrote: bool) -> list[tuple[Value, ...]]:
        wait = "WAIT", replicas, _REPLICA_TIMEOUT_MS
        # WAIT covers only what precedes this connection's last write. A script that finds its work
        # already done writes nothing, so a write of our own makes WAIT cover the first attempt too.
        return [("SET", probe_beside(key), "", "PX", 1000), wait] if wrote else [wait]

    async def _evaluate(
        self, script: Script, keys: Sequence[Key], args: Sequence[Value], replicated: bool
    ) -> Any:
        key = keys[0] if keys else PREFIX
        try:
            return await self._exchange(key, ("EVALSHA", script.sha, len(keys), *keys, *args), replicated)
        except (exceptions.NoScriptError, exceptions.MovedError):
            return await self._exchange(key, ("EVAL", script.source, len(keys), *keys, *args), replicated)

    async def _exchange(
        self, key: Key, command: tuple[Value, ...], replicated: bool, wrote: bool = True
    ) -> Any:
        """Sends a command, and the wait for its replicas, down one connection.

        This bypasses redis-py's pool, which cannot keep a script and its WAIT together on a cluster,
        and costs a task and several locks a call.
        """
        primary = None
        try:
            async with asyncio.timeout(TIMEOUT_S), self._connection_slots:
                primary = await self.locate(key)
                connection = await self._take(primary)
                try:
                    needed = await self._replicas_needed(primary, connection) if replicated else 0
                    commands = [command, *self._confirmation(key, needed, wrote)] if needed else [command]
                    packed = [pack_command(each) for each in commands]  # type: ignore[arg-type]
                    await connection.send_packed_command(packed, False)
                    replies = [await connection.read_response() for _ in commands]
                except BaseException:
                    await connection.disconnect(nowait=True)  # Replies may be left unread.
                    raise
                self._idle[primary].append(connection)
            if needed and replies[-1] < needed:
                raise Unavailable(f"{replies[-1]} of {needed} replicas confirmed the write")
        except _FAILURES as error:
            self.invalidate()
            await self._close_idle(primary)
            if isinstance(error, TimeoutError):
                raise exceptions.TimeoutError(f"No answer in {TIMEOUT_S:g} s") from None
            raise
        return replies[0]

    async def _take(self, primary: Primary) -> AbstractConnection:
        while self._idle[primary]:
            connection = self._idle[primary].pop()
            try:
                if not await connection.can_read():
                    return connection
            except exceptions.ConnectionError:
                pass  # Redis closed it while it lay idle.
            await connection.disconnect(nowait=True)
        return await self.dial(primary)

    async def _close_idle(self, primary: Primary) -> None:
        for connection in self._idle.pop(primary, ()):
            await connection.disconnect(nowait=True)


class Store:
    """The base of a class that keeps one kind of data in the database."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._redis = database.redis


async def ask(connection: AbstractConnection, *command: Value) -> Any:
    """Runs a command on a connection from `Database.dial`."""
    await connection.send_command(*command)
    return await connection.read_response()


async def _rewrite_append_only_file(connection: AbstractConnection) -> None:
    async def info_when_idle() -> bytes:
        while True:
            info: bytes = await ask(connection, "INFO", "persistence")
            if not re.search(rb"aof_rewrite_(in_progress|scheduled):1", info):
                return info
            await asyncio.sleep(0.05)

    # A rewrite that is under way began too early to leave out what has just been deleted.
    if b"aof_enabled:1" not in await info_when_idle():
        return
    try:
        await ask(connection, "BGREWRITEAOF")
    except UNAVAILABLE:
        raise
    except exceptions.ResponseError as error:
        # A rewrite that someone else has only just started will do as well as our own.
        if "in progress" not in str(error):
            log.warning("deleted data stays in Redis's files until it rewrites them", reason=str(error))
            return
    if b"aof_last_bgrewrite_status:ok" not in await info_when_idle():
        raise Unavailable("Redis could not rewrite its files. See its log.")


def as_bytes(key: Key) -> bytes:
    return key.encode() if isinstance(key, str) else key


def probe_beside(key: Key) -> bytes:
    """A probe key in the same cluster slot as `key`."""
    name = as_bytes(key)
    tag, closed, _ = name.partition(b"{")[2].partition(b"}")
    return b"%b{%b}" % (PROBES.encode(), tag if tag and closed else name)


async def confirmed(database: Database, command: str, key: Key, *args: Value) -> Any:
    """Runs a command, and returns its reply once everything that it wrote or read is on the replicas.

    A primary that is cut off from its replicas keeps answering: its writes will be lost, and its reads miss
    the new primary's writes. So use this for anything that is promised to a user or acted on elsewhere.
    """
    return await database.run(_COMMAND, [key], [command, *args], replicated=True)
