"""The door's own routes."""

from typing import Final

from samedeal.features.door.keeper import DEVICE_COOKIE, Keeper
from samedeal.features.door.store import DoorStore
from samedeal.protocol import door as api
from samedeal.protocol.base import Document
from samedeal.transport.context import Context, PlayerChange
from samedeal.transport.door import password_in
from samedeal.transport.viewer import Viewer

_LONGEST_BROWSER: Final = 200


class DoorHandlers:
    def __init__(self, context: Context, keeper: Keeper | None) -> None:
        self._keeper = keeper
        self._store = DoorStore(context.database)

    async def read(self, viewer: Viewer, route: api.ReadDoor) -> api.DoorState:
        if self._keeper is None:
            return api.DoorState(inside=True)
        shown = await self._keeper.admit(viewer.address, viewer.headers)
        return api.DoorState(inside=shown is not None and shown.device is not None)

    async def enter(self, viewer: Viewer, route: api.EnterDoor) -> api.DoorState:
        if self._keeper is not None:
            password = password_in(viewer.headers) or ""
            browser = viewer.headers.get("User-Agent", "")[:_LONGEST_BROWSER]
            viewer.cookies[DEVICE_COOKIE] = await self._keeper.enter(viewer.address, password, browser)
        return api.DoorState(inside=True)

    async def robots(self, viewer: Viewer, route: api.ReadRobots) -> Document:
        return Document(b"User-agent: *\nDisallow:%b\n" % (b" /" if self._keeper else b""), "text/plain")

    async def follow(self, change: PlayerChange) -> None:
        """A banned player's devices go too, and with them the keys that they have handed out."""
        if change.banned and not change.deleted:
            players = await self._store.players()
            await self._store.revoke(*(device for device, player in players.items() if player == change.id))
