"""Stores finished races for good, and reads them back."""

import asyncio
import zlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise
from typing import Final

import msgspec
from msgspec.structs import replace

from samedeal.errors import Refused
from samedeal.features.accounts import Player, PlayerStore, ScopeStore
from samedeal.features.games.deals import SharedDeals
from samedeal.protocol.occasions import Occasion, RoundAttempt
from samedeal.protocol.results import NoSuchRace, NoSuchSeat, StillSecret
from samedeal.protocol.rooms import Standing
from samedeal.race.events import Entry, Event, Started
from samedeal.race.names import player_behind
from samedeal.race.occasions import policy_of, round_deal
from samedeal.race.race import Race
from samedeal.race.results import Result, result_of
from samedeal.race.standings import standings
from samedeal.rules.notation import read_move
from samedeal.rules.record import Record
from samedeal.runtime.bus import AsyncEvent
from samedeal.runtime.cache import Cache
from samedeal.runtime.results import ResultStore
from samedeal.storage.database import PREFIX, Store, confirmed
from samedeal.transport.context import Service

_YIELD_EVERY: Final = 100
"""How many entries are folded before other tasks get to run."""

_decode = msgspec.msgpack.Decoder(tuple[list[int], list[Event]]).decode


@dataclass(frozen=True)
class RaceRecorded(AsyncEvent):
    """A race's result is stored. It is published again if the node dies before every handler has run."""

    result: Result


@dataclass(frozen=True)
class RaceErased(AsyncEvent):
    """A race is being erased, because its club or all of its players were deleted."""

    result: Result


class ArchiveStore(Store):
    """Stores each finished race's log entries under a key of its own, so a cluster spreads them out."""

    async def keep(self, race: str, entries: list[Entry]) -> list[Entry]:
        """Stores a race unless it is there already. Returns what the archive holds."""
        stored = await confirmed(self._database, "SET", _key(race), _packed(entries), "NX", "GET")
        return entries if stored is None else _unpacked(stored)

    async def entries(self, race: str) -> list[Entry] | None:
        stored = await self._redis.get(_key(race))
        return None if stored is None else _unpacked(stored)

    async def has(self, race: str) -> bool:
        return bool(await self._redis.exists(_key(race)))

    async def erase(self, race: str) -> None:
        await confirmed(self._database, "DEL", _key(race))


class RaceArchive(Service):
    """Records each finished race, and gives it back to those who may see it."""

    _store: ArchiveStore
    _shared_deals: SharedDeals
    _players: PlayerStore
    _scopes: ScopeStore

    def __post_init__(self) -> None:
        # A whole room opens the same replay at the same moment.
        self._entries = Cache[str, list[Entry]](size=8, seconds=10)
        self._races = Cache[tuple[str, frozenset[Player]], Race](size=8, seconds=10)

    async def record(self, race: Race) -> None:
        """Archives a finished race and appends its result, once however often it is called."""
        # Names are looked up on reading, so that no rename or deletion has to rewrite the archive.
        entries = _renamed(race.entries, lambda player: "")
        stored = await self._store.keep(race.id, entries)
        # After a failover a race can end twice, differently. The result must match the replay.
        result = result_of(race if stored == entries else await _fold(stored))
        await self._results.append(result)
        await self._node.bus.publish(RaceRecorded(result))
        await self._node.projections.catch_up()

    async def race(self, race_id: str, viewer: str | None = None, *, to_share: bool = False) -> Race:
        """A finished race, under current names. Refuses a viewer outside its scope, and a secret deal.

        A round is no secret to someone who has finished their attempt, unless they want it `to_share` with
        others, as the room of a challenge would.
        """
        if not await self._store.has(race_id):  # The caches may still hold a race that has been erased.
            raise Refused(NoSuchRace())
        entries = await self._entries.get(race_id, lambda: self._read(race_id))
        started = _started(entries)
        policy = policy_of(started.occasion, started.settings.game)
        if not await self._scopes.admits(policy.scope, viewer):
            raise Refused(NoSuchRace())
        is_secret = any(await self._shared_deals.are_secret([policy]))
        if is_secret and (to_share or not await has_played_round(self._results, started.occasion, viewer)):
            raise Refused(StillSecret())
        profiles = await self._players.profiles(map(player_behind, started.entrants))
        players = frozenset(profile.player for profile in profiles.values())
        names = {player.id: player.name for player in players}
        return await self._races.get((race_id, players), lambda: _fold(_renamed(entries, names.__getitem__)))

    async def _read(self, race_id: str) -> list[Entry]:
        if (entries := await self._store.entries(race_id)) is None:
            raise Refused(NoSuchRace())
        return entries


async def has_played_round(results: ResultStore, occasion: Occasion, player: str | None) -> bool:
    """Whether the occasion is an attempt at a round in which the player's own attempt has ended."""
    if player is None or not isinstance(occasion, RoundAttempt):
        return False
    return await results.first_attempt(round_deal(occasion.round), player) is not None


def game_at(race: Race, seat: int) -> tuple[Standing, Record]:
    """How one seat of a finished race fared, and the moves that it made."""
    if seat >= len(race.racers):
        raise Refused(NoSuchSeat())
    standing = standings(race, race.deadline)[seat]
    moves = tuple(read_move(step.move) for step in race.racers[seat].steps[1 : standing.moves + 1])
    return standing, Record(race.game, int(race.started.deal), moves)


async def _fold(entries: list[Entry]) -> Race:
    """Yields to other tasks as it goes, so that replaying a long race never stalls a live one."""
    race = Race.folded(entries[:1])
    for number, entry in enumerate(entries[1:], start=1):
        race.apply(entry)
        if number % _YIELD_EVERY == 0:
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


def _key(race: str) -> str:
    return f"{PREFIX}archive:{race}"


def _packed(entries: Sequence[Entry]) -> bytes:
    # Times are stored as gaps, in a list apart from the events, because that compresses best.
    gaps = [later - earlier for earlier, later in pairwise([0, *(entry.at for entry in entries)])]
    return zlib.compress(msgspec.msgpack.encode((gaps, [entry.event for entry in entries])))


def _unpacked(packed: bytes) -> list[Entry]:
    gaps, events = _decode(zlib.decompress(packed))
    return list(map(Entry, accumulate(gaps), events))
