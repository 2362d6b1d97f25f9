"""Keeps up with who is there: lists the public rooms, and notes players who have gone without a word."""

from samedeal.features.rooms.broadcast import Claim
from samedeal.features.rooms.directory import LISTING_MS, RoomDirectory
from samedeal.protocol.rooms import Listing
from samedeal.race import events as ev
from samedeal.race import membership, views
from samedeal.race.room import Room
from samedeal.runtime.live import LiveRoom
from samedeal.runtime.node import Node


class Presence:
    def __init__(self, node: Node, directory: RoomDirectory) -> None:
        self._node = node
        self._directory = directory
        self._listed: dict[LiveRoom, tuple[object, int]] = {}

    async def list_rooms(self) -> None:
        now = self._node.clock.now()
        changes: dict[str, Listing | None] = {}
        listed = {}
        # A room that has just been let go gets one last look, since its last player has probably left.
        for live in {**self._listed, **dict.fromkeys(self._node.rooms.held.values())}:
            if live.room.policy.scope is not None:
                continue
            state = live.room.revision, live.room.phase(now)
            before, at = listed[live] = self._listed.get(live, (None, 0))
            if live.room.length and (state != before or now - at > LISTING_MS / 2):
                changes[live.room.code], listed[live] = views.listing(live.room, now), (state, now)
        if changes:
            await self._directory.update_listings(changes, now)
        self._listed = {live: entry for live, entry in listed.items() if not live.is_abandoned}

    async def note_absences(self) -> None:
        for live in self._node.rooms.held.values():
            if live.idle and self._absences(live.room, live.now()):
                self._node.background.start(live.command(self._absences))

    def _absences(self, room: Room, now: int) -> list[ev.Event]:
        heartbeat = self._node.heartbeat
        if not heartbeat.settled:
            return []
        return membership.absences(room, now, lambda link: not heartbeat.is_alive(Claim.node_of(link)))
