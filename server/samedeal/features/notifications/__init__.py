"""What waits for a player on their home page, Web Push, and posts to group chats."""

from samedeal.features.accounts import AccountsFeature, PlayerChanged
from samedeal.features.games import RaceRecorded
from samedeal.features.notifications.chats import Chat, post_to_chat, read_chat
from samedeal.features.notifications.handlers import NotificationHandlers
from samedeal.features.notifications.posting import Reply, read_service
from samedeal.features.notifications.service import Notifier, PushService
from samedeal.features.notifications.store import NoticeStore, PushStore
from samedeal.transport.context import Context

__all__ = ["Chat", "NotificationsFeature", "Notifier", "Reply", "post_to_chat", "read_chat", "read_service"]


class NotificationsFeature:
    """Builds the stores and services of notices and pushes, and connects them to the node."""

    def __init__(self, context: Context, accounts: AccountsFeature) -> None:
        node, players, push_store = context.node, accounts.players, PushStore(context.database)
        self.notifier = Notifier(NoticeStore(context.database), players, accounts.scopes)
        self.push = PushService(context, push_store, players)

        node.every(1, self.push.send_queued)
        node.bus.subscribe(PlayerChanged, self.notifier.player_changed)
        node.bus.subscribe(RaceRecorded, lambda event: self.notifier.race_recorded(event.result))
        context.serve(NotificationHandlers(context, self.notifier, self.push, push_store, players))
