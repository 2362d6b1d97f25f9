"""What can be looked up about rooms: the public list, watch-only keys, and who is online."""

from collections.abc import Mapping
from typing import Final

import msgspec

from samedeal.features.rooms.broadcast import Claim
from samedeal.protocol.rooms import Listing
from samedeal.race import events as ev
from samedeal.race import membership, views
from samedeal.race.room import Room
from samedeal.runtime.live import LiveRoom
from samedeal.storage.database import PREFIX, Store, confirmed
from samedeal.transport.context import Service

_LISTING_MS: Final = 60_000
"""A listing that no node has refreshed for this long is dropped."""
_OPEN: Final = PREFIX + "open"
_LISTED: Final = 50
_WATCH_KEY_S: Final = 30 * 86400


class RoomDirectory(Store):
    """Stores the list of public rooms, and the room that each watch-only key opens."""

    async def update_listings(self, listings: Mapping[str, Listing | None], now: int) -> None:
        pipeline = self._redis.pipeline(transaction=False)
        for code, listing in listings.items():
            if listing is None:
                pipeline.zrem(_OPEN, code)
            else:
                pipeline.set(f"{_OPEN}:{code}", msgspec.json.encode(listing), px=_LISTING_MS)
                pipeline.zadd(_OPEN, {code: now})
        pipeline.zremrangebyscore(_OPEN, "-inf", now - _LISTING_MS)
        await pipeline.execute()

    async def open_rooms(self) -> list[Listing]:
        codes = await self._redis.zrevrange(_OPEN, 0, _LISTED - 1)
        found = await self._database.each("get", (f"{_OPEN}:{code.decode()}" for code in codes))
        return [msgspec.json.decode(listing, type=Listing) for listing in found if listing]

    async def keep_watch_key(self, key: str, code: str) -> None:
        ttl = self._database.timekeeper.ttl(_WATCH_KEY_S)
        await confirmed(self._database, "SET", f"{PREFIX}watch:{key}", code, "EX", ttl)

    async def code_behind(self, key: str) -> str | None:
        code = await self._redis.get(f"{PREFIX}watch:{key}")
        return None if code is None else str(code.decode())


class Presence(Service):
    """Polls this node's rooms, to refresh their listings and to record members who have gone away."""

    _directory: RoomDirectory

    def __post_init__(self) -> None:
        self._listed: dict[LiveRoom, tuple[object, int]] = {}
        """Each room's revision and phase when its listing was last written, and the time of that."""

    async def list_rooms(self) -> None:
        now = self._node.clock.now()
        changes: dict[str, Listing | None] = {}
        listed = {}
        # A room that was just unloaded is checked once more, since its last player has probably left.
        for live in {**self._listed, **dict.fromkeys(self._node.rooms.loaded.values())}:
            if live.room.policy.scope is not None:
                continue
            state = live.room.revision, live.room.phase(now)
            before, at = listed[live] = self._listed.get(live, (None, 0))
            if live.room.length and (state != before or now - at > _LISTING_MS / 2):
                changes[live.room.code], listed[live] = views.listing(live.room, now), (state, now)
        if changes:
            await self._directory.update_listings(changes, now)
        self._listed = {live: entry for live, entry in listed.items() if not live.is_abandoned}

    async def record_absences(self) -> None:
        for live in self._node.rooms.loaded.values():
            if live.idle and self._absences(live.room, live.now()):
                self._node.background.start(live.command(self._absences))

    def _absences(self, room: Room, now: int) -> list[ev.Event]:
        heartbeat = self._node.heartbeat
        if not heartbeat.settled:
            return []
        return membership.absences(room, now, lambda claim: not heartbeat.is_alive(Claim.node_of(claim)))
