"""Reads all of our keys out of a store as plain values, and writes such values into a store.

A snapshot is of one instant, and blocks Redis only briefly. The keys are read in pages while Redis reports
which of them change, and one atomic script then reads those again. A stream only grows and an archived race
never changes, so the script records only how far they go, and they are read afterwards.
Writing uses commands that Redis, Valkey and fakeredis all support.
"""

import asyncio
import itertools
import re
import time
from collections.abc import Collection, Iterable, Iterator
from contextlib import AsyncExitStack, suppress
from typing import Any, Final, NamedTuple

import msgspec
from redis import exceptions
from redis.asyncio.connection import AbstractConnection

from samedeal.errors import SameDealError
from samedeal.storage.database import (
    DISPOSABLE,
    PREFIX,
    PROBES,
    TIMEOUT_S,
    Database,
    Primary,
    Unavailable,
    Value,
    ask,
)
from samedeal.storage.pacing import batches
from samedeal.storage.version import FORMAT, FORMAT_KEY, RESTORING_KEY

_PAGE: Final = 500
_KEYS_IN_A_SCRIPT: Final = 100
_TRIES: Final = 3
_REREADS: Final = 20
_PAUSE_SECONDS: Final = 5
_READ_SECONDS: Final = 600

# Reads the given keys or, with none, all that match ARGV[1]. Of those under ARGV[2] it gives only the name.
# DUMP would be simpler, but its format differs between versions of Redis, Valkey and fakeredis.
# So would the KEYS command, but an ACL counts it as dangerous.
_READ_KEYS: Final = """
local function read(key)
  local kind = redis.call('TYPE', key).ok
  local row = {kind, key, redis.call('PTTL', key)}
  if kind == 'string' then row[4] = redis.call('GET', key)
  elseif kind == 'list' then row[4] = redis.call('LRANGE', key, 0, -1)
  elseif kind == 'set' then row[4] = redis.call('SMEMBERS', key)
  elseif kind == 'hash' then row[4] = redis.call('HGETALL', key)
  elseif kind == 'zset' then row[4] = redis.call('ZRANGE', key, 0, -1, 'WITHSCORES')
  elseif kind == 'stream' then row[4] = redis.call('XINFO', 'STREAM', key)
  end
  return kind ~= 'none' and row or nil
end
local found, seen, cursor = {}, {}, '0'
repeat
  local page = #KEYS > 0 and {0, KEYS} or redis.call('SCAN', cursor, 'MATCH', ARGV[1], 'COUNT', 10000)
  cursor = tostring(page[1])
  for _, key in ipairs(page[2]) do
    if not seen[key] then
      seen[key] = true
      found[#found + 1] = key:sub(1, #ARGV[2]) == ARGV[2] and key or read(key)
    end
  end
until cursor == '0'
return found
"""
_ARGV: Final = (PREFIX + "*", PREFIX + "archive:")
_READ_ALL: Final = (_READ_KEYS, 0, *_ARGV)


class _Key(msgspec.Struct, array_like=True, frozen=True):
    name: bytes
    ttl: int | None
    """Milliseconds left to live."""


class String(_Key, tag="string", frozen=True):
    value: bytes


class List(_Key, tag="list", frozen=True):
    items: list[bytes]


class Set(_Key, tag="set", frozen=True):
    members: list[bytes]


class Hash(_Key, tag="hash", frozen=True):
    fields: dict[bytes, bytes]


class SortedSet(_Key, tag="zset", frozen=True):
    scores: dict[bytes, float]


class Stream(_Key, tag="stream", frozen=True):
    entries: list[tuple[bytes, list[bytes]]]
    last_id: bytes
    """Above the last entry's id if entries were deleted."""


Key = String | List | Set | Hash | SortedSet | Stream
"""A Redis key with its contents, as stored in backups and in the memory fallback's file."""


def is_worth_keeping(name: bytes) -> bool:
    return not name.startswith((PROBES.encode(), DISPOSABLE.encode()))


def entries_in(reply: Iterable[tuple[bytes, dict[bytes, bytes]]]) -> list[tuple[bytes, list[bytes]]]:
    """A stream's entries, from what redis-py makes of XRANGE."""
    return [(entry_id, [word for pair in fields.items() for word in pair]) for entry_id, fields in reply]


class _UnreadStream(NamedTuple):
    name: bytes
    ttl: int | None
    length: int
    last_id: bytes


class _Inconsistent(Unavailable):
    """The data changed in such a way that what has been read is not of one instant."""


async def take_snapshot(database: Database) -> list[Key]:
    """Every key of ours that is worth keeping, as it stood at one instant."""
    for _ in range(_TRIES - 1):
        with suppress(_Inconsistent):
            return await _take(database)
    return await _take(database)


