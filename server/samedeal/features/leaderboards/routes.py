"""`/api/leaderboards` and `/api/daily`."""

from samedeal.features.daily.store import Dailies
from samedeal.features.leaderboards.model import PERIODS, Leaderboard, first_day
from samedeal.features.leaderboards.store import Boards, Ranked
from samedeal.features.players.store import Players
from samedeal.features.results.history import board_entry, history_entries
from samedeal.features.results.stream import Results
from samedeal.race.daily import day_ends, day_of, embargo_ends, is_embargoed
from samedeal.rules.games import Game
from samedeal.solver.difficulty import DIFFICULTIES
from samedeal.storage.database import Database
from samedeal.transport.query import Query, deal_number
from samedeal.transport.reply import Json


class LeaderboardRoutes:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._boards = Boards(database)
        self._dailies = Dailies(database)
        self._players = Players(database)
        self._results = Results(database)

    async def leaderboard(self, game: Game, query: Query) -> Json:
        return await self._page(await self._asked_for(game, query), query)

    async def daily(self, game: Game, query: Query) -> Json:
        now = await self._database.now()
        day = query.day() or day_of(now)
        secret = is_embargoed(day, now)
        dealt = None if secret else await self._dailies.deal(game.id, day)
        player = query.text("player") or ""
        result = await self._results.daily_attempt(game.id, day, player)
        return await self._page(Leaderboard(game.id, "daily", which=day), query, secret=secret) | {
            "day": day,
            "today": day_of(now),
            "now": now,
            "ends": day_ends(day),
            "opens": embargo_ends(day),
            "deal": dealt and str(dealt[0]),
            "salt": dealt and dealt[1],
            "started": result is not None or await self._dailies.claimed(game.id, day, player) is not None,
            "attempt": result and (await history_entries(self._database, player, [result]))[0],
        }

    async def _asked_for(self, game: Game, query: Query) -> Leaderboard:
        measure = query.choice("board", ("fastest", "wins", "rating"))
        period = query.choice("period", PERIODS) or "all"
        difficulty = query.choice("difficulty", DIFFICULTIES)
        without_undo = query.choice("undo", ("off",)) is not None
        if (deal := query.text("deal")) is not None:
            return Leaderboard(game.id, "deal", which=str(deal_number(deal)), without_undo=without_undo)
        if measure == "rating":
            return Leaderboard(game.id, "rating")
        which = "" if period == "all" else first_day(period, day_of(await self._database.now()))
        if measure == "wins":
            return Leaderboard(game.id, "wins", period, which)
        return Leaderboard(game.id, "fastest", period, which, difficulty, without_undo)

    async def _page(self, leaderboard: Leaderboard, query: Query, *, secret: bool = False) -> Json:
        paging = query.paging()
        total, entries, own = await self._boards.page(
            leaderboard, paging.skip, paging.size, query.text("player")
        )
        profiles = await self._players.profiles(ranked.mark.player for ranked in (*entries, own) if ranked)

        def shown(ranked: Ranked) -> Json:
            return board_entry(leaderboard, ranked, profiles[ranked.mark.player].player.name, secret=secret)

        return paging.of(total) | {
            "game": leaderboard.game,
            "board": leaderboard.measure,
            "entries": list(map(shown, entries)),
            "me": own and shown(own) | {"page": own.position // paging.size + 1},
        }
