"""Takes finished races into the archive and onto the leaderboards, and gives them back."""

import asyncio
from collections.abc import Callable
from typing import Final

from msgspec.structs import replace

from samedeal.errors import Refused
from samedeal.features.leaderboards.projection import Projection, State
from samedeal.features.players.store import Players
from samedeal.features.results.archive import Archive
from samedeal.features.results.stream import Results
from samedeal.race.daily import is_embargoed
from samedeal.race.events import Entry, Started
from samedeal.race.names import player_behind
from samedeal.race.race import Race
from samedeal.race.results import result_of
from samedeal.storage.database import Database

_REBUILD_STEPS: Final = 10
"""How much of a rebuild one `catch_up` takes on, in case the command that began it was killed."""
_ENTRIES_A_TURN: Final = 100


class Ledger:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._archive = Archive(database)
        self._players = Players(database)
        self._projection = Projection(database)
        self._results = Results(database)
        # Of steps taken at once, all but one are wasted. In turn, one step serves all who were waiting.
        self._projecting = asyncio.Lock()

    async def record(self, race: Race) -> None:
        """Archives a finished race and counts it, once however often it is called."""
        # Names are looked up on reading, so that no rename or deletion has to rewrite the archive.
        entries = _renamed(race.entries, lambda player: "")
        kept = await self._archive.keep(race.id, entries)
        # After a failover a race can end twice, differently. The result must match the replay.
        await self._results.append(result_of(race if kept == entries else await _folded(kept)))
        await self._project()

    async def catch_up(self) -> object:
        """Does what a killed process left undone. What it returns changes whenever the leaderboards do."""
        state = await self._project()
        for _ in range(_REBUILD_STEPS):
            if state.outdated:
                state = await self._projection.step(state, "next")
        return state.progress("live"), state.renames

    async def race(self, race_id: str) -> Race:
        """A finished race, under its players' current names. Every replay passes the embargo here."""
        entries = await self._archive.entries(race_id)
        if entries is None:
            raise Refused("not_found", "There is no such race, or it has not finished yet.")
        started = _started(entries)
        if started.daily is not None and is_embargoed(started.daily, await self._database.now()):
            raise Refused(
                "forbidden", "A daily deal stays secret until its day and its last attempt are over."
            )
        profiles = await self._players.profiles(map(player_behind, started.entrants))
        return await _folded(_renamed(entries, lambda player: profiles[player].player.name))

    async def _project(self) -> State:
        async with self._projecting:
            state = await self._projection.state()
            wanted = state.results
            while state.behind and state.progress("live").done < wanted:
                state = await self._projection.step(state, "live")
            return state


async def _folded(entries: list[Entry]) -> Race:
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
