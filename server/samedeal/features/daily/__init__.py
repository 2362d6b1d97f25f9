"""The daily deal: one for each game and day, and one attempt at it for each player."""

from samedeal.features.accounts import AccountsFeature
from samedeal.features.daily.handlers import DailyHandlers
from samedeal.features.daily.service import DailyService
from samedeal.features.daily.store import DailyStore
from samedeal.features.games import GamesFeature
from samedeal.features.notifications import NotificationsFeature
from samedeal.features.rankings import RankingsFeature
from samedeal.features.rooms import RoomsFeature
from samedeal.transport.context import Context
from samedeal.transport.pages import Preview


class DailyFeature:
    """Builds the daily deal's services, and plugs them into the node."""

    def __init__(
        self,
        context: Context,
        accounts: AccountsFeature,
        games: GamesFeature,
        rooms: RoomsFeature,
        rankings: RankingsFeature,
        notifications: NotificationsFeature,
    ) -> None:
        store = DailyStore(context.database)
        self.service = DailyService(context, store, rankings.calendar, rooms.attempts)

        context.node.projections.add(store)
        notifications.notifier.sources.append(self.service.waiting_for)
        context.serve(DailyHandlers(context, self.service, store, accounts.players, games, rankings))
        context.pages.paths.append("/daily")
        context.pages.previews["/daily"] = Preview(
            "Play the daily deal", "Everyone gets the same cards, and one try."
        )
