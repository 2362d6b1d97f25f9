"""The door's own routes."""

import contextlib
from typing import Final

from samedeal.errors import Refused
from samedeal.features.accounts.changes import PlayerChanged
from samedeal.features.accounts.door_check import DEVICE_COOKIE, PassphraseCheck
from samedeal.features.accounts.door_store import DoorStore
from samedeal.protocol import door as api
from samedeal.protocol.base import Document
from samedeal.transport.context import Context
from samedeal.transport.viewer import Viewer

_LONGEST_BROWSER: Final = 200


class DoorHandlers:
    """Answers the passphrase form, and shuts out the devices of a banned player."""

    def __init__(self, context: Context, check: PassphraseCheck) -> None:
        self._context = context
        self._check = check
        self._store = DoorStore(context.database)

    async def read(self, viewer: Viewer, route: api.ReadDoor) -> api.DoorState:
        if self._context.door is None:
            return api.DoorState(inside=True)
        # A wrong password may be that of a sign-in proxy.
        with contextlib.suppress(Refused):
            shown = await self._check.admit(viewer.address, viewer.headers)
            if shown is not None and shown.device is not None:
                return api.DoorState(inside=True)
        return api.DoorState(inside=False, banned=await self._check.is_banned(viewer.headers))

    async def enter(self, viewer: Viewer, route: api.EnterDoor) -> api.DoorState:
        if self._context.door is not None:
            browser = viewer.headers.get("User-Agent", "")[:_LONGEST_BROWSER]
            viewer.cookies[DEVICE_COOKIE] = await self._check.enter(viewer.address, viewer.headers, browser)
        return api.DoorState(inside=True)

    async def tv_key(self, viewer: Viewer, route: api.ReadTvKey) -> api.TvKey:
        return api.TvKey(self._check.tv_key(route.tournament) if self._context.door else None)

    async def robots(self, viewer: Viewer, route: api.ReadRobots) -> Document:
        rule = b" /" if self._context.door else b""
        return Document(b"User-agent: *\nDisallow:%b\n" % rule, "text/plain")

    async def player_changed(self, change: PlayerChanged) -> None:
        if change.banned and not change.deleted:
            await self._store.ban(change.id)
        else:
            await self._store.forget_ban(change.id)
