"""Makes a backup each night and when an owner asks for one, and has the store's files rewritten at night."""

import asyncio
from datetime import UTC, datetime, time
from typing import Final

import msgspec
import structlog

from samedeal.errors import SameDealError
from samedeal.features.accounts import PlayerChanged, PlayerService
from samedeal.features.rankings import CalendarStore
from samedeal.protocol.owner import BackupFailure
from samedeal.race.days import last_and_next
from samedeal.storage.backups import Backup, list_backups, make_backup, make_folder
from samedeal.storage.database import PREFIX
from samedeal.storage.requirements import check_space
from samedeal.transport.context import Service

log = structlog.get_logger()

_FAILURE: Final = PREFIX + "backup-failure"
_NIGHT: Final = time(4)
_RETRY_MS: Final = 3_600_000
_REWRITE_AFTER_MS: Final = 600_000
"""The files are rewritten this long after the night's backup is due, so that the two do not meet."""


class BackupService(Service):
    """Schedules and makes backups, and remembers why the last attempt failed."""

    JOB = "backup"

    _calendar: CalendarStore

    def __post_init__(self) -> None:
        self.folder = self._context.options.backup_dir
        self._lock = asyncio.Lock()

    async def schedule(self) -> None:
        """Keeps any earlier time, so a backup that fell due while no server ran is made at once."""
        _, tonight = await self._nights_around(await self._database.now())
        await self._jobs.schedule(self.JOB, "", tonight, unless_scheduled=True)

    async def player_changed(self, change: PlayerChanged) -> None:
        """An old name stays in the store's files until they are rewritten. A day's renames share that."""
        if not change.deleted:
            _, tonight = await self._nights_around(await self._database.now())
            due = tonight + _REWRITE_AFTER_MS
            await self._jobs.schedule(PlayerService.COMPACTION_JOB, "nightly", due, unless_scheduled=True)

    async def run_job(self, _: str) -> int:
        now = await self._database.now()
        last_night, tonight = await self._nights_around(now)
        return tonight if await self.make(unless_since=last_night) else now + _RETRY_MS

    async def make(self, unless_since: int | None = None) -> bool:
        """Makes a backup, unless one was made since that time. Returns False if it failed."""
        async with self._lock:
            now = await self._database.now()
            try:
                files = [file for file in await self.files() if not file.permanent]
                # Restored data comes with this job due, and must not rotate away the backup of today.
                if unless_since and any(
                    unless_since <= file.made.timestamp() * 1000 <= now for file in files
                ):
                    return True
                await asyncio.to_thread(self._check_space, files[0].size if files else 0)
                made = await make_backup(
                    self._database, self.folder, datetime.fromtimestamp(now // 1000, UTC)
                )
            except SameDealError as error:
                log.error("the backup failed", reason=str(error))
                await self._database.redis.set(_FAILURE, msgspec.json.encode(BackupFailure(now, str(error))))
                return False
            log.info("backed up", path=str(made.path), bytes=made.size)
            await self._database.redis.delete(_FAILURE)
            return True

    async def files(self) -> list[Backup]:
        return await asyncio.to_thread(list_backups, self.folder)

    async def failure(self) -> BackupFailure | None:
        stored = await self._database.redis.get(_FAILURE)
        return None if stored is None else msgspec.json.decode(stored, type=BackupFailure)

    async def _nights_around(self, now: int) -> tuple[int, int]:
        return last_and_next(now, await self._calendar.zone(), _NIGHT)

    def _check_space(self, last_size: int) -> None:
        make_folder(self.folder)
        check_space(self.folder, 2 * last_size)
