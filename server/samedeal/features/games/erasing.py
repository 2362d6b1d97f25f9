"""Erasing the races that belong to nobody any more."""

from collections.abc import Iterable, Sequence
from typing import Final

from samedeal.features.accounts import PlayerChanged, PlayerStore, ScopeStore
from samedeal.features.games.archive import ArchiveStore
from samedeal.features.games.ledger import RaceErased
from samedeal.race.results import Result
from samedeal.runtime.bus import Bus
from samedeal.runtime.jobs import Jobs
from samedeal.runtime.results import ResultStore
from samedeal.storage.database import Database

ERASE_JOB: Final = "erase"
_BATCH: Final = 200


async def deleted_among(database: Database, players: Iterable[str]) -> set[str]:
    """An id that nobody ever had also reads as deleted, but only a deletion bans it as well."""
    profiles = await PlayerStore(database).profiles(players)
    return {id for id, profile in profiles.items() if profile.deleted and profile.banned}


class RaceEraser:
    """Erases the replay and the result of each race whose club, or whose every player, has been deleted.

    It reads all the results, as the rebuild after a deletion does. So it needs no index, and finishes
    whatever an earlier deletion left behind.
    """

    def __init__(self, database: Database, jobs: Jobs, bus: Bus) -> None:
        self._database = database
        self._jobs = jobs
        self._bus = bus
        self._archive = ArchiveStore(database)
        self._scopes = ScopeStore(database)
        self._results = ResultStore(database)

    async def player_changed(self, change: PlayerChanged) -> None:
        if change.deleted:
            await self._erase()
            await self._results.forget(change.id)

    async def recorded(self, result: Result) -> None:
        """A race that was under way during a deletion is recorded after it."""
        deleted = await self._deleted_players([result])
        for player in deleted:
            await self._results.forget(player)
        if deleted or await self._deleted_scopes([result]):
            await self._jobs.schedule(ERASE_JOB, "", await self._database.now())

    async def run_job(self, _: str) -> None:
        await self._erase()
        await self._database.compact()

    async def _erase(self) -> None:
        done = 0
        while results := await self._results.after(done, _BATCH):
            players, scopes = await self._deleted_players(results), await self._deleted_scopes(results)
            for number, result in enumerate(results, start=done + 1):
                if result.policy.scope in scopes or (result.played and result.played.keys() <= players):
                    await self._archive.erase(result.race)
                    await self._bus.publish(RaceErased(result))
                    await self._results.mark_erased(number, result)
            done += len(results)
        await self._results.erase_marked()

    async def _deleted_players(self, results: Sequence[Result]) -> set[str]:
        return await deleted_among(self._database, (player for result in results for player in result.played))

    async def _deleted_scopes(self, results: Sequence[Result]) -> set[str]:
        scopes = {scope for result in results if (scope := result.policy.scope)}
        return {scope for scope in scopes if not await self._scopes.exists(scope)}
