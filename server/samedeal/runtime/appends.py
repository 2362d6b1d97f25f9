"""Encodes requests to `append.lua`, and decodes its replies and the entries that other nodes publish."""

import contextlib
from collections.abc import Iterator, Sequence
from typing import Any, Final, Literal

from samedeal.race.events import Entry, Event, decode_event, encode_event
from samedeal.storage.database import NODE_CHANNEL, PREFIX

START: Final = b"0-0"
"""The cursor of a log that has not been read."""
CONTROL: Final = b"*"
CHAT: Final = b"c"
IDLE_ROOM_S: Final = 48 * 3600

_KEEP: Final = {None: "-", True: "always", False: str(IDLE_ROOM_S)}
_PREFIX: Final[str] = PREFIX
_NODE_CHANNEL: Final[str] = NODE_CHANNEL


class Outcome:
    """The script's reply to one `Append`."""

    def __init__(
        self,
        status: Literal["appended", "behind", "rewound", "unreadable"],
        missed: list[Entry],
        at: int,
        cursor: bytes,
    ) -> None:
        self.status: Final = status
        self.missed: Final = missed
        self.at: Final = at
        """The time of the appended events."""
        self.cursor: Final = cursor
        """Where the log stands after the missed entries and the appended events."""


class Append:
    """A request to add events to one room's log. With no events, it only reads the entries after `cursor`."""

    def __init__(
        self,
        code: str,
        cursor: bytes,
        events: list[tuple[bytes, Event]],
        lanes: list[bytes],
        before: int | None,
        keep: bool | None,
    ) -> None:
        self.code: Final = code
        self.cursor: Final = cursor
        """The last entry that the caller has folded."""
        self.events: Final = events
        """Each with its lane. Events in different lanes, other than CONTROL, do not depend on each other."""
        self.lanes: Final = lanes
        """The lanes, besides CONTROL, in which an entry that the caller has missed stops the append."""
        self.before: Final = before
        """The append is refused from this time on."""
        self.keep: Final = keep
        """Whether the log must outlive idleness; None leaves that as it is."""

    def request(self, clustered: bool) -> bytes:
        before = "-" if self.before is None else str(self.before)
        head = f"{self.code} {channel_prefix(self.code, clustered)}".encode()
        tail = f"{before} {_KEEP[self.keep]}".encode()
        lines = [b"%b %b ,%b, %b" % (head, self.cursor, b",".join(self.lanes), tail)]
        for lane, event in self.events:
            lines.append(b"%b %b" % (lane, encode_event(event)))
        return b"\n".join(lines)

    def outcome(self, now: int, reply: Any) -> Outcome:
        status: Any = "appended" if reply == 1 else reply[0].decode()
        rows: list[Any] = [] if reply == 1 else reply[1]
        cursor: bytes = rows[-1][0] if rows else self.cursor
        last_at, _, count = cursor.decode().partition("-")
        at = max(now, int(last_at))
        if status == "appended" and self.events:
            cursor = f"{at}-{int(count) + len(self.events)}".encode()
        try:
            return Outcome(status, [stored_entry(id_, event) for id_, (_, event) in rows], at, cursor)
        except ValueError:
            return Outcome("unreadable", [], at, cursor)


def keys_and_requests(appends: Sequence[Append], clustered: bool) -> tuple[list[bytes], list[bytes]]:
    keys, requests = [], []
    for append in appends:
        keys.append(room_key(append.code, "log"))
        keys.append(room_key(append.code, "followers"))
        requests.append(append.request(clustered))
    return keys, requests


def outcomes_of(appends: Sequence[Append], now: int, replies: list[Any]) -> list[Outcome]:
    return [append.outcome(now, replies[index]) for index, append in enumerate(appends)]


def room_key(code: str, part: str) -> bytes:
    return f"{_PREFIX}room:{{{code}}}:{part}".encode()


def channel_prefix(code: str, clustered: bool) -> str:
    """With a node's id, the channel on which it gets a room's entries. A cluster has one for each room."""
    return f"{_NODE_CHANNEL}{{{code}}}:" if clustered else _NODE_CHANNEL


class News:
    """An entry that another node appended. `follows` is the id of the entry before it."""

    def __init__(self, code: str, follows: bytes, cursor: bytes, entry: Entry) -> None:
        self.code: Final = code
        self.follows: Final = follows
        self.cursor: Final = cursor
        self.entry: Final = entry


def read_news(message: bytes) -> Iterator[News]:
    for line in message.split(b"\n")[:-1]:
        code, follows, cursor, event = line.split(b" ", 3)
        # Skip an unreadable entry so that other rooms still get theirs. That room's next read reports it.
        with contextlib.suppress(ValueError):
            yield News(code.decode(), follows, cursor, stored_entry(cursor, event))


def count_of(cursor: bytes) -> int:
    """How many entries the log has, up to and including this one."""
    return int(cursor.partition(b"-")[2])


def stored_entry(id_: bytes, event: bytes) -> Entry:
    return Entry(int(id_.partition(b"-")[0]), decode_event(event))
