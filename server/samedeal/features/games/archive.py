"""Stores finished races for good, and reads them back."""

from collections.abc import Container, Iterable
from dataclasses import dataclass

from samedeal.errors import Refused
from samedeal.features.accounts import Player, PlayerStore, ScopeStore
from samedeal.features.games.deals import SharedDeals
from samedeal.protocol.occasions import Occasion, RoundAttempt
from samedeal.protocol.results import NoSuchRace, NoSuchSeat, StillSecret
from samedeal.protocol.rooms import Standing
from samedeal.race import archives
from samedeal.race.events import Entry
from samedeal.race.names import player_behind, renamed_entrant
from samedeal.race.occasions import policy_of, round_deal
from samedeal.race.packing import pack_race, unpack_race
from samedeal.race.race import Race
from samedeal.race.results import Result, result_of
from samedeal.race.standings import standings
from samedeal.rules.notation import read_move
from samedeal.rules.record import Record
from samedeal.runtime.bus import AsyncEvent
from samedeal.runtime.cache import Cache
from samedeal.runtime.results import ResultStore
from samedeal.storage.database import PREFIX, Store, confirmed
from samedeal.storage.pacing import give_way, off_the_loop
from samedeal.transport.context import Service


@dataclass(frozen=True)
class RaceRecorded(AsyncEvent):
    """A race's result is stored. It is published again if the node dies before every handler has run."""

    result: Result


@dataclass(frozen=True)
class RaceErased(AsyncEvent):
    """A race is being erased, because its club or all of its players were deleted."""

    result: Result


class ArchiveStore(Store):
    """Stores each finished race's log entries under a key of its own, so a cluster spreads them out.

    A seat that repeats a game from another race is stored as a reference to it. A race is erased only with
    its scope, which its ghosts' races share, or after its players are deleted, whose games `copy_games` has
    by then put in place of the references.
    """

    async def keep(self, race: str, entries: list[Entry], deleted: Container[str] = ()) -> list[Entry] | None:
        """Stores a race, with copies of the games of `deleted` players, unless it is there already.

        If it is there with references to their games, those become copies too. The eraser finds a race by its
        result, so it misses one whose node died before appending that.
        If it is there with other times or moves, that is returned, as `own_entries` would give it.
        """
        form = archives.stored_form(entries, deleted)
        packed = pack_race(form)
        while True:
            before = await confirmed(self._database, "SET", _key(race), packed, "NX", "GET")
            if before in (None, packed):
                return None
            stored = unpack_race(before)
            entrants = list(archives.start_of(stored).entrants)
            if not (seats := _seats_referring_to(deleted, stored)):
                return stored
            for seat in seats:
                entrants[seat] = archives.start_of(form).entrants[seat]
            after = pack_race(archives.with_entrants(stored, entrants))
            if await self._database.compare_and_set(_key(race), before, after, replicated=True):
                return None if after == packed else unpack_race(after)

    async def entries(self, race: str) -> list[Entry] | None:
        """With the moves of every seat."""
        stored = await self.own_entries(race)
        return stored and await self._with_games(stored, range(len(archives.start_of(stored).entrants)))

    async def own_entries(self, race: str) -> list[Entry] | None:
        """Without the moves of the seats that have a source."""
        stored = await self._redis.get(_key(race))
        return None if stored is None else unpack_race(stored)

    async def copy_games(self, race: str, deleted: Container[str]) -> None:
        """Replaces a race's references to the games of deleted players with copies."""
        while (before := await self._redis.get(_key(race))) is not None:
            stored = unpack_race(before)
            if not (seats := _seats_referring_to(deleted, stored)):
                return
            after = pack_race(archives.stored_form(await self._with_games(stored, seats), deleted))
            if await self._database.compare_and_set(_key(race), before, after, replicated=True):
                return

    async def has(self, race: str) -> bool:
        return bool(await self._redis.exists(_key(race)))

    async def erase(self, race: str) -> None:
        await confirmed(self._database, "DEL", _key(race))

    async def _with_games(self, stored: list[Entry], seats: Iterable[int]) -> list[Entry]:
        """A seat has no moves if its player was deleted at the very moment at which this race was stored."""
        entrants, games = archives.start_of(stored).entrants, {}
        for seat in seats:
            if (source := entrants[seat].source) and (entries := await self.own_entries(source[0])):
                games[seat] = archives.game_in(entries, source[1])
        return await off_the_loop(archives.with_games, stored, games) if games else stored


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
        repeated = [player_behind(entrant) for entrant in race.started.entrants if entrant.source]
        profiles = await self._players.profiles(repeated) if repeated else {}
        deleted = {id for id, profile in profiles.items() if profile.deleted}
        # After a failover a race can end twice, differently. The result must match the replay.
        if other := await self._store.keep(race.id, race.entries, deleted):
            race = await _fold(archives.with_entrants(other, race.started.entrants))
        result = result_of(race)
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
        started = archives.start_of(entries)
        policy = policy_of(started.occasion, started.settings.game)
        if not await self._scopes.admits(policy.scope, viewer):
            raise Refused(NoSuchRace())
        is_secret = any(await self._shared_deals.are_secret([policy]))
        if is_secret and (to_share or not await has_played_round(self._results, started.occasion, viewer)):
            raise Refused(StillSecret())
        profiles = await self._players.profiles(map(player_behind, started.entrants))
        players = frozenset(profile.player for profile in profiles.values())
        names = {player.id: player.name for player in players}
        # The archive has no names, so that no rename or deletion has to rewrite it.
        named = (renamed_entrant(entrant, names) for entrant in started.entrants)
        return await self._races.get(
            (race_id, players), lambda: _fold(archives.with_entrants(entries, named))
        )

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
    """Works in steps and not on a thread, since compiled code would keep the GIL throughout."""
    race = Race.folded(entries[:1])
    for entry in entries[1:]:
        race.apply(entry)
        await give_way()
    return race


def _seats_referring_to(players: Container[str], stored: list[Entry]) -> list[int]:
    entrants = archives.start_of(stored).entrants
    return [seat for seat, it in enumerate(entrants) if it.source and player_behind(it) in players]


def _key(race: str) -> str:
    return f"{PREFIX}archive:{race}"
