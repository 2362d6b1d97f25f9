"""Requests and routes for the home page's notices, and for turning pushes on and off."""

from samedeal.errors import Refused
from samedeal.features.accounts import PlayerStore
from samedeal.features.notifications import webpush
from samedeal.features.notifications.service import Notifier, PushService
from samedeal.features.notifications.store import PushDevice, PushStore
from samedeal.protocol import notices as api
from samedeal.transport.context import Service
from samedeal.transport.session import Session
from samedeal.transport.viewer import Viewer


class NotificationHandlers(Service):
    """Lists and dismisses a player's notices, and adds and removes their push devices."""

    _notifier: Notifier
    _push: PushService
    _store: PushStore
    _players: PlayerStore

    async def waiting(self, viewer: Viewer, route: api.ReadWaiting) -> api.WaitingList:
        return api.WaitingList(await self._notifier.waiting(await viewer.named()))

    async def dismiss(self, session: Session, request: api.Dismiss) -> None:
        await self._notifier.retract(request.key, [session.named()])

    async def key(self, viewer: Viewer, route: api.ReadPushKey) -> api.PushKey:
        return api.PushKey(await webpush.public_key(await self._push.signing_key()))

    async def subscribe(self, session: Session, request: api.SubscribePush) -> None:
        player = await self._players.get(session.named())
        granted = self._context.pass_check and self._context.sessions.get(session)
        admitted_as = granted.device if granted else None
        device = PushDevice(request.endpoint, request.p256dh, request.auth, request.site, admitted_as)
        if webpush.service_of(device.endpoint, self._context.options.push_services) is None:
            raise Refused(api.UnknownPushService())
        if request.previous_player and request.previous_player != player.id:
            await self._store.remove_device(request.previous_player, device.endpoint)
        if device in await self._store.devices(player.id):
            return
        if not await webpush.can_encrypt_for(device):
            raise Refused(api.BadPushKeys())
        most = self._limits.devices_per_player
        if not await self._store.add_device(player.id, device, most):
            raise Refused(api.TooManyDevices(most))

    async def unsubscribe(self, session: Session, request: api.UnsubscribePush) -> None:
        await self._store.remove_device(session.named(), request.endpoint)
