"""The read-only HTTP routes for leaderboards, players and finished races. docs/http.md describes them."""

from collections.abc import Callable, Mapping

from samedeal.errors import Refused, Unreadable
from samedeal.features.coaching.reviewer import Reviewer
from samedeal.features.leaderboards.player_page import PlayerRoutes
from samedeal.features.leaderboards.routes import LeaderboardRoutes
from samedeal.features.results.ledger import Ledger
from samedeal.features.results.routes import RaceRoutes, deal
from samedeal.rules.games import Game, game_named
from samedeal.runtime.workers import Workers
from samedeal.storage.database import Database
from samedeal.transport.query import Query
from samedeal.transport.reply import Reply, as_json

__all__ = ["Api", "Reply"]


class Api:
    def __init__(self, database: Database, ledger: Ledger, workers: Workers) -> None:
        self._leaderboards = LeaderboardRoutes(database)
        self._players = PlayerRoutes(database)
        self._races = RaceRoutes(database, ledger, Reviewer(database, workers))

    async def get(
        self, path: str, query: Mapping[str, str], spend_solver: Callable[[], None]
    ) -> Reply | None:
        """None if `path` is not one of these routes. `spend_solver` is called before new solver work."""
        match path.removeprefix("/api/").removesuffix("/").split("/"):
            case ["leaderboards", game]:
                return as_json(await self._leaderboards.leaderboard(_game(game), Query(query)))
            case ["daily", game]:
                return as_json(await self._leaderboards.daily(_game(game), Query(query)))
            case ["players", player]:
                return as_json(await self._players.player(player))
            case ["players", player, "races"]:
                return as_json(await self._players.history(player, Query(query)))
            case ["races", race]:
                return as_json(await self._races.replay(race))
            case ["races", race, seat, "record"]:
                return await self._races.record(race, seat)
            case ["races", race, seat, "review"]:
                return as_json(await self._races.review(race, seat, spend_solver))
            case ["deals", number]:
                return as_json(deal(number))
        return None


def _game(name: str) -> Game:
    try:
        return game_named(name)
    except Unreadable as error:
        raise Refused("not_found", error.text) from None
