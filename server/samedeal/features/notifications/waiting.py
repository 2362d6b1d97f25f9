"""What waits for a returning player."""

import asyncio
from itertools import chain

from samedeal.features.accounts import PlayerStore
from samedeal.features.notifications.inbox import Inboxes
from samedeal.features.notifications.naming import named
from samedeal.features.notifications.notifier import Notifier
from samedeal.protocol.notices import DailyToPlay, Dismiss, ReadWaiting, WaitingItem, WaitingList
from samedeal.storage.database import Database
from samedeal.transport.session import Session
from samedeal.transport.viewer import Viewer


class WaitingHandlers:
    def __init__(self, database: Database, notifier: Notifier) -> None:
        self._inboxes = Inboxes(database)
        self._notifier = notifier
        self._players = PlayerStore(database)

    async def read(self, viewer: Viewer, route: ReadWaiting) -> WaitingList:
        player = await viewer.named()
        live = await asyncio.gather(*(source(player) for source in self._notifier.sources))
        # What friends are waiting for comes before the daily deal.
        to_do = sorted(chain.from_iterable(live), key=lambda notice: isinstance(notice, DailyToPlay))
        items = [WaitingItem(notice) for notice in to_do]
        items += [WaitingItem(letter.notice, letter.key) for letter in await self._inboxes.news(player)]
        return WaitingList(
            [
                WaitingItem(notice, item.key)
                for item in items
                if (notice := await named(self._players, item.notice))
            ]
        )

    async def dismiss(self, session: Session, request: Dismiss) -> None:
        await self._inboxes.remove([session.named()], request.key)
