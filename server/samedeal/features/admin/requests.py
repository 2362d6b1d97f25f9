"""What an owner asks for. `Moderation` does it, as it does for the command."""

from samedeal.errors import Refused
from samedeal.features.accounts import DoorStore
from samedeal.features.admin.acts import Moderation
from samedeal.features.admin.nightly import Nightly
from samedeal.protocol import moderation as api
from samedeal.protocol.door import NoDoor
from samedeal.transport.context import Context
from samedeal.transport.session import Session


class OwnerRequests:
    def __init__(self, context: Context, nightly: Nightly | None) -> None:
        self._context = context
        self._nightly = nightly
        self._door = DoorStore(context.database)

    async def claim(self, session: Session, request: api.ClaimServer) -> None:
        acts = Moderation(self._context, by=(player := session.named()))
        if not await acts.owners.has(player):
            if not await acts.owners.claim(player, request.secret):
                raise Refused(api.StaleClaim())
            await acts.log.note("owner", player)

    async def void(self, session: Session, request: api.VoidResult) -> None:
        await (await self._acts(session)).void(request.race, request.player, void=not request.undo)

    async def ban(self, session: Session, request: api.BanPlayer) -> None:
        acts = await self._acts_on_another(session, request.player)
        await acts.ban(request.player, banned=not request.undo)

    async def delete(self, session: Session, request: api.DeletePlayer) -> None:
        await (await self._acts_on_another(session, request.player)).delete(request.player)

    async def make_owner(self, session: Session, request: api.MakeOwner) -> None:
        acts = await self._acts_on_another(session, request.player)
        await acts.make_owner(request.player, owner=not request.undo)

    async def rename(self, session: Session, request: api.RenamePlayer) -> None:
        acts = await self._acts(session)
        await acts.rename((await acts.with_id(request.player)).player.id, request.name)

    async def release(self, session: Session, request: api.ReleaseName) -> None:
        acts = await self._acts(session)
        await acts.release((await acts.with_id(request.player)).player)

    async def link_back(self, session: Session, request: api.LinkBack) -> api.WayBack:
        acts = await self._acts(session)
        return api.WayBack(await acts.link_back((await acts.with_id(request.player)).player.id))

    async def close(self, session: Session, request: api.CloseRoom) -> None:
        await (await self._acts(session)).close(request.room)

    async def rebuild(self, session: Session, request: api.RebuildBoards) -> None:
        await (await self._acts(session)).distrust_boards()

    async def revoke(self, session: Session, request: api.RevokeDevice) -> None:
        acts = await self._acts(session)
        player = (await self._door.players()).get(request.device)
        if await self._door.revoke(request.device):
            await acts.log.note("revoke", player, request.device)

    async def change_passphrase(self, session: Session, request: api.ChangePassphrase) -> None:
        shown = self._context.sessions.get(session)
        acts = await self._acts(session)
        if self._context.door is None:
            raise Refused(NoDoor())
        await self._door.change(request.passphrase, kept=(shown and shown.device) or "")
        await acts.log.note("passphrase")

    async def back_up(self, session: Session, request: api.BackUp) -> None:
        acts = await self._acts(session)
        if self._nightly is None:
            raise Refused(api.NoBackups())
        await acts.log.note("back_up")
        if not await self._nightly.make():
            raise Refused(api.BackupFailed())

    async def _acts(self, session: Session) -> Moderation:
        acts = Moderation(self._context, by=(player := session.named()))
        await acts.players.get(player)  # It refuses an owner who has just been banned.
        if not await acts.owners.has(player):
            raise Refused(api.NotOwner())
        return acts

    async def _acts_on_another(self, session: Session, player: str) -> Moderation:
        acts = await self._acts(session)
        if (await acts.with_id(player)).player.id == session.player:
            raise Refused(api.NotOnYourself())
        return acts
