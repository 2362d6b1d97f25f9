"""Rooms' logs: one Redis stream each, written only by `append.lua`."""

import contextlib
from collections.abc import Collection, Iterator, Sequence
from importlib import resources
from typing import Any, Final, Literal

from msgspec import Struct

from samedeal.race.events import Entry, Event, decode_event, encode_event
from samedeal.storage.database import PREFIX, Database, Script

START: Final = b"0-0"
"""The cursor of a log that has not been read."""
CONTROL: Final = b"*"
CHAT: Final = b"c"
IDLE_ROOM_S: Final = 48 * 3600
PAGE: Final = 1000
"""The most entries that one read gives."""

_PREFIX: Final = PREFIX.encode()
_LOG: Final = _PREFIX + b"room:{%b}:log"
_FOLLOWERS: Final = _PREFIX + b"room:{%b}:followers"
_NEWS: Final = _PREFIX + b"news:"
_APPEND: Final = Script(resources.files(__package__).joinpath("append.lua").read_text())
_KEEP: Final = {None: b"-", True: b"always", False: b"%d" % IDLE_ROOM_S}


class Append(Struct, frozen=True):
    code: str
    cursor: bytes
    """The last entry that the caller has folded."""
    events: Sequence[tuple[bytes, Event]]
    """Each with its lane. Events in different lanes, other than CONTROL, do not depend on each other."""
    lanes: Collection[bytes]
    """The lanes, besides CONTROL, in which an entry that the caller has missed stops the append."""
    before: int | None
    """The append is refused from this time on."""
    keep: bool | None
    """Whether the log must outlive idleness; None leaves that as it is."""


class Outcome(Struct, frozen=True):
    status: Literal["appended", "behind", "rewound", "unreadable"]
    missed: Sequence[Entry]
    at: int
    """The time of the appended events."""
    cursor: bytes
    """Where the log stands after the missed entries and the appended events."""


class News(Struct, frozen=True):
    """An entry that another node appended."""

    code: str
    follows: bytes
    cursor: bytes
    entry: Entry


class RoomLogs:
    def __init__(self, database: Database, node: str) -> None:
        self.clustered = database.clustered
        self._database = database
        self._node = node

    def channel(self, code: str) -> bytes:
        """Where this node hears of a room. Only a cluster needs a channel for each room."""
        return self._channels(code.encode()) + self._node.encode()

    async def append(self, appends: Sequence[Append]) -> tuple[int, list[Outcome]]:
        """Gives Redis's time and each outcome. On a cluster, a call takes one room."""
        keys: list[bytes] = []
        args: list[bytes | str | int] = [self._node, "SPUBLISH" if self.clustered else "PUBLISH", PAGE]
        for append in appends:
            code = append.code.encode()
            keys += (_LOG % code, _FOLLOWERS % code)
            args.append(self._request(code, append))
        now, *replies = await self._database.run(_APPEND, keys, args, replicated=True)
        return now, [_outcome(now, append, reply) for append, reply in zip(appends, replies, strict=True)]

    async def unfollow(self, code: str) -> None:
        await self._database.redis.srem(_FOLLOWERS % code.encode(), self._node)

    def _channels(self, code: bytes) -> bytes:
        return b"%bnews:{%b}:" % (_PREFIX, code) if self.clustered else _NEWS

    def _request(self, code: bytes, append: Append) -> bytes:
        before = b"-" if append.before is None else b"%d" % append.before
        lanes, keep = b",".join(append.lanes), _KEEP[append.keep]
        lines = [b"%b %b %b ,%b, %b %b" % (code, self._channels(code), append.cursor, lanes, before, keep)]
        for lane, event in append.events:
            lines.append(b"%b %b" % (lane, encode_event(event)))
        return b"\n".join(lines)


def read_news(message: bytes) -> Iterator[News]:
    for line in message.split(b"\n")[:-1]:
        code, follows, cursor, event = line.split(b" ", 3)
        # The next look at that room's log finds the fault, and the other rooms still hear their news.
        with contextlib.suppress(ValueError):
            yield News(code.decode(), follows, cursor, stored_entry(cursor, event))


def room_key(code: str, part: str) -> bytes:
    return f"{PREFIX}room:{{{code}}}:{part}".encode()


def count_of(cursor: bytes) -> int:
    """How many entries the log has, up to and including this one."""
    return int(cursor.partition(b"-")[2])


def _outcome(now: int, append: Append, reply: Any) -> Outcome:
    status: Any = "appended" if reply == 1 else reply[0].decode()
    rows = () if reply == 1 else reply[1]
    cursor = rows[-1][0] if rows else append.cursor
    last_at, _, count = cursor.partition(b"-")
    at = max(now, int(last_at))
    if status == "appended" and append.events:
        cursor = b"%d-%d" % (at, int(count) + len(append.events))
    try:
        return Outcome(status, [stored_entry(id_, event) for id_, (_, event) in rows], at, cursor)
    except ValueError:
        return Outcome("unreadable", (), at, cursor)


def stored_entry(id_: bytes, event: bytes) -> Entry:
    return Entry(int(id_.partition(b"-")[0]), decode_event(event))
