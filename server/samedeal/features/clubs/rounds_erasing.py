"""Erasing the rounds of a deleted club or player."""

from samedeal.features.accounts import PlayerChanged
from samedeal.features.clubs.rounds_store import Held, RoundStore
from samedeal.features.games import ArchiveStore, SharedDeals, deleted_among
from samedeal.features.notifications import Notifier
from samedeal.protocol.occasions import RoundAttempt
from samedeal.race.results import Result
from samedeal.storage.database import Database


class RoundEraser:
    """Erases a round, its deal and its replay. `RaceEraser` erases the attempts."""

    def __init__(self, database: Database, notifier: Notifier) -> None:
        self._database = database
        self._notifier = notifier
        self._archive = ArchiveStore(database)
        self._deals = SharedDeals(database)
        self._rounds = RoundStore(database)

    async def club_deleted(self, club: str) -> None:
        for season in await self._rounds.seasons(club):
            for ending in await self._rounds.season(club, season):
                if held := await self._rounds.get(ending.round):
                    await self._erase(held)
        for held in await self._rounds.open_of(club):
            await self._erase(held)
        await self._rounds.erase_lists(club)

    async def player_changed(self, change: PlayerChanged) -> None:
        """Finds the rounds in which a deleted player finished no attempt."""
        if change.deleted:
            for held in (*await self._rounds.open_of(change.id), *await self._rounds.turns(change.id)):
                await self._erase_if_abandoned(held)
            await self._rounds.erase_turns(change.id)

    async def attempt_erased(self, result: Result) -> None:
        if isinstance(result.occasion, RoundAttempt) and (
            held := await self._rounds.get(result.occasion.round)
        ):
            await self._erase_if_abandoned(held)

    async def _erase_if_abandoned(self, held: Held) -> None:
        """A round stays if a remaining player has begun it, or its club or sender still has use for it."""
        deleted = await deleted_among(self._database, {*held.rooms, *held.pair})
        if held.rooms.keys() - deleted:
            return
        if held.round.club is None and (held.closed or held.round.sender in deleted):
            await self._erase(held)
        else:
            await self._archive.erase(held.round.id)

    async def _erase(self, held: Held) -> None:
        round = held.round
        if round.club is None:
            await self._notifier.retract(round.notice_key("new"), held.pair)
        await self._archive.erase(round.id)
        await self._deals.erase(round.shared_deal)
        await self._rounds.erase(held)
