"""Reading a player's times."""

from samedeal.features.accounts import PlayerStore
from samedeal.features.rankings.entries import game_in_path
from samedeal.features.rankings.times_projection import TimesProjection
from samedeal.protocol.times import PlayerTimes, ReadTimes
from samedeal.storage.database import Database
from samedeal.transport.viewer import Viewer


class TimesHandlers:
    def __init__(self, database: Database, projection: TimesProjection) -> None:
        self._players = PlayerStore(database)
        self._projection = projection

    async def times(self, viewer: Viewer, route: ReadTimes) -> PlayerTimes:
        player = await self._players.with_a_page(route.player)
        return PlayerTimes(await self._projection.of(player.id, game_in_path(route.game)))
