"""The steps in a race's life that need more than its log: dealing it, and archiving it.

Any node may do any chore, and several may at once: only one append wins. A race is a due job from before its
start until it is archived. Nodes that hold it keep putting that off, so it fires only if none does.
"""

import asyncio
import secrets
from typing import Final

from samedeal import timers
from samedeal.errors import Refused
from samedeal.features.games import Dealer, RaceArchive
from samedeal.race import events as ev
from samedeal.race import lobby
from samedeal.race.room import Room
from samedeal.rules.games import GAMES
from samedeal.runtime.jobs import RACE_JOB
from samedeal.runtime.live import LiveRoom
from samedeal.runtime.node import Node


def new_id() -> str:
    return secrets.token_hex(6)


class RaceLifecycle:
    JOB: Final = RACE_JOB

    def __init__(self, node: Node, dealer: Dealer, race_archive: RaceArchive) -> None:
        self._node = node
        self._dealer = dealer
        self._race_archive = race_archive
        self._busy: dict[LiveRoom, asyncio.Task[None]] = {}

    def start(self, live: LiveRoom) -> None:
        """Sets about whatever is due in the room."""
        if live not in self._busy and not live.is_abandoned and _are_due(live):
            live.holders += 1
            self._busy[live] = self._node.background.start(self._do(live))

    async def finish(self, live: LiveRoom) -> None:
        self.start(live)
        if live in self._busy:
            await asyncio.shield(self._busy[live])

    async def expect(self, code: str, race: str) -> None:
        """Comes before a race's start, so that no kill can leave the race unattended."""
        await self._node.jobs.schedule(
            self.JOB, f"{code}/{race}", self._node.clock.now() + timers.RACE_LEASE_MS
        )

    async def take_over(self) -> None:
        """Starts the chores that another node has dropped."""
        for live in self._node.rooms.held.values():
            if live.room.revised_at < live.now() - timers.ROOM_TAKEOVER_MS:
                self.start(live)

    async def renew_leases(self) -> None:
        held = ((code, live.room.unarchived) for code, live in self._node.rooms.held.items() if live.holders)
        races = (f"{code}/{race.id}" for code, race in held if race)
        await self._node.jobs.postpone(self.JOB, races, self._node.clock.now() + timers.RACE_LEASE_MS)

    async def run_job(self, subject: str) -> int | None:
        """Holding a room is enough to end a race that is due; this also archives it."""
        code, _, race_id = subject.partition("/")
        try:
            async with self._node.rooms.hold(code) as live:
                await self.finish(live)
                race = live.room.unarchived
                if race is None or race.id != race_id:
                    return None
                return race.deadline if live.holders == 1 else live.now() + timers.RACE_LEASE_MS
        except Refused as refused:
            if refused.code != "no_room":
                raise
            return None

    async def _do(self, live: LiveRoom) -> None:
        try:
            while _are_due(live):
                await (self._deal(live) if live.room.unarchived is None else self._archive(live))
        finally:
            del self._busy[live]
            live.holders -= 1

    async def _deal(self, live: LiveRoom) -> None:
        room = live.room
        settings, game = room.settings, GAMES[room.settings.game]
        salt: str | None = None
        if room.deal is None:
            number, salt = await self._dealer.seal(game, settings.difficulty, room.policy.shared_deal)
        else:
            number = int(room.deal.deal)
        has_bots = any(member.speed is not None for member in room.members.values())
        bot_line = await self._dealer.bot_line(game, number) if has_bots else None
        prepared = lobby.Prepared(new_id(), settings, number, salt, bot_line)
        await self.expect(room.code, prepared.race)
        await live.command(lambda room, now: lobby.start(room, now, prepared))

    async def _archive(self, live: LiveRoom) -> None:
        race = live.room.unarchived
        assert race is not None
        # A finish that was only heard of could still be undone by a failover.
        await live.refresh()
        await self._race_archive.record(race)

        def archived(room: Room, now: int) -> list[ev.Event]:
            return [ev.Archived(race.id)] if room.unarchived is race else []

        await live.command(archived)
        await self._node.jobs.cancel(self.JOB, f"{live.room.code}/{race.id}")


def _are_due(live: LiveRoom) -> bool:
    race = live.room.unarchived
    return race.ended is not None if race is not None else lobby.wants_start(live.room, live.now())
