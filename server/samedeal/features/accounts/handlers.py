"""Requests and routes about who a player is, and about the passphrase."""

import contextlib
from typing import Final

from samedeal.errors import Refused
from samedeal.features.accounts.access import DEVICE_COOKIE, PassphraseCheck
from samedeal.features.accounts.model import PlayerChanged
from samedeal.features.accounts.passphrase import PassphraseStore
from samedeal.features.accounts.service import PlayerService
from samedeal.features.accounts.store import PlayerStore
from samedeal.protocol import passphrase
from samedeal.protocol import players as api
from samedeal.protocol.base import Document
from samedeal.transport.context import Service
from samedeal.transport.session import Session
from samedeal.transport.viewer import TOKEN_COOKIE, Viewer

_LONGEST_BROWSER: Final = 200


class PlayerHandlers(Service):
    """Identifies a socket's player, and answers requests about their name, recovery code and cookie."""

    _players: PlayerStore
    _service: PlayerService

    async def hello(self, session: Session, request: api.Hello) -> api.Welcome:
        if session.player is not None:
            raise Refused(api.AlreadyNamed())
        player = token = recovery = None
        if request.token is not None:
            player = await self._players.identify(request.token)
        elif request.recovery is not None:
            self._context.rate_limiters.names.spend(session.address)
            if redeemed := await self._players.redeem(request.recovery, request.once):
                player, token, recovery = redeemed
            else:
                player, token = await self._players.recover(request.recovery)
        elif request.name is not None:
            self._context.rate_limiters.names.spend(session.address)
            player, token, recovery = await self._players.register(request.name, request.bot, request.once)
        session.greeted(None if player is None else player.id)
        view = None if player is None else api.Player(player.id, player.name)
        node, build = self._node, self._context.pages.build
        return api.Welcome(view, token, recovery, node.clock.now(), build, node.heartbeat.alone)

    async def rename(self, session: Session, request: api.Rename) -> api.Renamed:
        id = session.named()
        self._context.rate_limiters.names.spend(session.address)
        async with self._service.changing(id, wait=False):
            player = await self._players.rename(id, request.name)
        return api.Renamed(api.Player(id, player.name))

    async def new_recovery(self, session: Session, request: api.NewRecovery) -> api.Recovery:
        return api.Recovery(await self._players.new_recovery(session.named()))

    async def check_recovery(self, session: Session, request: api.CheckRecovery) -> api.RecoveryChecked:
        return api.RecoveryChecked(await self._players.has_recovery(session.named(), request.recovery))

    async def read_session(self, viewer: Viewer, route: api.ReadSession) -> api.Remembered:
        if (id := await viewer.player()) is None:
            return api.Remembered(None, None, owner=False)
        is_owner = await self._context.is_from_owner(viewer)
        return api.Remembered(await self._player_view(id), viewer.token, is_owner)

    async def keep_session(self, viewer: Viewer, route: api.KeepSession) -> api.SessionKept:
        assert viewer.token is not None
        old = viewer.cookie_token
        viewer.cookies[TOKEN_COOKIE] = viewer.token
        player = await self._player_view(await viewer.named())
        is_owner = await self._context.is_from_owner(viewer)
        return api.SessionKept(player, viewer.token, is_owner, None if old == viewer.token else old)

    async def _player_view(self, id: str) -> api.Player:
        return api.Player(id, (await self._players.get(id)).name)


class PassphraseHandlers(Service):
    """Answers the passphrase form, and shuts out the devices of a banned player."""

    _check: PassphraseCheck
    _store: PassphraseStore

    async def read(self, viewer: Viewer, route: passphrase.ReadDoor) -> passphrase.DoorState:
        if self._context.pass_check is None:
            return passphrase.DoorState(inside=True)
        # A wrong password may be that of a sign-in proxy.
        with contextlib.suppress(Refused):
            granted = await self._check.admit(viewer.address, viewer.headers)
            if granted is not None and granted.device is not None:
                return passphrase.DoorState(inside=True)
        return passphrase.DoorState(inside=False, banned=await self._check.is_banned(viewer.headers))

    async def enter(self, viewer: Viewer, route: passphrase.EnterDoor) -> passphrase.DoorState:
        if self._context.pass_check is not None:
            browser = viewer.headers.get("User-Agent", "")[:_LONGEST_BROWSER]
            viewer.cookies[DEVICE_COOKIE] = await self._check.enter(viewer.address, viewer.headers, browser)
        return passphrase.DoorState(inside=True)

    async def tv_key(self, viewer: Viewer, route: passphrase.ReadTvKey) -> passphrase.TvKey:
        return passphrase.TvKey(self._check.tv_key(route.tournament) if self._context.pass_check else None)

    async def robots(self, viewer: Viewer, route: passphrase.ReadRobots) -> Document:
        rule = b" /" if self._context.pass_check else b""
        return Document(b"User-agent: *\nDisallow:%b\n" % rule, "text/plain")

    async def player_changed(self, change: PlayerChanged) -> None:
        if change.banned and not change.deleted:
            await self._store.ban(change.id)
        else:
            await self._store.forget_ban(change.id)
