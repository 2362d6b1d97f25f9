"""Runs tournaments. Any node may take a step, and several may try at once: only one compare-and-set wins.

A stage's rooms are opened before the stage is stored, and started after. So a node that dies at any point
leaves either unused rooms, which expire, or a stored stage, which the tournament's job starts.
"""

import asyncio
import contextlib
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from functools import partial

from msgspec.structs import replace

from samedeal import timers
from samedeal.errors import Refused
from samedeal.features.accounts import PlayerChanged, PlayerStore
from samedeal.features.clubs import ClubDeleted
from samedeal.features.games import GamesFeature, Sealed
from samedeal.features.notifications import Notifier
from samedeal.features.rankings import LeaderboardService
from samedeal.features.rooms import RoomsFeature, new_id
from samedeal.features.tournaments import model
from samedeal.features.tournaments.model import Heat, SeatResult, Stage, Tournament
from samedeal.features.tournaments.store import TournamentStore
from samedeal.protocol.notices import HeatReady, TournamentResult
from samedeal.protocol.occasions import TournamentHeat
from samedeal.protocol.tournaments import NoSuchTournament, TooFewEntrants
from samedeal.race import events as ev
from samedeal.race import lobby
from samedeal.race.occasions import club_scope, stage_deal
from samedeal.race.room import Room
from samedeal.race.settings import in_effect
from samedeal.rules.games import GAMES
from samedeal.runtime.live import LiveRoom
from samedeal.runtime.rooms import RoomRevised
from samedeal.transport.context import Service


class HeatRooms(Service):
    """Opens the rooms of a stage on one sealed deal, starts them together, and reads how they ended."""

    _players: PlayerStore
    _games: GamesFeature
    _rooms: RoomsFeature

    async def open(self, tournament: Tournament, field: Sequence[str]) -> tuple[Heat, ...]:
        """Seals the next stage's deal and opens its rooms."""
        stage, groups = len(tournament.stages) + 1, model.heats_of(field, tournament.heat_size)
        await self._seal(tournament, stage)
        profiles = await self._players.profiles(field)
        is_final = len(groups) == 1
        is_open = is_final and tournament.open_final

        async def open_heat(number: int, players: tuple[str, ...]) -> Heat:
            entrants = [profiles[id].player.entrant for id in players]
            occasion = TournamentHeat(
                tournament.id, stage, None if is_final else number, tournament.scope, is_open
            )
            code = await self._node.rooms.open(entrants, tournament.settings, None, occasion)
            async with self._node.rooms.hold(code) as live:
                await self._rooms.directory.keep_watch_key(live.room.key, code)
                return Heat(players, code, live.room.key, new_id())

        return tuple(await asyncio.gather(*(open_heat(*numbered) for numbered in enumerate(groups, 1))))

    @contextlib.asynccontextmanager
    async def hold(self, heats: Sequence[Heat]) -> AsyncIterator[dict[Heat, LiveRoom]]:
        """Keeps the heats' rooms loaded. It leaves out a room that expired while no node ran for days."""
        rooms: dict[Heat, LiveRoom] = {}

        async def hold_one(heat: Heat) -> None:
            if live := await stack.enter_async_context(self._node.rooms.hold_if_exists(heat.code)):
                rooms[heat] = live

        async with contextlib.AsyncExitStack() as stack:
            # Every room must be on the stack before a failure unwinds it, or one would never be released.
            failures = await asyncio.gather(*map(hold_one, heats), return_exceptions=True)
            if failure := next(filter(None, failures), None):
                raise failure
            yield rooms

    async def start(self, tournament: Tournament, rooms: dict[Heat, LiveRoom]) -> None:
        deal = await self._seal(tournament, len(tournament.stages))
        start = partial(_start_race, deal, model.onlookers(tournament))
        await asyncio.gather(*(self._rooms.lifecycle.expect(heat.code, heat.race) for heat in rooms))
        # Commands from one iteration of the event loop share a commit, so all heats start at the same time.
        await asyncio.gather(*(live.command(partial(start, heat.race)) for heat, live in rooms.items()))

    async def results(
        self, tournament: Tournament, heat: Heat, live: LiveRoom | None
    ) -> list[SeatResult] | None:
        """A heat's results, or None while it goes on. It ends a heat that only waits for absent racers."""
        absent: Sequence[int] = ()
        if live is not None:
            # After an outage the heartbeat is not settled, which gives racers time to reconnect.
            if self._node.heartbeat.settled and _retire_absent(tournament, live.room, live.now()):
                await live.command(partial(_retire_absent, tournament))
                await live.refresh()
            if live.room.race is None or live.room.running:
                return None
            await self._rooms.lifecycle.finish(live)
            absent = _absent_seats(live.room)
        result = await self._results.of_race(heat.race)
        if result is None and live is not None:
            return None
        if result is None or not result.outcomes:
            return [SeatResult("absent", 1, 0, 0)] * len(heat.players)
        return [
            SeatResult("absent" if o.seat in absent else o.status, o.place, *result.score(o))
            for o in result.outcomes
        ]

    async def reveal_deal(self, tournament: Tournament) -> None:
        await self._games.shared_deals.reveal(stage_deal(tournament.id, len(tournament.stages)))

    async def erase_deals(self, tournament: Tournament) -> None:
        # The next stage's deal is sealed before that stage is stored, so there can be one more.
        for stage in range(1, len(tournament.stages) + 2):
            await self._games.shared_deals.erase(stage_deal(tournament.id, stage))
            await self._rooms.attempts.erase(stage_deal(tournament.id, stage))

    async def _seal(self, tournament: Tournament, stage: int) -> Sealed:
        game, difficulty = GAMES[tournament.settings.game], tournament.settings.difficulty
        return await self._games.dealer.seal(game, difficulty, stage_deal(tournament.id, stage))


