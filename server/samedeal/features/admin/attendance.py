"""Who is on. Each node reports its own connections, so that any node can answer for all."""

from typing import Final

import msgspec
from msgspec.structs import replace

from samedeal.features.accounts import PlayerStore
from samedeal.features.rooms.subscription import subscription_of
from samedeal.protocol import owner as api
from samedeal.protocol.players import Player
from samedeal.race.room import Room
from samedeal.storage.database import DISPOSABLE
from samedeal.transport.context import Context
from samedeal.transport.viewer import Viewer

_REPORTS: Final = DISPOSABLE + "attendance"
"""A hash by node."""
_FRESH_MS: Final = 10_000


class _Report(msgspec.Struct):
    at: int
    players: set[str]
    nameless: int
    rooms: list[api.OccupiedRoom]
    """Their members have no names, which are looked up on reading."""


class Attendance:
    def __init__(self, context: Context) -> None:
        self._context = context
        self._redis = context.database.redis
        self._has_report = False

    async def report(self) -> None:
        node, sessions = self._context.node, self._context.sessions
        if not sessions:
            if self._has_report:
                await self._redis.hdel(_REPORTS, node.id)
        else:
            now, players = node.clock.now(), [session.player for session in sessions if not session.is_banned]
            rooms = {each.live.room for each in map(subscription_of, sessions) if each}
            report = _Report(
                now,
                set(filter(None, players)),
                players.count(None),
                [_described(room, now) for room in rooms],
            )
            await self._redis.hset(_REPORTS, node.id, msgspec.msgpack.encode(report))
        self._has_report = bool(sessions)

    async def overview(self, viewer: Viewer, route: api.ReadOverview) -> api.Overview:
        await self.report()
        reports = await self._fresh_reports()
        online = {await viewer.named(), *(player for report in reports for player in report.players)}
        rooms = {room.code: room for report in reports for room in report.rooms}
        members = {member.id for room in rooms.values() for member in room.members}
        profiles = await PlayerStore(self._context.database).profiles(online | members)
        named = {id: Player(id, profile.player.name) for id, profile in profiles.items()}
        return api.Overview(
            sorted((named[id] for id in online), key=lambda player: player.name.casefold()),
            sum(report.nameless for report in reports),
            [
                replace(room, members=[named[each.id] for each in room.members])
                for _, room in sorted(rooms.items())
            ],
        )

    async def _fresh_reports(self) -> list[_Report]:
        """Oldest first. Those of nodes that have died are thrown away."""
        reports, since = [], self._context.node.clock.now() - _FRESH_MS
        for node, stored in (await self._redis.hgetall(_REPORTS)).items():
            if (report := msgspec.msgpack.decode(stored, type=_Report)).at >= since:
                reports.append(report)
            else:
                await self._redis.hdel(_REPORTS, node)
        return sorted(reports, key=lambda report: report.at)


def _described(room: Room, now: int) -> api.OccupiedRoom:
    members = [Player(id, "") for id, member in room.members.items() if not member.scripted]
    return api.OccupiedRoom(
        room.code, room.settings.game, room.phase(now), members, room.policy.no_newcomers is None
    )
