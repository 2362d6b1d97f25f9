"""The owner's page: its requests, its lists and its downloads."""

import asyncio
from collections.abc import AsyncIterator, Container, Iterable, Mapping
from datetime import UTC, datetime
from pathlib import Path
from typing import Final

from samedeal.errors import Refused, SameDealError
from samedeal.features.accounts import AccountsFeature, PlayerStore, Profile
from samedeal.features.admin.backups import BackupService
from samedeal.features.admin.service import Attendance, Listed, Moderation
from samedeal.features.admin.store import ActLog, OwnerStore
from samedeal.features.games import SharedDeals
from samedeal.protocol import moderation as acts
from samedeal.protocol import owner as api
from samedeal.protocol.base import Document
from samedeal.protocol.errors import NoSuchRoute
from samedeal.protocol.passphrase import NoPassphrase
from samedeal.protocol.players import Player
from samedeal.race.results import Result, exclusion_ids
from samedeal.race.scoring import is_excluded
from samedeal.storage.pacing import give_way, off_the_loop
from samedeal.transport.context import Service
from samedeal.transport.responses import Streamed
from samedeal.transport.session import Session
from samedeal.transport.spreadsheets import Row, csv_lines, spreadsheet, workbook
from samedeal.transport.viewer import Viewer

_MOST_FLAGGED: Final = 50
_RESULTS_AT_ONCE: Final = 200
_CHUNK: Final = 1 << 18
_COLUMNS: Final = (
    "race", "ended", "game", "origin", "deal", "player", "name", "kind", "status", "place", "cards",
    "seconds", "moves", "struck", "progress",
)  # fmt: skip


class OwnerHandlers(Service):
    """Answers the owner's page. The transport checks for an owner on routes, and `_owner` on requests."""

    _accounts: AccountsFeature
    _owners: OwnerStore
    _moderation: Moderation
    _attendance: Attendance
    _backups: BackupService

    async def claim(self, session: Session, request: acts.ClaimServer) -> None:
        if not await self._owners.has(player := session.named()):
            if not await self._owners.claim(player, request.secret):
                raise Refused(acts.StaleClaim())
            await self._moderation.log.add(player, "owner", player)

    async def void(self, session: Session, request: acts.VoidResult) -> None:
        by = await self._owner(session)
        await self._moderation.void(request.race, request.player, void=not request.undo, by=by)

    async def ban(self, session: Session, request: acts.BanPlayer) -> None:
        by = await self._owner_other_than(session, request.player)
        await self._moderation.ban(request.player, banned=not request.undo, by=by)

    async def delete(self, session: Session, request: acts.DeletePlayer) -> None:
        by = await self._owner_other_than(session, request.player)
        await self._moderation.delete(request.player, by=by)

    async def make_owner(self, session: Session, request: acts.MakeOwner) -> None:
        by = await self._owner_other_than(session, request.player)
        await self._moderation.make_owner(request.player, owner=not request.undo, by=by)

    async def rename(self, session: Session, request: acts.RenamePlayer) -> None:
        by, profile = await self._owner(session), await self._moderation.with_id(request.player)
        await self._moderation.rename(profile.player.id, request.name, by=by)

    async def release(self, session: Session, request: acts.ReleaseName) -> None:
        by, profile = await self._owner(session), await self._moderation.with_id(request.player)
        await self._moderation.release(profile.player, by=by)

    async def link_back(self, session: Session, request: acts.LinkBack) -> acts.WayBack:
        by, profile = await self._owner(session), await self._moderation.with_id(request.player)
        return acts.WayBack(await self._moderation.one_time_code(profile.player.id, by=by))

    async def close(self, session: Session, request: acts.CloseRoom) -> None:
        await self._moderation.close(request.room, by=await self._owner(session))

    async def rebuild(self, session: Session, request: acts.RebuildBoards) -> None:
        await self._moderation.schedule_rebuild(by=await self._owner(session))

    async def revoke(self, session: Session, request: acts.RevokeDevice) -> None:
        by = await self._owner(session)
        player = (await self._accounts.passphrase.players()).get(request.device)
        if await self._accounts.passphrase.revoke(request.device):
            await self._moderation.log.add(by, "revoke", player, request.device)

    async def change_passphrase(self, session: Session, request: acts.ChangePassphrase) -> None:
        granted = self._context.sessions.get(session)
        by = await self._owner(session)
        if self._context.pass_check is None:
            raise Refused(NoPassphrase())
        await self._accounts.passphrase.change(request.passphrase, kept=(granted and granted.device) or "")
        await self._moderation.log.add(by, "passphrase")

    async def back_up(self, session: Session, request: acts.BackUp) -> None:
        await self._moderation.log.add(await self._owner(session), "back_up")
        if not await self._backups.make():
            raise Refused(acts.BackupFailed())

    async def overview(self, viewer: Viewer, route: api.ReadOverview) -> api.Overview:
        return await self._attendance.overview(await viewer.named())

    async def players(self, viewer: Viewer, route: api.FindPlayers) -> api.Accounts:
        found, owners = await self._moderation.find(route.text), await self._owners.all()
        shown = [_account(profile, owners) for profile in found[route.skip :][: route.size]]
        return api.Accounts(page=route.page, size=route.size, total=len(found), players=shown)

    async def account(self, viewer: Viewer, route: api.ReadAccount) -> api.AccountHistory:
        player = _account(await self._moderation.with_id(route.player), await self._owners.all())
        total, races = await self._moderation.history_page(route.player, route.skip, route.size)
        return api.AccountHistory(
            page=route.page, size=route.size, total=total, player=player, races=list(map(_race, races))
        )

    async def flagged(self, viewer: Viewer, route: api.ListFlagged) -> api.FlaggedWins:
        races = []
        async for listed in self._moderation.flagged():
            races.append(_race(listed))
            if len(races) == _MOST_FLAGGED:
                break
        return api.FlaggedWins(races)

    async def devices(self, viewer: Viewer, route: api.ListDevices) -> api.Devices:
        if self._context.pass_check is None:
            return api.Devices(None)
        players = await self._accounts.passphrase.players()
        named, own = await self._named(players.values()), viewer.granted and viewer.granted.device
        devices = [
            api.AdmittedDevice(
                id, each.since, each.browser, each.invited, named.get(players.get(id)), id == own
            )
            for id, each in (await self._accounts.passphrase.devices()).items()
        ]
        return api.Devices(sorted(devices, key=lambda device: -device.since))

    async def logged_acts(self, viewer: Viewer, route: api.ListActs) -> api.LoggedActs:
        total, logged = await self._moderation.log.latest(route.skip, route.size)
        named = await self._named(id for act in logged for id in (act.by, act.player))
        shown = [
            api.LoggedAct(act.at, act.kind, named.get(act.by), named.get(act.player), act.subject)
            for act in logged
        ]
        return api.LoggedActs(page=route.page, size=route.size, total=total, acts=shown)

    async def _named(self, ids: Iterable[str | None]) -> dict[str | None, Player]:
        profiles = await self._accounts.players.profiles(ids)
        return {id: Player(id, profile.player.name) for id, profile in profiles.items()}

    async def _owner(self, session: Session) -> str:
        """The session's player. It refuses anyone but an owner, and an owner who has just been banned."""
        player = await self._accounts.players.get(session.named())
        if not await self._owners.has(player.id):
            raise Refused(acts.NotOwner())
        return player.id

    async def _owner_other_than(self, session: Session, player: str) -> str:
        owner = await self._owner(session)
        if (await self._moderation.with_id(player)).player.id == owner:
            raise Refused(acts.NotOnYourself())
        return owner


