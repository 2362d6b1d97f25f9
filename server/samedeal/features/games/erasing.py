"""Erases the races of deleted players and deleted clubs."""

from collections.abc import Iterable, Sequence
from typing import Final

from samedeal.features.accounts import PlayerChanged, PlayerStore, ScopeStore
from samedeal.features.games.archive import ArchiveStore, RaceErased, RaceRecorded
from samedeal.protocol.occasions import RoundAttempt
from samedeal.race.results import Result
from samedeal.transport.context import Service

ERASE_JOB: Final = "erase"
_BATCH: Final = 50


class RaceEraser(Service):
    """Erases the replay and the result of each race whose club, or whose every player, has been deleted.

    It reads all the results, as the rebuild after a deletion does. So it needs no index, and finishes
    whatever an earlier deletion left behind. A race that repeats a deleted player's game gets a copy of it.
    """

    _archive: ArchiveStore
    _players: PlayerStore
    _scopes: ScopeStore

    async def deleted_among(self, players: Iterable[str]) -> set[str]:
        # An unknown id also reads as deleted, but only a real deletion sets `banned` too.
        profiles = await self._players.profiles(players)
        return {id for id, profile in profiles.items() if profile.deleted and profile.banned}

    async def player_changed(self, change: PlayerChanged) -> None:
        if change.deleted:
            await self._erase()
            await self._results.forget(change.id)

    async def race_recorded(self, event: RaceRecorded) -> None:
        """A race that was under way during a deletion is recorded after it."""
        deleted = await self.deleted_among(event.result.played)
        for player in deleted:
            await self._results.forget(player)
        if deleted or await self._deleted_scopes([event.result]):
            await self._jobs.schedule(ERASE_JOB, "", await self._database.now())

    async def run_job(self, _: str) -> None:
        await self._erase()
        await self._database.compact()

    async def _erase(self) -> None:
        done, to_erase = 0, {}
        while results := await self._results.after(done, _BATCH):
            players = await self.deleted_among(o.player for it in results for o in it.outcomes if o.player)
            scopes = await self._deleted_scopes(results)
            for number, result in enumerate(results, start=done + 1):
                if result.policy.scope in scopes:
                    to_erase[number] = result
                elif result.played and result.played.keys() <= players:
                    to_erase[number] = result
                    if isinstance(result.occasion, RoundAttempt):
                        await self._archive.copy_games(result.occasion.round, players)
                elif any(each.scripted and each.player in players for each in result.outcomes):
                    await self._archive.copy_games(result.race, players)
            done += len(results)
        # A ghost's race comes after its source, so nothing can be erased until all have been read.
        for number, result in to_erase.items():
            await self._archive.erase(result.race)
            await self._node.bus.publish(RaceErased(result))
            await self._results.mark_erased(number, result)
        await self._results.erase_marked()

    async def _deleted_scopes(self, results: Sequence[Result]) -> set[str]:
        scopes = {scope for result in results if (scope := result.policy.scope)}
        return {scope for scope in scopes if not await self._scopes.exists(scope)}