async def _take(database: Database) -> list[Key]:
    found = await _read_instant(database)
    keys: list[Key] = []
    for key in (_key(*row) for row in found if isinstance(row, list) and is_worth_keeping(row[1])):
        if not isinstance(key, _UnreadStream):
            keys.append(key)
        elif stream := await _read_stream(database, key):
            keys.append(stream)
    keys += await _read_archives(database, [row for row in found if isinstance(row, bytes)])
    return sorted(keys, key=lambda key: key.name)


def _key(kind: bytes, name: bytes, pttl: int, value: Any = None) -> Key | _UnreadStream:
    ttl = max(pttl, 1) if pttl >= 0 else None
    match kind:
        case b"string":
            return String(name, ttl, value)
        case b"list":
            return List(name, ttl, value)
        case b"set":
            return Set(name, ttl, sorted(value))
        case b"hash":
            return Hash(name, ttl, _paired(value))
        case b"zset":
            return SortedSet(name, ttl, {member: float(score) for member, score in _paired(value).items()})
        case b"stream":
            info = _paired(value)
            return _UnreadStream(name, ttl, info[b"length"], info[b"last-generated-id"])
    raise SameDealError(f"The key {name!r} is of a type that Same Deal never stores.")


def _paired(flat: list[Any]) -> dict[bytes, Any]:
    return dict(zip(flat[::2], flat[1::2], strict=True))


async def _read_stream(database: Database, stream: _UnreadStream) -> Stream | None:
    """Returns None if the stream has expired since, which is common for idle rooms on a busy server."""
    entries: list[tuple[bytes, list[bytes]]] = []
    while len(entries) < stream.length:
        start = b"(" + entries[-1][0] if entries else b"-"
        if not (page := await database.redis.xrange(stream.name, start, stream.last_id, _PAGE)):
            if stream.ttl is not None and not await database.redis.exists(stream.name):
                return None
            raise _Inconsistent("The data kept being rewritten while it was read")
        entries += entries_in(page)
    return Stream(stream.name, stream.ttl, entries, stream.last_id)


async def _read_archives(database: Database, names: list[bytes]) -> list[String]:
    archives: list[String] = []
    for page in batches(names, _PAGE):
        races = await database.each("get", page)
        archives += (String(name, None, race) for name, race in zip(page, races, strict=True) if race)
    return archives


async def _read_instant(database: Database) -> list[Any]:
    async with AsyncExitStack() as stack:

        async def dial(primary: Primary) -> AbstractConnection:
            connection = await asyncio.wait_for(database.dial(primary), TIMEOUT_S)
            stack.push_async_callback(connection.disconnect, nowait=True)
            connection.socket_timeout = _READ_SECONDS
            return connection

        try:
            primaries = await asyncio.wait_for(database.primaries(), TIMEOUT_S)
            if database.clustered:
                return await _read_shards_together([await dial(each) for each in primaries])
            (primary,) = primaries
            reader, changes = await dial(primary), _Changes(await dial(primary))
        except TimeoutError:
            raise exceptions.TimeoutError("No answer") from None
        if await changes.follow(reader):
            with suppress(_Inconsistent):
                return await _read_in_pages(reader, changes)
        # One script for all the keys needs no tracking, but blocks Redis until it has read them.
        return list(await ask(reader, "EVAL", *_READ_ALL))


class _Changes:
    """Collects the names of the keys that any client changes, by Redis's client tracking."""

    def __init__(self, connection: AbstractConnection) -> None:
        self.names: set[bytes] = set()
        self._connection = connection

    async def follow(self, reader: AbstractConnection) -> bool:
        """Returns whether changes to the keys that `reader` reads are now tracked. fakeredis cannot."""
        connection = self._connection
        try:
            own_id = await ask(connection, "CLIENT", "ID")
            await ask(connection, "CLIENT", "TRACKING", "ON", "BCAST", "PREFIX", PREFIX, "REDIRECT", own_id)
            # A balancer or a failover can lead two connections to different servers.
            if await _run_id(connection) != await _run_id(reader):
                return False
            # Redis reports changes only to a subscriber, but any channel will do.
            await ask(connection, "SUBSCRIBE", PROBES + "changes")
        except exceptions.ResponseError:
            return False
        return True

    async def catch_up(self) -> bool:
        """Takes in every change made so far, and returns whether one of them is to a new name."""
        known = len(self.names)
        message = await ask(self._connection, "PING")
        while message[0] != b"pong":
            if message[2] is None:
                raise _Inconsistent("A database was flushed")
            self.names.update(filter(is_worth_keeping, message[2]))
            message = await self._connection.read_response()
        return len(self.names) > known


