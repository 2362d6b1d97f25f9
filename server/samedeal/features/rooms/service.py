"""Finding a room, and the steps of a race that need more than its log: dealing, archiving and voiding."""

import asyncio
import contextlib
import secrets
from collections.abc import AsyncIterator
from functools import partial

from samedeal import timers
from samedeal.errors import Refused
from samedeal.features.accounts import PlayerStore, ScopeStore
from samedeal.features.games import Dealer, RaceArchive, RaceHistory
from samedeal.protocol import rooms as api
from samedeal.protocol.clubs import NoLongerInClub
from samedeal.race import codes, lobby
from samedeal.race import events as ev
from samedeal.race.race import Race
from samedeal.race.room import Room
from samedeal.rules.games import GAMES
from samedeal.runtime.jobs import RACE_JOB
from samedeal.runtime.live import LiveRoom
from samedeal.transport.context import Service
from samedeal.transport.session import Session


def new_id() -> str:
    return secrets.token_hex(6)


class RaceLifecycle(Service):
    """Deals a race when its room is ready, and archives it when it has ended.

    Any node may do either, and several may at once, because only one append wins. A race has a due job from
    before its start until it is archived. Nodes that hold the room keep postponing that job, like a lease,
    so it fires only if none of them is left.
    """

    _dealer: Dealer
    _race_archive: RaceArchive

    def __post_init__(self) -> None:
        self._tasks: dict[LiveRoom, asyncio.Task[None]] = {}

    def start(self, live: LiveRoom) -> None:
        """Starts dealing or archiving in the background, if either is due."""
        if live not in self._tasks and not live.is_abandoned and _has_work(live):
            live.holders += 1
            self._tasks[live] = self._node.background.start(self._work(live))

    async def finish(self, live: LiveRoom) -> None:
        """Like `start`, and waits until nothing is due."""
        self.start(live)
        if live in self._tasks:
            await asyncio.shield(self._tasks[live])

    async def expect(self, code: str, race: str) -> None:
        """Schedules a race's job. Call it before the race starts, so that a crash cannot orphan the race."""
        await self._jobs.schedule(RACE_JOB, f"{code}/{race}", self._node.clock.now() + timers.RACE_LEASE_MS)

    async def take_over(self) -> None:
        """Starts what is overdue, because the node that should have done it may have died."""
        for live in self._node.rooms.loaded.values():
            if live.room.revised_at < live.now() - timers.ROOM_TAKEOVER_MS:
                self.start(live)

    async def renew_leases(self) -> None:
        loaded = (
            (code, live.room.unarchived) for code, live in self._node.rooms.loaded.items() if live.holders
        )
        races = (f"{code}/{race.id}" for code, race in loaded if race)
        await self._jobs.postpone(RACE_JOB, races, self._node.clock.now() + timers.RACE_LEASE_MS)

    async def run_job(self, subject: str) -> int | None:
        """Loads the room, which ends an overdue race, and archives the race. Returns when to run again."""
        code, _, race_id = subject.partition("/")
        async with self._node.rooms.hold_if_exists(code) as live:
            if live is None:
                return None
            await self.finish(live)
            race = live.room.unarchived
            if race is None or race.id != race_id:
                return None
            return race.deadline if live.holders == 1 else live.now() + timers.RACE_LEASE_MS

    async def _work(self, live: LiveRoom) -> None:
        try:
            while _has_work(live):
                await (self._deal(live) if live.room.unarchived is None else self._archive(live))
        finally:
            del self._tasks[live]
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
        # Confirm the log first: a failover could still undo a finish that came by pub/sub.
        await live.refresh()
        await self._race_archive.record(race)

        def archived(room: Room, now: int) -> list[ev.Event]:
            return [ev.Archived(race.id)] if room.unarchived is race else []

        await live.command(archived)
        await self._jobs.cancel(RACE_JOB, f"{live.room.code}/{race.id}")


class VoidMarker(Service):
    """Marks voided results and banned players in the results that this node's rooms are showing."""

    _history: RaceHistory

    def __post_init__(self) -> None:
        self._checked: set[tuple[Race, int]] = set()
        """Each finished race with the generation of the exclusions at which it was last checked."""

    async def poll(self) -> None:
        finished = {
            live: race
            for live in self._node.rooms.loaded.values()
            if live.holders and (race := live.room.race) and race.ended is not None
        }
        generation = await self._results.generation() if finished else 0
        for live, race in finished.items():
            if (race, generation) not in self._checked:
                seats = await self._history.void_seats(race)
                if seats != _void_seats(race):
                    await live.command(partial(_mark_void, race, seats))
        self._checked = {(race, generation) for race in finished.values()}


class RoomService(Service):
    """The steps that every way into a room shares, whichever feature opened the room."""

    _lifecycle: RaceLifecycle
    _players: PlayerStore
    _scopes: ScopeStore

    async def entrant(self, session: Session) -> ev.Entrant:
        """The sender, read from the store each time so that a ban or a rename reaches an open connection."""
        return (await self._players.get(session.named())).entrant

    async def begin(self, code: str, player: str) -> None:
        """Starts the one race of a room that has no lobby, unless it has been started."""
        async with self._node.rooms.hold(code) as live:
            if player not in live.room.members:  # Their room expired, and its code was reused.
                raise Refused(api.NoSuchRoom())
            await live.command(lambda room, now: lobby.begin(room, player))
            await self._lifecycle.finish(live)

    @contextlib.asynccontextmanager
    async def find(self, typed: str, address: str, player: str | None) -> AsyncIterator[LiveRoom]:
        """Holds the room that a client names, counting wrong guesses against its address.

        Past the limit a right guess is refused too, or guessing would still work. Members are let in,
        so that one guest's typing cannot lock a party out of its race.
        """
        guesses = self._context.rate_limiters.wrong_codes
        if player is None:
            guesses.check(address)
        try:
            async with self._node.rooms.hold(codes.read_code(typed)) as live:
                if player not in live.room.members:
                    guesses.check(address)
                if not await self._scopes.admits(live.room.policy.scope, player):
                    raise Refused(NoLongerInClub() if player in live.room.members else api.NoSuchRoom())
                yield live
        except Refused as refused:
            if refused.code == "no_room":
                guesses.spend(address)
            raise


def _void_seats(race: Race) -> tuple[int, ...]:
    return tuple(seat for seat, racer in enumerate(race.racers) if racer.void)


def _mark_void(race: Race, seats: tuple[int, ...], room: Room, now: int) -> list[ev.Event]:
    return [ev.Voided(seats)] if room.race is race and seats != _void_seats(race) else []


def _has_work(live: LiveRoom) -> bool:
    race = live.room.unarchived
    return race.ended is not None if race is not None else lobby.wants_start(live.room, live.now())
