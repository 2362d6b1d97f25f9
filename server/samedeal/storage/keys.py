"""A Redis key with its contents, as stored in backups and in the memory fallback's file."""

from collections.abc import Iterable

import msgspec

from samedeal.storage.database import DISPOSABLE, PROBES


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


def is_worth_keeping(name: bytes) -> bool:
    return not name.startswith((PROBES.encode(), DISPOSABLE.encode()))


def entries_in(reply: Iterable[tuple[bytes, dict[bytes, bytes]]]) -> list[tuple[bytes, list[bytes]]]:
    """A stream's entries, from what redis-py makes of XRANGE."""
    return [(entry_id, [word for pair in fields.items() for word in pair]) for entry_id, fields in reply]
