"""One player's figures."""

from samedeal.features.accounts import Player, PlayerStore
from samedeal.features.rankings.careers import Career
from samedeal.features.rankings.entries import rating_entry, time_entry
from samedeal.features.rankings.model import Leaderboard
from samedeal.features.rankings.store import LeaderboardStore, Ranked
from samedeal.protocol.leaderboards import CareerView, PlayerPage, ReadPlayer, Rivalry
from samedeal.storage.database import Database
from samedeal.transport.viewer import Viewer


class PlayerPages:
    def __init__(self, database: Database) -> None:
        self._boards = LeaderboardStore(database)
        self._players = PlayerStore(database)

    async def player(self, viewer: Viewer, route: ReadPlayer) -> PlayerPage:
        player = await self._players.with_a_page(route.player)
        careers = await self._boards.careers(player.id)
        games = {game: await self._career(player, game, career) for game, career in careers.items()}
        return PlayerPage(player.id, player.name, player.bot, games)

    async def _career(self, player: Player, game: str, career: Career) -> CareerView:
        profiles = await self._players.profiles(career.rivals)
        rivals = sorted(career.rivals.items(), key=lambda rival: -sum(rival[1]))
        best = await self._own(player, Leaderboard(game, "fastest"))
        rating = await self._own(player, Leaderboard(game, "rating"))
        return CareerView(
            races=career.races,
            wins=career.wins,
            streak=career.streak,
            best_streak=career.best_streak,
            best=None if best is None else time_entry(best, player.name),
            rating=None if rating is None else rating_entry(rating, player.name),
            chart=career.chart,
            rivals=[Rivalry(id, profiles[id].player.name, *met) for id, met in rivals],
        )

    async def _own(self, player: Player, leaderboard: Leaderboard) -> Ranked | None:
        return (await self._boards.page(leaderboard, 0, 0, player.id)).own
