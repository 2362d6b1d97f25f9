"""What an owner or `samedeal admin` does about players, rooms and results, and who is online."""

from collections.abc import AsyncIterator, Awaitable, Callable
from functools import partial
from typing import Final, NamedTuple

import msgspec
from msgspec.structs import replace

from samedeal.errors import Refused
from samedeal.features.accounts import Player, PlayerService, PlayerStore, Profile
from samedeal.features.admin.rooms import RoomModeration
from samedeal.features.admin.store import ActLog, ExclusionStore, OwnerStore
from samedeal.features.rooms import subscription_of
from samedeal.protocol import players as player_api
from samedeal.protocol.moderation import AmbiguousPlayer, DidNotPlay, UnknownPlayer, UnknownRace
from samedeal.protocol.owner import OccupiedRoom, Overview
from samedeal.race import membership
from samedeal.race.codes import read_code
from samedeal.race.names import is_player_id, name_key
from samedeal.race.results import Outcome, Result
from samedeal.race.room import Room
from samedeal.race.scoring import outcome_id
from samedeal.storage.database import DISPOSABLE
from samedeal.storage.pacing import batches
from samedeal.transport.context import Service

_PAGE: Final = 200
_REPORTS: Final = DISPOSABLE + "attendance"
"""A hash from each node to its last `_Report`."""
_REPORT_MS: Final = 10_000
"""A report that is older than this is from a node that has died."""


class Listed(NamedTuple):
    """One player's part in one race."""

    result: Result
    outcome: Outcome
    profile: Profile
    void: bool


class Moderation(Service):
    """Finds players and results, and acts on them. Every act is logged, and can be repeated if cut off.

    `by` is the owner who acts, or None for the command.
    """

    _players: PlayerStore
    _player_service: PlayerService
    _owners: OwnerStore
    _exclusions: ExclusionStore
    _rooms: RoomModeration
    log: ActLog

    async def named(self, who: str, *, deleted_too: bool = False) -> Profile:
        """The player with this id or name."""
        id = name_key(who)
        profiles = (await self._players.profiles([id, await self._players.id_of_name(who)])).values()
        found = [profile for profile in profiles if not profile.deleted or (deleted_too and profile.banned)]
        if not found:
            raise Refused(UnknownPlayer(repr(who)))
        if len(found) > 1:
            # Otherwise a cheat could take a rival's id as a name, and have the rival banned.
            namesake = next(profile.player.id for profile in found if profile.player.id != id)
            raise Refused(AmbiguousPlayer(repr(who), namesake))
        return found[0]

    async def with_id(self, id: str) -> Profile:
        if (profile := await self._players.profile(id)).deleted:
            raise Refused(UnknownPlayer(repr(id)))
        return profile

    async def find(self, text: str) -> list[Profile]:
        """The players with `text` in their name, or as their id."""
        found = list[Profile]()
        for ids in batches({name_key(text), *await self._players.search(text)}, _PAGE):
            found += (await self._players.profiles(ids)).values()
        return sorted(
            (each for each in found if not each.deleted), key=lambda each: each.player.name.casefold()
        )

    async def void(self, race: str, who: str | None, *, void: bool, by: str | None = None) -> list[Listed]:
        """Voids or restores one player's outcome in a race, or everyone's. Returns those outcomes."""
        result = await self._results.of_race(race)
        if result is None or not result.outcomes:
            raise Refused(UnknownRace(repr(race)))
        player = None if who is None else (await self.named(who)).player.id
        outcomes = {id: outcome for id, outcome in result.played.items() if player in (None, id)}
        if not outcomes:
            raise Refused(DidNotPlay(repr(who)))
        await self._exclusions.change(
            [outcome_id(race, outcome.seat) for outcome in outcomes.values()], excluded=void
        )
        for id in outcomes:
            await self.log.add(by, "void" if void else "unvoid", id, race)
        return [await self._listed(result, id) for id in outcomes]

    async def ban(self, player: str, *, banned: bool, by: str | None = None) -> None:
        async with self._player_service.changing(player):
            await self._exclusions.change([player], excluded=banned)
            await self.log.add(by, "ban" if banned else "unban", player)

    async def rename(self, player: str, name: str, *, by: str | None = None) -> str:
        async with self._player_service.changing(player):
            name = await self._players.set_name(player, name)
            await self.log.add(by, "rename", player)
        return name

    async def release(self, player: Player, *, by: str | None = None) -> str:
        async with self._player_service.changing(player.id):
            name = await self._players.release_name(player)
            await self.log.add(by, "release", player.id)
        return name

    async def delete(self, player: str, *, by: str | None = None) -> None:
        """Races that other players ran too are kept, with no name on this player's seat."""
        async with self._player_service.changing(player):
            await self._players.delete(player)
            await self._owners.change(player, owner=False)
            await self.log.add(by, "delete", player)
        await self._database.compact()

    async def redo_after_restore(self) -> None:
        """Repeats the bans, voids and deletions that came after a restored backup."""
        for id, is_deleted in (await self._exclusions.to_redo()).items():
            if not is_player_id(id):
                await self._exclusions.change([id], excluded=True)
            elif (profile := await self._players.profile(id)).banned or not profile.deleted:
                await self._exclusions.change([id], excluded=True)
                if is_deleted:
                    await self._players.delete(id)
                    await self._owners.change(id, owner=False)
                await self._player_service.announce_later(id)
            await self._exclusions.mark_redone(id)

    async def make_owner(self, player: str, *, owner: bool, by: str | None = None) -> None:
        await self._owners.change(player, owner=owner)
        await self.log.add(by, "owner" if owner else "unowner", player)

    async def one_time_code(self, player: str, *, by: str | None = None) -> str:
        """A recovery code that works once."""
        code = await self._players.new_one_time_code(player)
        await self.log.add(by, "link", player)
        return code

    async def close(self, room: str, *, by: str | None = None) -> str:
        """Closes the room with this code or link, and returns its code."""
        await self._rooms.command(code := read_code(room), lambda room, now: membership.close(room))
        await self.log.add(by, "close", subject=code)
        return code

    async def schedule_rebuild(self, *, by: str | None = None) -> None:
        await self._exclusions.new_generation()
        await self.log.add(by, "rebuild")

    def rebuild(self) -> AsyncIterator[tuple[int, int]]:
        return self._node.projections.rebuild()

    async def history(self, player: str) -> AsyncIterator[Listed]:
        """Newest first."""
        scopes = await self._results.scopes(player)
        async for result in _all_pages(partial(self._results.history, player, scopes=scopes)):
            yield await self._listed(result, player)

    async def history_page(self, player: str, skip: int, count: int) -> tuple[int, list[Listed]]:
        """How many races a player has, and some of them."""
        total, results = await self._results.history(player, skip, count, await self._results.scopes(player))
        return total, [await self._listed(result, player) for result in results]

    async def flagged(self) -> AsyncIterator[Listed]:
        """Impossibly fast wins that still count, newest first."""
        async for result in _all_pages(self._results.flagged):
            for player, outcome in result.played.items():
                if outcome.impossibly_fast:
                    listed = await self._listed(result, player)
                    if listed.profile.welcome and not listed.void:
                        yield listed

    async def _listed(self, result: Result, player: str) -> Listed:
        outcome = result.played[player]
        void = bool(await self._results.excluded([outcome_id(result.race, outcome.seat)]))
        return Listed(result, outcome, await self._players.profile(player), void)


