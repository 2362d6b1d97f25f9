"""Erases the rounds of deleted clubs and deleted players. The games feature erases the attempts' races."""

from samedeal.features.accounts import PlayerChanged
from samedeal.features.clubs.round_model import Round
from samedeal.features.clubs.store import RoundStore
from samedeal.features.games import GamesFeature
from samedeal.features.notifications import Notifier
from samedeal.features.rooms import AttemptService
from samedeal.race.results import Result
from samedeal.transport.context import Service


class RoundEraser(Service):
    """Erases a round with its replay, its deal and its notices, once nobody is left who may see it."""

    _store: RoundStore
    _games: GamesFeature
    _attempts: AttemptService
    _notifier: Notifier

    async def club_deleted(self, club: str) -> None:
        for round in await self._store.open_of(club):
            await self.erase(round)
        for season in await self._store.seasons(club):
            for ending in await self._store.endings(club, season):
                if closed := await self._store.get(ending.round):
                    await self.erase(closed)
        await self._store.erase_seasons(club)

    async def player_changed(self, change: PlayerChanged) -> None:
        """Covers the rounds in which a deleted player finished no attempt. `race_erased` covers the rest."""
        if change.deleted:
            for round in (*await self._store.open_of(change.id), *await self._store.with_friends(change.id)):
                await self._erase_if_abandoned(round)
            await self._store.erase_list_of(change.id)

    async def race_erased(self, result: Result) -> None:
        if round := await self._store.of_result(result):
            await self._erase_if_abandoned(round)

    async def _erase_if_abandoned(self, round: Round) -> None:
        """Erases a round that only deleted players began. If it is still needed, only its replay goes."""
        begun = await self._begun(round)
        deleted = await self._games.eraser.deleted_among(round.friends(begun))
        if begun - deleted:
            return
        if round.club is None and (round.closed or round.sender in deleted):
            await self.erase(round)
        else:
            await self._games.archive_store.erase(round.id)

    async def erase(self, round: Round) -> None:
        friends = set() if round.club else round.friends(await self._begun(round))
        for about in ("new", "result"):
            await self._notifier.retract(round.notice_key(about), friends)
        await self._games.archive_store.erase(round.id)
        await self._games.shared_deals.erase(round.shared_deal)
        await self._attempts.erase(round.shared_deal)
        await self._store.erase(round, friends)

    async def _begun(self, round: Round) -> set[str]:
        return set(await self._attempts.rooms(round.shared_deal))
