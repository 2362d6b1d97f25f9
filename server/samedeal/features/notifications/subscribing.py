"""Turning pushes on and off."""

from samedeal.errors import Refused
from samedeal.features.accounts import PlayerStore
from samedeal.features.notifications import webpush
from samedeal.features.notifications.devices import Devices
from samedeal.features.notifications.services import is_listed
from samedeal.protocol import notices as api
from samedeal.transport.context import Context
from samedeal.transport.session import Session
from samedeal.transport.viewer import Viewer


class PushHandlers:
    def __init__(self, context: Context) -> None:
        self._context = context
        self._options = context.options
        self._devices = Devices(context.database)
        self._players = PlayerStore(context.database)

    async def key(self, viewer: Viewer, route: api.ReadPushKey) -> api.PushKey:
        return api.PushKey(await webpush.public_half(await self._devices.signing_key()))

    async def subscribe(self, session: Session, request: api.SubscribePush) -> None:
        player = await self._players.get(session.named())
        shown = self._context.door and self._context.sessions.get(session)
        admitted_as = shown.device if shown else None
        device = webpush.Device(request.endpoint, request.p256dh, request.auth, request.site, admitted_as)
        if not is_listed(device.endpoint, self._options.push_services):
            raise Refused(api.UnknownPushService())
        if device in await self._devices.of(player.id):
            return
        if not await webpush.can_encrypt_for(device):
            raise Refused(api.BadPushKeys())
        most = self._options.limits.devices_per_player
        if not await self._devices.add(player.id, device, most):
            raise Refused(api.TooManyDevices(most))

    async def unsubscribe(self, session: Session, request: api.UnsubscribePush) -> None:
        await self._devices.remove(session.named(), request.endpoint)
