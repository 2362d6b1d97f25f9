"""Takes finished races into the archive and the results, and gives them back."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass
from typing import Final

from async_lru import alru_cache
from msgspec.structs import replace

from samedeal.errors import Refused
from samedeal.features.accounts import Player, PlayerStore, ScopeStore
from samedeal.features.games.archive import ArchiveStore
from samedeal.features.games.shared import SharedDeals
from samedeal.protocol.results import NoSuchRace, StillSecret
from samedeal.race.events import Entry, Started
from samedeal.race.names import player_behind
from samedeal.race.occasions import occasion_of, policy_of
from samedeal.race.race import Race
from samedeal.race.results import Result, result_of
from samedeal.runtime.bus import AsyncEvent, Bus
from samedeal.runtime.projections import Projections
from samedeal.runtime.results import ResultStore
from samedeal.storage.database import Database

_ENTRIES_A_TURN: Final = 100

remembered = alru_cache(maxsize=8, ttl=10)
"""A whole room opens the same replay at the same moment, and one piece of work serves them all."""


@dataclass(frozen=True)
class RaceRecorded(AsyncEvent):
    """A race's result is stored. It is published again if the node dies before every handler has run."""

    result: Result


@dataclass(frozen=True)
class RaceErased(AsyncEvent):
    """A race is being erased, because its club or all of its players were deleted."""

    result: Result


class RaceArchive:
    def __init__(self, database: Database, projections: Projections, bus: Bus) -> None:
        self._bus = bus
        self._archive = ArchiveStore(database)
        self._scopes = ScopeStore(database)
        self._players = PlayerStore(database)
        self._projections = projections
        self._results = ResultStore(database)
        self._shared_deals = SharedDeals(database)
        self._entries = remembered(self._archive.entries)
        self._under_names = remembered(self._fold)

    async def record(self, race: Race) -> None:
        """Archives a finished race and counts it, once however often it is called."""
        # Names are looked up on reading, so that no rename or deletion has to rewrite the archive.
        entries = _renamed(race.entries, lambda player: "")
        kept = await self._archive.keep(race.id, entries)
        # After a failover a race can end twice, differently. The result must match the replay.
        result = result_of(race if kept == entries else await folded(kept))
        await self._results.append(result)
        await self._bus.publish(RaceRecorded(result))
        await self._projections.catch_up()

    async def race(self, race_id: str, viewer: str | None = None) -> Race:
        """A finished race, under current names. Every replay passes the circle and the embargo here."""
        entries = await self._entries(race_id) if await self._archive.has(race_id) else None
        if entries is None:
            raise Refused(NoSuchRace())
        started = _started(entries)
        policy = policy_of(occasion_of(started.occasion), started.settings.game)
        if not await self._scopes.admits(policy.scope, viewer):
            raise Refused(NoSuchRace())
        if any(await self._shared_deals.are_secret([policy])):
            raise Refused(StillSecret())
        profiles = await self._players.profiles(map(player_behind, started.entrants))
        return await self._under_names(race_id, frozenset(each.player for each in profiles.values()))

    async def _fold(self, race_id: str, players: frozenset[Player]) -> Race:
        if (entries := await self._entries(race_id)) is None:
            raise Refused(NoSuchRace())
        return await folded(_renamed(entries, {player.id: player.name for player in players}.__getitem__))


async def folded(entries: list[Entry]) -> Race:
    """Makes way for other work as it goes, so that replaying a long race never stalls a live one."""
    race = Race.folded(entries[:1])
    for number, entry in enumerate(entries[1:], start=1):
        race.apply(entry)
        if number % _ENTRIES_A_TURN == 0:
            await asyncio.sleep(0)
    return race


def _started(entries: list[Entry]) -> Started:
    started = entries[0].event
    assert isinstance(started, Started)
    return started


def _renamed(entries: list[Entry], name_of: Callable[[str], str]) -> list[Entry]:
    started = _started(entries)
    entrants = tuple(
        replace(entrant, name=name_of(player)) if (player := player_behind(entrant)) else entrant
        for entrant in started.entrants
    )
    return [Entry(entries[0].at, replace(started, entrants=entrants)), *entries[1:]]
