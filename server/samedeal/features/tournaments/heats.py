"""The rooms of a stage: opening them, starting them together, and learning how they ended."""

import asyncio
import contextlib
from collections.abc import AsyncIterator, Sequence
from functools import partial

from msgspec.structs import replace

from samedeal.errors import Refused
from samedeal.features.accounts import PlayerStore
from samedeal.features.games import Dealer, Sealed, SharedDeals
from samedeal.features.rooms import RaceLifecycle, RoomDirectory, new_id
from samedeal.features.tournaments import draw, places
from samedeal.features.tournaments.model import Heat, Run, Tournament
from samedeal.protocol.occasions import TournamentHeat
from samedeal.race import events as ev
from samedeal.race.occasions import stage_deal
from samedeal.race.room import Room
from samedeal.race.settings import in_effect
from samedeal.rules.games import GAMES
from samedeal.runtime.live import LiveRoom
from samedeal.runtime.node import Node
from samedeal.runtime.results import ResultStore


class Heats:
    def __init__(self, node: Node, dealer: Dealer, lifecycle: RaceLifecycle) -> None:
        self._node = node
        self._dealer = dealer
        self._lifecycle = lifecycle
        self._deals = SharedDeals(node.database)
        self._directory = RoomDirectory(node.database)
        self._players = PlayerStore(node.database)
        self._results = ResultStore(node.database)

    async def open(self, tournament: Tournament, field: Sequence[str]) -> tuple[Heat, ...]:
        """Seals the next stage's deal and opens its rooms. Unless the stage is then stored, they idle out."""
        stage, groups = len(tournament.stages) + 1, draw.heats_of(field, tournament.heat_size)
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
                await self._directory.keep_watch_key(live.room.key, code)
                return Heat(players, code, live.room.key, new_id())

        return tuple(await asyncio.gather(*(open_heat(*numbered) for numbered in enumerate(groups, 1))))

    @contextlib.asynccontextmanager
    async def hold(self, heats: Sequence[Heat]) -> AsyncIterator[dict[Heat, LiveRoom]]:
        """Leaves out a room that has idled out, as one does if no node runs for days."""
        held: dict[Heat, LiveRoom] = {}

        async def hold_one(heat: Heat) -> None:
            try:
                held[heat] = await stack.enter_async_context(self._node.rooms.hold(heat.code))
            except Refused as refused:
                if refused.code != "no_room":
                    raise

        async with contextlib.AsyncExitStack() as stack:
            # Every hold must be on the stack before a failure unwinds it.
            failures = await asyncio.gather(*map(hold_one, heats), return_exceptions=True)
            if failure := next(filter(None, failures), None):
                raise failure
            yield held

    async def start(self, tournament: Tournament, held: dict[Heat, LiveRoom]) -> None:
        """Commands given in one turn of the loop share a commit, and so a starting instant."""
        deal = await self._seal(tournament, len(tournament.stages))
        start = partial(_start, deal, places.onlookers(tournament))
        await asyncio.gather(*(self._lifecycle.expect(heat.code, heat.race) for heat in held))
        await asyncio.gather(*(live.command(partial(start, heat.race)) for heat, live in held.items()))

    async def runs(self, tournament: Tournament, heat: Heat, live: LiveRoom | None) -> list[Run] | None:
        """How a heat went, or None while it goes on."""
        missing: Sequence[int] = ()
        if live is not None:
            # After an outage, racers are given time to find their way back.
            if self._node.heartbeat.settled and _give_up_on_absent(tournament, live.room, live.now()):
                await live.command(partial(_give_up_on_absent, tournament))
                await live.refresh()
            if live.room.race is None or live.room.running:
                return None
            await self._lifecycle.finish(live)
            missing = absent(live.room)
        result = await self._results.of_race(heat.race)
        if result is None and live is not None:
            return None
        if result is None or not result.outcomes:
            return [Run("absent", 1, 0, 0)] * len(heat.players)
        return [
            Run("absent" if o.seat in missing else o.status, o.place, o.best, result.ranking_ms(o))
            for o in result.outcomes
        ]

    async def reveal(self, tournament: Tournament) -> None:
        await self._deals.reveal(stage_deal(tournament.id, len(tournament.stages)))

    async def _seal(self, tournament: Tournament, stage: int) -> Sealed:
        game, difficulty = GAMES[tournament.settings.game], tournament.settings.difficulty
        return await self._dealer.seal(game, difficulty, stage_deal(tournament.id, stage))


def absent(room: Room) -> list[int]:
    """The seats that nobody has ever come to."""
    return [seat for seat, member in enumerate(room.members.values()) if member.tab is None]


def waits_only_for_absent(room: Room) -> bool:
    race, missing = room.running, absent(room)
    return race is not None and all(
        seat in missing for seat, racer in enumerate(race.racers) if racer.playing
    )


def _give_up_on_absent(tournament: Tournament, room: Room, now: int) -> list[ev.Event]:
    race = room.running
    if race is None or race.elapsed(now) < tournament.patience * 1000 or not waits_only_for_absent(room):
        return []
    return [
        ev.Retired(seat, "resigned", kicked=True) for seat, racer in enumerate(race.racers) if racer.playing
    ]


def _start(deal: Sealed, onlookers: tuple[str, ...], race: str, room: Room, now: int) -> list[ev.Event]:
    if room.races:
        return []
    # Nobody pressed Ready, so staying away costs no rating.
    entrants = tuple(replace(member.entrant, unready=True) for member in room.members.values())
    number, settings = str(deal.number), in_effect(room.settings, room.policy)
    return [ev.Started(race, settings, "sealed", number, deal.salt, entrants, room.occasion, onlookers)]
