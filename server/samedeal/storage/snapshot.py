"""Reading our keys at one instant, and writing them back, in commands that every kind of store knows."""

import asyncio
import itertools
import time
from collections.abc import Iterable, Iterator
from contextlib import AsyncExitStack
from typing import Any, Final

import msgspec
from redis import exceptions
from redis.asyncio.connection import AbstractConnection

from samedeal.errors import SameDealError
from samedeal.features.deals.stock import STOCK
from samedeal.storage.database import PATIENCE, PREFIX, PROBES, Database, Value
from samedeal.storage.version import FORMAT, FORMAT_KEY, RESTORING_KEY

_BATCH: Final = 500
_PAUSE_SECONDS: Final = 5
_READ_SECONDS: Final = 600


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

# Reads KEYS, or else every key that matches ARGV[1]; of those under ARGV[2] it gives only the name.
# DUMP would be simpler, but its format differs between versions of Redis, Valkey and fakeredis.
READ_KEYS: Final = """
local function read(key)
  local kind = redis.call('TYPE', key).ok
  local row = {kind, key, redis.call('PTTL', key)}
  if kind == 'string' then row[4] = redis.call('GET', key)
  elseif kind == 'list' then row[4] = redis.call('LRANGE', key, 0, -1)
  elseif kind == 'set' then row[4] = redis.call('SMEMBERS', key)
  elseif kind == 'hash' then row[4] = redis.call('HGETALL', key)
  elseif kind == 'zset' then row[4] = redis.call('ZRANGE', key, 0, -1, 'WITHSCORES')
  elseif kind == 'stream' then
    row[4] = redis.call('XRANGE', key, '-', '+')
    row[5] = redis.call('XINFO', 'STREAM', key)
  end
  return kind ~= 'none' and row or nil
end
local found = {}
for _, key in ipairs(ARGV[1] and redis.call('KEYS', ARGV[1]) or KEYS) do
  found[#found + 1] = ARGV[2] and key:find(ARGV[2], 1, true) == 1 and key or read(key)
end
return found
"""
# Archived races are most of the data and never change, so they can be read while play goes on.
_READ_ALL: Final = (READ_KEYS, 0, PREFIX + "*", PREFIX + "archive:")


def keys_in(reply: Iterable[list[Any]]) -> list[Key]:
    """Makes sense of what `READ_KEYS` returns."""
    return [_key(*row) for row in reply if not row[1].startswith(PROBES.encode())]


def _key(kind: bytes, name: bytes, pttl: int, value: Any = None, info: Any = None) -> Key:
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
            return Stream(name, ttl, [tuple(entry) for entry in value], _paired(info)[b"last-generated-id"])
    raise SameDealError(f"The key {name!r} is of a type that Same Deal never stores.")


def _paired(flat: list[Any]) -> dict[bytes, Any]:
    return dict(zip(flat[::2], flat[1::2], strict=True))


async def take_snapshot(database: Database) -> list[Key]:
    """Every key of ours as it stood at one instant."""
    found = await _read_instant(database)
    keys = keys_in(row for row in found if isinstance(row, list))
    for names in _batches(row for row in found if isinstance(row, bytes)):
        archives = await _send(database, (("GET", name) for name in names))
        keys += (String(name, None, race) for name, race in zip(names, archives, strict=True) if race)
    return sorted(keys, key=lambda key: key.name)


async def _read_instant(database: Database) -> list[Any]:
    async with AsyncExitStack() as stack:
        try:
            async with asyncio.timeout(PATIENCE):
                connections = []
                for node in await database.primaries():
                    connections.append(await database.dial(node))
                    stack.push_async_callback(connections[-1].disconnect, nowait=True)
                if database.clustered:
                    await _read_shards_together(connections)
                else:
                    await connections[0].send_command("EVAL", *_READ_ALL)
            async with asyncio.timeout(_READ_SECONDS):
                replies = [await connection.read_response() for connection in connections]
                for connection in connections if database.clustered else ():
                    await connection.read_response()
        except TimeoutError:
            raise exceptions.TimeoutError("No answer") from None
    return list(itertools.chain(*replies))


async def _read_shards_together(connections: list[AbstractConnection]) -> None:
    # A race's result passes from shard to shard, and could be missed in both if one were read later.
    # So all stop writing before any is read. The pause ends by itself if we die.
    began = time.monotonic()
    for connection in connections:
        await connection.send_command("CLIENT", "PAUSE", _PAUSE_SECONDS * 1000, "WRITE")
        await connection.read_response()
    for connection in connections:
        commands = [("EVAL_RO", *_READ_ALL), ("CLIENT", "UNPAUSE")]
        await connection.send_packed_command(connection.pack_commands(commands))
    if time.monotonic() - began > PATIENCE:
        raise TimeoutError


async def holds_data(database: Database) -> bool:
    """Whether there is anything to lose. What an interrupted restore left does not count."""
    if await database.redis.exists(RESTORING_KEY):
        return False
    async for name in database.redis.scan_iter(PREFIX + "*", _BATCH):
        if not name.startswith((PROBES.encode(), STOCK.encode(), FORMAT_KEY.encode())):
            return True
    return False


async def replace_all(database: Database, keys: Iterable[Key]) -> None:
    """Makes `keys` our only keys. Until that is done, a mark stops any server from starting on them."""
    await database.redis.set(RESTORING_KEY, "")
    old = {name async for name in database.redis.scan_iter(PREFIX + "*", _BATCH)}
    await _send(database, (("UNLINK", name) for name in old - {RESTORING_KEY.encode()}))
    await write_keys(database, keys)
    await database.redis.set(FORMAT_KEY, FORMAT, nx=True)
    await database.redis.delete(RESTORING_KEY)


async def write_keys(database: Database, keys: Iterable[Key]) -> None:
    await _send(database, itertools.chain.from_iterable(map(_commands, keys)))


async def _send(database: Database, commands: Iterable[tuple[Value, ...]]) -> list[Any]:
    replies = []
    for batch in _batches(commands):
        pipeline = database.redis.pipeline(transaction=False)
        for command in batch:
            pipeline.execute_command(*command)
        replies += await pipeline.execute()
    return replies


def _commands(key: Key) -> Iterator[tuple[Value, ...]]:
    match key:
        case String():
            yield "SET", key.name, key.value
        case List():
            for batch in _batches(key.items):
                yield "RPUSH", key.name, *batch
        case Set():
            for batch in _batches(key.members):
                yield "SADD", key.name, *batch
        case Hash():
            for batch in _batches(key.fields.items()):
                yield "HSET", key.name, *itertools.chain(*batch)
        case SortedSet():
            for batch in _batches((score, member) for member, score in key.scores.items()):
                yield "ZADD", key.name, *itertools.chain(*batch)
        case Stream():
            for entry_id, fields in key.entries:
                yield "XADD", key.name, entry_id, *fields
            if key.last_id != (key.entries[-1][0] if key.entries else b"0-0"):
                yield "XADD", key.name, key.last_id, "", ""
                yield "XDEL", key.name, key.last_id
    if key.ttl is not None:
        yield "PEXPIRE", key.name, key.ttl


def _batches(items: Iterable[Any]) -> Iterator[list[Any]]:
    rest = iter(items)
    while batch := list(itertools.islice(rest, _BATCH)):
        yield batch