async def _run_id(connection: AbstractConnection) -> list[bytes]:
    return re.findall(rb"run_id:\w+", await ask(connection, "INFO", "server"))


async def _read_in_pages(reader: AbstractConnection, changes: _Changes) -> list[Any]:
    rows: dict[bytes, Any] = {}

    async def read(names: Collection[bytes]) -> None:
        for name in names:
            rows.pop(name, None)
        for row in await ask(reader, "EVAL_RO", _READ_KEYS, len(names), *names, *_ARGV) if names else ():
            rows[row if isinstance(row, bytes) else row[1]] = row

    cursor = None
    while cursor != b"0":
        scan = "SCAN", cursor or 0, "MATCH", PREFIX + "*", "COUNT", _KEYS_IN_A_SCRIPT
        cursor, names = await ask(reader, *scan)
        await read(names)
        await changes.catch_up()
    for _ in range(_REREADS):
        await read(changes.names)
        # Unless some other key has changed too, every row is true of that script's instant.
        if not await changes.catch_up():
            return list(rows.values())
    raise _Inconsistent("More keys kept changing")


async def _read_shards_together(connections: list[AbstractConnection]) -> list[Any]:
    # A race's result moves between shards, and reading them at different times could miss it in both. So
    # writes are paused on all before any is read. The pause times out if this process dies.
    began = time.monotonic()
    async with asyncio.timeout(TIMEOUT_S):
        for connection in connections:
            await ask(connection, "CLIENT", "PAUSE", _PAUSE_SECONDS * 1000, "WRITE")
        for connection in connections:
            commands = [("EVAL_RO", *_READ_ALL), ("CLIENT", "UNPAUSE")]
            await connection.send_packed_command(connection.pack_commands(commands))
    if time.monotonic() - began > TIMEOUT_S:
        raise TimeoutError
    rows = [row for connection in connections for row in await connection.read_response()]
    for connection in connections:
        await connection.read_response()
    return rows


async def holds_data(database: Database) -> bool:
    """Whether there is anything to lose. What an interrupted restore left does not count."""
    if await database.redis.exists(RESTORING_KEY):
        return False
    async for name in database.redis.scan_iter(PREFIX + "*", _PAGE):
        if is_worth_keeping(name) and name != FORMAT_KEY.encode():
            return True
    return False


async def replace_all(database: Database, keys: Iterable[Key], *, keep: Collection[bytes] = ()) -> None:
    """Replaces all of our keys with `keys`, except for those named in `keep`.

    `RESTORING_KEY` exists meanwhile, and stops any server from starting on partial data.
    """
    await database.redis.set(RESTORING_KEY, "")
    old = {name async for name in database.redis.scan_iter(PREFIX + "*", _PAGE)}
    await _send(database, (("UNLINK", name) for name in old - {RESTORING_KEY.encode(), *keep}))
    await write_keys(database, keys)
    await database.redis.set(FORMAT_KEY, FORMAT, nx=True)
    await database.redis.delete(RESTORING_KEY)


async def write_keys(database: Database, keys: Iterable[Key]) -> None:
    await _send(database, itertools.chain.from_iterable(map(_commands, keys)))


async def _send(database: Database, commands: Iterable[tuple[Value, ...]]) -> None:
    for batch in batches(commands, _PAGE):
        pipeline = database.redis.pipeline(transaction=False)
        for command in batch:
            pipeline.execute_command(*command)
        await pipeline.execute()


def _commands(key: Key) -> Iterator[tuple[Value, ...]]:
    match key:
        case String():
            yield "SET", key.name, key.value
        case List():
            for batch in batches(key.items, _PAGE):
                yield "RPUSH", key.name, *batch
        case Set():
            for batch in batches(key.members, _PAGE):
                yield "SADD", key.name, *batch
        case Hash():
            for pairs in batches(key.fields.items(), _PAGE):
                yield "HSET", key.name, *itertools.chain(*pairs)
        case SortedSet():
            for scored in batches(((score, member) for member, score in key.scores.items()), _PAGE):
                yield "ZADD", key.name, *(word for pair in scored for word in pair)
        case Stream():
            for entry_id, fields in key.entries:
                yield "XADD", key.name, entry_id, *fields
            if key.last_id != (key.entries[-1][0] if key.entries else b"0-0"):
                yield "XADD", key.name, key.last_id, "", ""
                yield "XDEL", key.name, key.last_id
    if key.ttl is not None:
        yield "PEXPIRE", key.name, key.ttl
