"""What waits for a player on their home page, and Web Push."""

from samedeal.features.accounts import AccountsFeature, PlayerChanged
from samedeal.features.games import RaceRecorded
from samedeal.features.notifications.challenges import tell_challengers
from samedeal.features.notifications.inbox import Inboxes
from samedeal.features.notifications.notifier import Notifier
from samedeal.features.notifications.outbox import Outbox
from samedeal.features.notifications.services import read_service
from samedeal.features.notifications.subscribing import PushHandlers
from samedeal.features.notifications.waiting import WaitingHandlers
from samedeal.transport.context import Context

__all__ = ["NotificationsFeature", "Notifier", "read_service"]


class NotificationsFeature:
    def __init__(self, context: Context, accounts: AccountsFeature) -> None:
        node = context.node
        self.notifier = Notifier(context.database)
        self._inboxes = Inboxes(context.database)

        node.every(1, Outbox(context).send)
        node.bus.subscribe(PlayerChanged, self._forget_deleted)
        node.bus.subscribe(RaceRecorded, lambda event: tell_challengers(self.notifier, event.result))
        context.serve(WaitingHandlers(context.database, self.notifier))
        context.serve(PushHandlers(context))

    async def _forget_deleted(self, change: PlayerChanged) -> None:
        if change.deleted:
            await self._inboxes.forget(change.id)
