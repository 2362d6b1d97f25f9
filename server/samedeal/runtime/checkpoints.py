"""Lets a node load a room from the start of its last race, without reading the whole log.

A checkpoint is the room's state just before an entry that starts a race. It is only a cache: if it is
missing, is from another release or does not match the log, the whole log is folded instead.
"""

import dataclasses
import zlib
from importlib import metadata
from typing import Final, NamedTuple

import msgspec

from samedeal.race.events import Entry
from samedeal.race.room import Room
from samedeal.runtime.appends import IDLE_ROOM_S, room_key, stored_entry
from samedeal.runtime.roomlog import PAGE
from samedeal.storage.database import UNAVAILABLE, Script, Store

_UNUSABLE: Final[tuple[type[Exception], ...]] = (*UNAVAILABLE, msgspec.DecodeError)
_RELEASE: Final = b"%x" % zlib.crc32(f"{metadata.version('samedeal')} {list(Room.__annotations__)}".encode())

# A checkpoint contains chat messages, so it must expire no later than the log.
_EXPIRE_WITH_LOG: Final = f"""
local ttl = redis.call('PTTL', log)
redis.call('PEXPIRE', checkpoint, ttl == -1 and {IDLE_ROOM_S * 1000} or ttl)
"""
_SAVE: Final = Script(f"""
local log, checkpoint = unpack(KEYS)
redis.call('HSET', checkpoint, 'release', ARGV[1], 'cursor', ARGV[2], 'room', ARGV[3])
{_EXPIRE_WITH_LOG}""")
_LOAD: Final = Script(f"""
local log, checkpoint = unpack(KEYS)
local release, cursor, room = unpack(redis.call('HMGET', checkpoint, 'release', 'cursor', 'room'))
local entry = release == ARGV[1] and redis.call('XRANGE', log, cursor, cursor)[1]
if not entry then return false end
{_EXPIRE_WITH_LOG}
return {{room, cursor, entry[2][2]}}""")


class Checkpoint(NamedTuple):
    cursor: bytes
    """The id of the entry that starts the race."""
    room: bytes


def checkpoint_before(start: Entry, room: Room) -> Checkpoint | None:
    """None while the log is short enough to read at once."""
    if room.length < PAGE:
        return None
    without_races = dataclasses.replace(room, race=None, previous_race=None, unarchived=None)
    return Checkpoint(b"%d-%d" % (start.at, room.length + 1), msgspec.json.encode(without_races))


class Checkpoints(Store):
    """Saves and loads each room's latest checkpoint."""

    async def save(self, code: str, checkpoint: Checkpoint) -> None:
        await self._database.run(_SAVE, _keys(code), [_RELEASE, *checkpoint])

    async def load(self, code: str) -> tuple[Room, bytes] | None:
        """The room as its last finished race began, and the cursor from which to read on."""
        try:
            if (found := await self._database.run(_LOAD, _keys(code), [_RELEASE])) is None:
                return None
            state, cursor, event = found
            room = msgspec.json.decode(state, type=Room)
            room.apply(stored_entry(cursor, event))
        except _UNUSABLE:
            return None
        return room, cursor


def _keys(code: str) -> list[bytes]:
    return [room_key(code, "log"), room_key(code, "checkpoint")]