class DownloadHandlers(Service):
    """Serves backups and the export of all results. They are streamed, so their size costs no memory."""

    _players: PlayerStore
    _shared_deals: SharedDeals
    _backups: BackupService
    _log: ActLog

    async def backups(self, viewer: Viewer, route: api.ListBackups) -> api.BackupFolder:
        folder = str(self._backups.folder)
        try:
            found = await self._backups.files()
        except SameDealError as error:
            return api.BackupFolder(folder, [], api.BackupFailure(await self._database.now(), str(error)))
        files = [
            api.BackupFile(each.path.name, int(each.made.timestamp() * 1000), each.size) for each in found
        ]
        return api.BackupFolder(folder, files, await self._backups.failure())

    async def backup(self, viewer: Viewer, route: api.ReadBackup) -> Document:
        files = await self._backups.files()
        if (found := next((each for each in files if each.path.name == route.name), None)) is None:
            raise Refused(NoSuchRoute())
        await self._log.add(await viewer.named(), "download", subject=route.name)
        return Streamed(b"", "application/octet-stream", route.name, rest=_chunks(found.path))

    async def results(self, viewer: Viewer, route: api.ExportResults) -> Document:
        await self._log.add(await viewer.named(), "download", subject="results.csv")
        head = spreadsheet("results.csv", [_COLUMNS])
        lines = (await off_the_loop(csv_lines, rows) async for rows in self._batches())
        return Streamed(head.body, head.content_type, head.filename, rest=lines)

    async def results_workbook(self, viewer: Viewer, route: api.ExportWorkbook) -> Document:
        await self._log.add(await viewer.named(), "download", subject="results.xlsx")
        return await workbook("results.xlsx", [_COLUMNS], self._batches())

    async def _batches(self) -> AsyncIterator[list[Row]]:
        done, profiles = 0, dict[str, Profile]()
        while results := await self._results.after(done, _RESULTS_AT_ONCE):
            done += len(results)
            players = {player for result in results for player in result.played}
            profiles |= await self._players.profiles(players - profiles.keys())
            yield await self._rows(results, profiles)

    async def _rows(self, results: list[Result], profiles: Mapping[str, Profile]) -> list[Row]:
        excluded = await self._results.excluded(exclusion_ids(results))
        # An owner may have yet to play a deal that is still secret.
        secrecy = await self._shared_deals.are_secret([result.policy for result in results])
        rows: list[Row] = []
        for result, is_secret in zip(results, secrecy, strict=True):
            ended = datetime.fromtimestamp(result.at // 1000, UTC)
            race = result.race, ended, result.settings.game, result.origin, None if is_secret else result.deal
            # A ghost's game has its row in the race in which it was played.
            for each in (each for each in result.outcomes if each.kind != "ghost"):
                name = profiles[each.player].player.name if each.player else each.name
                is_out = is_excluded(result.race, each.seat, each.player, excluded)
                finish = each.status, each.place, each.best, each.ms / 1000, each.moves, int(is_out)
                rows.append((*race, each.player, name, each.kind, *finish, each.best_progress))
            await give_way()
        return rows


def _account(profile: Profile, owners: Container[str]) -> api.Account:
    return api.Account(*profile.player, profile.banned, profile.player.id in owners)


def _race(listed: Listed) -> api.PlayedRace:
    result, outcome, profile, void = listed
    player = Player(profile.player.id, profile.player.name)
    return api.PlayedRace(
        result.race,
        result.at,
        result.settings.game,
        player,
        outcome.status,
        outcome.ms,
        outcome.commands,
        void,
    )


async def _chunks(path: Path) -> AsyncIterator[bytes]:
    with await asyncio.to_thread(path.open, "rb") as file:
        while chunk := await asyncio.to_thread(file.read, _CHUNK):
            yield chunk
