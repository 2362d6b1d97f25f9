"""Writes backed-up keys to a store, with commands that Redis, Valkey and fakeredis all support."""

import itertools
from collections.abc import Collection, Iterable, Iterator
from typing import Any, Final

from samedeal.storage.database import PREFIX, Database, Value
from samedeal.storage.keys import Hash, Key, List, Set, SortedSet, Stream, String, is_worth_keeping
from samedeal.storage.version import FORMAT, FORMAT_KEY, RESTORING_KEY

_BATCH: Final = 500


async def holds_data(database: Database) -> bool:
    """Whether there is anything to lose. What an interrupted restore left does not count."""
    if await database.redis.exists(RESTORING_KEY):
        return False
    async for name in database.redis.scan_iter(PREFIX + "*", _BATCH):
        if is_worth_keeping(name) and name != FORMAT_KEY.encode():
            return True
    return False


async def replace_all(database: Database, keys: Iterable[Key], *, keep: Collection[bytes] = ()) -> None:
    """Replaces all of our keys with `keys`, except for those named in `keep`.

    `RESTORING_KEY` exists meanwhile, and stops any server from starting on partial data.
    """
    await database.redis.set(RESTORING_KEY, "")
    old = {name async for name in database.redis.scan_iter(PREFIX + "*", _BATCH)}
    await _send(database, (("UNLINK", name) for name in old - {RESTORING_KEY.encode(), *keep}))
    await write_keys(database, keys)
    await database.redis.set(FORMAT_KEY, FORMAT, nx=True)
    await database.redis.delete(RESTORING_KEY)


async def write_keys(database: Database, keys: Iterable[Key]) -> None:
    await _send(database, itertools.chain.from_iterable(map(_commands, keys)))


async def _send(database: Database, commands: Iterable[tuple[Value, ...]]) -> None:
    for batch in _batches(commands):
        pipeline = database.redis.pipeline(transaction=False)
        for command in batch:
            pipeline.execute_command(*command)
        await pipeline.execute()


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
