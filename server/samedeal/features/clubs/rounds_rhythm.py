"""Opens a club's rounds by themselves."""

from typing import Final

from samedeal.features.clubs.rounds_model import Round, round_id, round_settings
from samedeal.features.clubs.rounds_steward import RoundService
from samedeal.features.clubs.store import ClubStore
from samedeal.protocol.settings import SettingsChanges
from samedeal.transport.context import Context

_WORTH_OPENING_MS: Final = 3_600_000


class Rhythms:
    JOB: Final = "rhythm"

    def __init__(self, context: Context, clubs: ClubStore, round_service: RoundService) -> None:
        self._context = context
        self._clubs = clubs
        self._round_service = round_service

    async def club_changed(self, club: str) -> None:
        await self._context.node.jobs.schedule(self.JOB, club, await self._context.database.now())

    async def run_job(self, id: str) -> int | None:
        """Opens only the round that should be open now. Those that an outage skipped never were."""
        club, now = await self._clubs.get(id), await self._context.database.now()
        if club is None or club.rhythm is None:
            return None
        opens, closes = club.beats_around(club.rhythm, now)
        if opens >= club.rhythm_since and closes - now >= _WORTH_OPENING_MS:
            settings = round_settings(club.game, SettingsChanges())
            # An organiser's own rounds do not crowd this one out, nor does the last, which is just closing.
            await self._round_service.open(Round(round_id(id, opens), settings, opens, closes, id), spare=2)
        return closes
