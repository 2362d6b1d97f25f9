"""What an owner can download. It is sent as it is read, so its size costs no memory."""

import asyncio
from collections.abc import AsyncIterator
from datetime import UTC, datetime
from pathlib import Path
from typing import Final

from samedeal.errors import Refused, SameDealError
from samedeal.features.accounts import PlayerStore
from samedeal.features.admin.log import ActLog
from samedeal.features.admin.nightly import Nightly
from samedeal.features.games import SharedDeals
from samedeal.protocol import owner as api
from samedeal.protocol.base import Document
from samedeal.protocol.errors import NoSuchRoute
from samedeal.race.results import Result, exclusion_ids
from samedeal.race.scoring import outcome_id
from samedeal.runtime.projections import BATCH
from samedeal.runtime.results import ResultStore
from samedeal.transport.context import Context
from samedeal.transport.responses import Streamed
from samedeal.transport.spreadsheets import Row, csv_lines, spreadsheet
from samedeal.transport.viewer import Viewer

_CHUNK: Final = 1 << 18
_COLUMNS: Final = (
    "race", "ended", "game", "origin", "deal", "player", "name", "kind", "status", "place", "cards",
    "seconds", "moves", "struck",
)  # fmt: skip


class Files:
    def __init__(self, context: Context, nightly: Nightly | None) -> None:
        self._database = context.database
        self._nightly = nightly
        self._results = ResultStore(context.database)

    async def backups(self, viewer: Viewer, route: api.ListBackups) -> api.BackupFolder:
        if self._nightly is None:
            return api.BackupFolder(None, [], None)
        folder = str(self._nightly.folder)
        try:
            found = await self._nightly.files()
        except SameDealError as error:
            return api.BackupFolder(folder, [], api.BackupFailure(await self._database.now(), str(error)))
        files = [
            api.BackupFile(each.path.name, int(each.made.timestamp() * 1000), each.size) for each in found
        ]
        return api.BackupFolder(folder, files, await self._nightly.failure())

    async def backup(self, viewer: Viewer, route: api.ReadBackup) -> Document:
        files = await self._nightly.files() if self._nightly else []
        if (found := next((each for each in files if each.path.name == route.name), None)) is None:
            raise Refused(NoSuchRoute())
        await ActLog(self._database, await viewer.named()).note("download", subject=route.name)
        return Streamed(b"", "application/octet-stream", route.name, rest=_chunks(found.path))

    async def results(self, viewer: Viewer, route: api.ExportResults) -> Document:
        await ActLog(self._database, await viewer.named()).note("download", subject="results.csv")
        head = spreadsheet("results.csv", [_COLUMNS])
        return Streamed(head.body, head.content_type, head.filename, rest=self._lines())

    async def _lines(self) -> AsyncIterator[bytes]:
        done = 0
        while results := await self._results.after(done, BATCH):
            done += len(results)
            yield csv_lines(await self._rows(results))

    async def _rows(self, results: list[Result]) -> list[Row]:
        profiles = await PlayerStore(self._database).profiles(
            o.player for each in results for o in each.outcomes
        )
        excluded = await self._results.excluded(exclusion_ids(results))
        # An owner may have yet to play a deal that is still secret.
        secrecy = await SharedDeals(self._database).are_secret([result.policy for result in results])
        rows: list[Row] = []
        for result, is_secret in zip(results, secrecy, strict=True):
            ended = datetime.fromtimestamp(result.at // 1000, UTC).strftime("%Y-%m-%dT%H:%M:%SZ")
            race = result.race, ended, result.settings.game, result.origin, None if is_secret else result.deal
            for each in result.outcomes:
                name = profiles[each.player].player.name if each.player else each.name
                is_excluded = each.player in excluded or outcome_id(result.race, each.seat) in excluded
                fared = each.status, each.place, each.best, each.ms / 1000, each.moves, int(is_excluded)
                rows.append((*race, each.player, name, each.kind, *fared))
        return rows


async def _chunks(path: Path) -> AsyncIterator[bytes]:
    with await asyncio.to_thread(path.open, "rb") as file:
        while chunk := await asyncio.to_thread(file.read, _CHUNK):
            yield chunk