class _Report(msgspec.Struct):
    """Who is connected to one node."""

    at: int
    players: set[str]
    nameless: int
    rooms: list[OccupiedRoom]
    """Their members have no names, which are looked up on reading."""


class Attendance(Service):
    """Says who is online. Each node reports its own connections, and any node adds the reports up."""

    _players: PlayerStore

    def __post_init__(self) -> None:
        self._has_report = False

    async def report(self) -> None:
        if self._context.sessions:
            now = self._node.clock.now()
            players = [session.player for session in self._context.sessions if not session.is_banned]
            rooms = {each.live.room for each in map(subscription_of, self._context.sessions) if each}
            occupied = [_occupied_room(room, now) for room in rooms]
            self._has_report = True
            report = _Report(now, set(filter(None, players)), players.count(None), occupied)
            await self._database.redis.hset(_REPORTS, self._node.id, msgspec.msgpack.encode(report))
        elif self._has_report:
            await self._database.redis.hdel(_REPORTS, self._node.id)
            self._has_report = False

    async def overview(self, viewer: str) -> Overview:
        await self.report()
        reports = await self._current_reports()
        online = {viewer, *(player for report in reports for player in report.players)}
        rooms = {room.code: room for report in reports for room in report.rooms}
        members = {member.id for room in rooms.values() for member in room.members}
        profiles = await self._players.profiles(online | members)
        named = {id: player_api.Player(id, profile.player.name) for id, profile in profiles.items()}
        return Overview(
            sorted((named[id] for id in online), key=lambda player: player.name.casefold()),
            sum(report.nameless for report in reports),
            [
                replace(room, members=[named[each.id] for each in room.members])
                for _, room in sorted(rooms.items())
            ],
        )

    async def _current_reports(self) -> list[_Report]:
        """Oldest first. It deletes the reports of nodes that have died."""
        reports, redis, since = [], self._database.redis, self._node.clock.now() - _REPORT_MS
        for node, stored in (await redis.hgetall(_REPORTS)).items():
            if (report := msgspec.msgpack.decode(stored, type=_Report)).at >= since:
                reports.append(report)
            else:
                await redis.hdel(_REPORTS, node)
        return sorted(reports, key=lambda report: report.at)


def _occupied_room(room: Room, now: int) -> OccupiedRoom:
    members = [player_api.Player(id, "") for id, member in room.members.items() if not member.scripted]
    return OccupiedRoom(
        room.code, room.settings.game, room.phase(now), members, room.policy.no_newcomers is None
    )


async def _all_pages(
    page: Callable[[int, int], Awaitable[tuple[int, list[Result]]]],
) -> AsyncIterator[Result]:
    skip = 0
    while results := (await page(skip, _PAGE))[1]:
        skip += len(results)
        for result in results:
            yield result