class TournamentService(Service):
    """Starts each stage when it is asked for or due, records the heats that end, and announces the winner."""

    JOB = "tournament"

    _store: TournamentStore
    _heats: HeatRooms
    _leaderboards: LeaderboardService
    _notifier: Notifier

    async def start_stage(
        self, id: str, should_start: Callable[[Tournament], Awaitable[bool]], request: int | None = None
    ) -> None:
        """`should_start` runs inside the compare-and-set, so it sees the tournament that gets the stage."""

        async def step(tournament: Tournament) -> Tournament:
            if not await should_start(tournament):
                return tournament
            return await self._with_next_stage(tournament, request)

        await self._store.update(id, step)
        await self.poll(id)

    async def poll(self, id: str, only_room: str | None = None) -> None:
        """Starts the heats that have not started, and records the results of those that are over."""
        tournament = await self._store.get(id)
        if (stage := tournament.under_way) is None:
            return
        heats = [heat for heat in stage.heats if heat.results is None and only_room in (None, heat.code)]
        async with self._heats.hold(heats) as rooms:
            if not all(live.room.races for live in rooms.values()):
                await self._heats.start(tournament, rooms)
                # If this node stalled before it stored the stage, the job found no stage and has ended.
                await self._schedule_poll(id)
                notice = HeatReady(path=tournament.page, tournament=tournament.name)
                key = f"tournament:{id}:{len(tournament.stages)}"
                await self._notifier.tell_within(tournament.scope, key, stage.players, notice)
            for heat in heats:
                if results := await self._heats.results(tournament, heat, rooms.get(heat)):
                    await self._store.update(id, partial(self._with_heat_over, heat, results))

    async def stop_stalled(self, tournament: Tournament, organiser: str) -> None:
        """Ends every heat that may be ended. It is refused only if some heats go on and none was ended."""

        def stop(room: Room, now: int) -> list[ev.Event]:
            return lobby.stop(room, organiser, now)

        async with self._heats.hold(tournament.under_way.heats if tournament.under_way else ()) as rooms:
            running = [live for live in rooms.values() if live.room.running]
            errors = await asyncio.gather(*(live.command(stop) for live in running), return_exceptions=True)
        if errors and errors[0] and all(errors):
            raise errors[0]

    async def run_job(self, id: str) -> int | None:
        """Starts a stage that is due, and polls the one under way. Returns when to run again."""

        async def is_due(tournament: Tournament) -> bool:
            due = tournament.starts is not None and tournament.starts <= self._node.clock.now()
            return due and self._node.heartbeat.settled

        try:
            await self.start_stage(id, is_due)
        except Refused as refused:
            if isinstance(refused.reason, NoSuchTournament):
                return None
            if not isinstance(refused.reason, TooFewEntrants):
                raise
            await self._store.update(id, model.unschedule)
        tournament = await self._store.get(id)
        if tournament.finished:
            await self._announce_winner(tournament)
        return self._node.clock.now() + timers.STAGE_CHECK_MS if tournament.under_way else tournament.starts

    async def excluded(self, tournament: Tournament) -> set[str]:
        return await self._results.excluded(model.exclusion_ids(tournament))

    def room_revised(self, event: RoomRevised) -> None:
        """Polls a heat as soon as it is over, so that its racers need not wait for the job's next run."""
        room = event.live.room
        if not isinstance(room.occasion, TournamentHeat) or room.race is None:
            return
        someone_came = any(member.online for member in room.members.values())
        if room.unarchived is None or (someone_came and _waits_only_for_absent(room)):
            self._node.background.start(self.poll(room.occasion.tournament, room.code))

    async def player_changed(self, event: PlayerChanged) -> None:
        if event.deleted:
            await self._store.delete_list(event.id)

    async def club_deleted(self, event: ClubDeleted) -> None:
        scope = club_scope(event.club)
        for tournament in await self._store.listed(scope):
            await self._heats.erase_deals(tournament)
            await self._store.delete(tournament)
        await self._store.delete_list(scope)

    async def _with_next_stage(self, tournament: Tournament, request: int | None) -> Tournament:
        ratings = await self._leaderboards.ratings(tournament.settings.game, tournament.entrants)
        if not (field := model.next_field(tournament, await self.excluded(tournament), ratings)):
            return model.finish(tournament)
        heats = await self._heats.open(tournament, field)
        await self._schedule_poll(tournament.id)
        return model.add_stage(tournament, field, Stage(heats, request))

    async def _with_heat_over(
        self, heat: Heat, results: list[SeatResult], tournament: Tournament
    ) -> Tournament:
        after = model.end_heat(tournament, heat.race, results, self._node.clock.now())
        if tournament.under_way and not after.under_way:
            await self._heats.reveal_deal(tournament)
        return after

    async def _schedule_poll(self, id: str) -> None:
        await self._jobs.schedule(self.JOB, id, self._node.clock.now() + timers.STAGE_CHECK_MS)

    async def _announce_winner(self, tournament: Tournament) -> None:
        if winner := model.winner(tournament, await self.excluded(tournament)):
            notice = TournamentResult(path=tournament.page, tournament=tournament.name, player=winner)
            key = f"tournament:{tournament.id}:result"
            await self._notifier.tell_within(tournament.scope, key, tournament.entrants, notice)


def _start_race(deal: Sealed, onlookers: tuple[str, ...], race: str, room: Room, now: int) -> list[ev.Event]:
    if room.races:
        return []
    # Nobody pressed Ready, so a racer who stays away loses no rating.
    entrants = tuple(replace(member.entrant, unready=True) for member in room.members.values())
    number, settings = str(deal.number), in_effect(room.settings, room.policy)
    return [ev.Started(race, settings, "sealed", number, deal.salt, entrants, room.occasion, onlookers)]


def _absent_seats(room: Room) -> list[int]:
    """The seats whose racers have never entered the room."""
    return [seat for seat, member in enumerate(room.members.values()) if member.tab is None]


def _waits_only_for_absent(room: Room) -> bool:
    race, absent = room.running, _absent_seats(room)
    return race is not None and all(seat in absent for seat, racer in enumerate(race.racers) if racer.playing)


def _retire_absent(tournament: Tournament, room: Room, now: int) -> list[ev.Event]:
    race = room.running
    if race is None or race.elapsed(now) < tournament.patience * 1000 or not _waits_only_for_absent(room):
        return []
    return [
        ev.Retired(seat, "resigned", kicked=True) for seat, racer in enumerate(race.racers) if racer.playing
    ]
