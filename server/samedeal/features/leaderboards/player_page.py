"""`/api/players`."""

from samedeal.errors import Refused
from samedeal.features.leaderboards.careers import Career
from samedeal.features.leaderboards.model import Leaderboard
from samedeal.features.leaderboards.store import Boards
from samedeal.features.players.store import Player, Players
from samedeal.features.results.history import board_entry, history_entries
from samedeal.features.results.stream import Results
from samedeal.storage.database import Database
from samedeal.transport.query import Query
from samedeal.transport.reply import Json


class PlayerRoutes:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._boards = Boards(database)
        self._players = Players(database)
        self._results = Results(database)

    async def player(self, id: str) -> Json:
        player = await self._with_a_page(id)
        careers = await self._boards.careers(id)
        games = {game: await self._career(player, game, career) for game, career in careers.items()}
        return player._asdict() | {"games": games}

    async def history(self, id: str, query: Query) -> Json:
        await self._with_a_page(id)
        paging = query.paging()
        total, results = await self._results.history(id, paging.skip, paging.size)
        return paging.of(total) | {"races": await history_entries(self._database, id, results)}

    async def _with_a_page(self, id: str) -> Player:
        profile = (await self._players.profiles([id]))[id]
        if not profile.welcome:
            raise Refused("not_found", "There is no such player.")
        return profile.player

    async def _career(self, player: Player, game: str, career: Career) -> Json:
        profiles = await self._players.profiles(career.rivals)
        rivals = sorted(career.rivals.items(), key=lambda rival: -sum(rival[1]))
        return {
            "races": career.races,
            "wins": career.wins,
            "streak": career.streak,
            "best_streak": career.best_streak,
            "best": await self._entry(player, Leaderboard(game, "fastest")),
            "rating": await self._entry(player, Leaderboard(game, "rating")),
            "chart": career.chart,
            "rivals": [
                {"player": id, "name": profiles[id].player.name} | met._asdict() for id, met in rivals
            ],
        }

    async def _entry(self, player: Player, leaderboard: Leaderboard) -> Json | None:
        own = (await self._boards.page(leaderboard, 0, 0, player.id)).own
        return own and board_entry(leaderboard, own, player.name)
