"""The daily deal: one for each game and day, and one attempt at it for each player."""

from samedeal.features.accounts import AccountsFeature
from samedeal.features.daily.page import DailyPages
from samedeal.features.daily.playing import Playing
from samedeal.features.daily.records import DailyRecords
from samedeal.features.daily.zone import set_zone, stored_zone
from samedeal.features.games import GamesFeature
from samedeal.features.notifications import NotificationsFeature
from samedeal.features.rankings import RankingsFeature
from samedeal.features.rooms import RoomsFeature
from samedeal.transport.context import Context
from samedeal.transport.previews import Preview, always

__all__ = ["DailyFeature", "set_zone", "stored_zone"]


class DailyFeature:
    def __init__(
        self,
        context: Context,
        accounts: AccountsFeature,
        games: GamesFeature,
        rooms: RoomsFeature,
        rankings: RankingsFeature,
        notifications: NotificationsFeature,
    ) -> None:
        playing = Playing(context, rooms.service)

        context.node.projections.add(DailyRecords(context.database))
        notifications.notifier.sources.append(playing.to_play)
        context.serve(playing)
        context.serve(DailyPages(context.database))
        context.pages.paths.append("/daily")
        context.pages.previews["/daily"] = always(
            Preview("Play the daily deal", "The same winnable deal for everyone, and one attempt each.")
        )
