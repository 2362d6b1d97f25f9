"""Leaderboards and careers as they are shown, and the par of each deal."""

from collections.abc import Awaitable, Callable, Collection, Sequence
from typing import Any, Final, NamedTuple

from msgspec.structs import asdict, replace

from samedeal.features.accounts import Player, PlayerStore
from samedeal.features.rankings.model import PROVISIONAL_RACES, Career, Leaderboard
from samedeal.features.rankings.store import LeaderboardStore, RankedEntry
from samedeal.protocol import leaderboards as api
from samedeal.protocol.base import Paged
from samedeal.rules.games import GAMES
from samedeal.runtime.cache import Cache
from samedeal.runtime.node import Node
from samedeal.runtime.workers import Priority
from samedeal.solver.shortest import par_line
from samedeal.storage.database import PREFIX

_PARS: Final = PREFIX + "pars"
"""A hash from `GAME:DEAL` to par, or to 0 where the solver found no win."""


class LeaderboardService:
    """Reads leaderboards, careers and ratings, and shows them under the players' present names."""

    def __init__(self, store: LeaderboardStore, players: PlayerStore) -> None:
        self._store = store
        self._players = players

    async def page(
        self, leaderboard: Leaderboard, paging: Paged[Any], me: str | None, *, secret: bool = False
    ) -> api.LeaderboardPage:
        """The page of a `secret` deal has no links to replays and no counts of moves."""
        total, entries, own = await self._store.page(leaderboard, paging.skip, paging.size, me)
        profiles = await self._players.profiles(ranked.entry.player for ranked in (*entries, own) if ranked)

        def view(ranked: RankedEntry) -> api.Entry:
            rank, _, entry = ranked
            name = profiles[entry.player].player.name
            if leaderboard.measure == "wins":
                return api.WinsEntry(rank=rank, player=entry.player, name=name, wins=entry.score)
            if leaderboard.measure == "rating":
                return _rating_view(ranked, name)
            timed = _time_view(ranked, name, secret=secret)
            if leaderboard.partition != "moves":
                return timed
            over_par = entry.score if leaderboard.measure == "par" else None
            return api.MovesEntry(**asdict(timed), over_par=over_par)

        return api.LeaderboardPage(
            page=paging.page,
            size=paging.size,
            total=total,
            game=leaderboard.game,
            board=leaderboard.measure,
            entries=list(map(view, entries)),
            me=None if own is None else replace(view(own), page=own.position // paging.size + 1),
        )

    async def careers(self, player: Player) -> dict[str, api.CareerView]:
        """By game, for only those games in which the player has a ranked race or a rival."""
        careers = await self._store.careers([(game, player.id) for game in GAMES])
        return {
            game: await self._career_view(player, game, career)
            for (game, _), career in careers.items()
            if career.races or career.rivals
        }

    async def ratings(self, game: str, players: Sequence[str]) -> dict[str, int]:
        """By player. Someone with no rated race has the starting rating."""
        careers = await self._store.careers([(game, player) for player in players])
        return {player: careers.get((game, player), Career()).rating for player in players}

    async def _career_view(self, player: Player, game: str, career: Career) -> api.CareerView:
        profiles = await self._players.profiles(career.rivals)
        rivals = sorted(career.rivals.items(), key=lambda rival: -sum(rival[1]))
        best = (await self._store.page(Leaderboard(game, "fastest"), 0, 0, player.id)).own
        rating = (await self._store.page(Leaderboard(game, "rating"), 0, 0, player.id)).own
        return api.CareerView(
            races=career.races,
            wins=career.wins,
            streak=career.streak,
            best_streak=career.best_streak,
            best=None if best is None else _time_view(best, player.name),
            rating=None if rating is None else _rating_view(rating, player.name),
            chart=career.chart,
            rivals=[api.Rivalry(id, profiles[id].player.name, *record) for id, record in rivals],
        )


def _time_view(ranked: RankedEntry, name: str, *, secret: bool = False) -> api.TimeEntry:
    rank, _, entry = ranked
    return api.TimeEntry(
        rank=rank,
        player=entry.player,
        name=name,
        ms=entry.score if entry.ms is None else entry.ms,
        at=entry.at,
        difficulty=entry.difficulty,
        undo=bool(entry.undo),
        moves=None if secret else entry.count,
        finish_moves=None if secret else entry.finish_moves,
        race=None if secret else entry.race,
        seat=None if secret else entry.seat,
    )


def _rating_view(ranked: RankedEntry, name: str) -> api.RatingEntry:
    rank, _, entry = ranked
    return api.RatingEntry(
        rank=rank,
        player=entry.player,
        name=name,
        rating=entry.score,
        races=entry.count,
        provisional=entry.count < PROVISIONAL_RACES,
    )


class DealId(NamedTuple):
    game: str
    number: str


class ParService:
    """Has a solver process work out a deal's par once, and stores it for good so that no board shifts."""

    def __init__(self, node: Node) -> None:
        self._node = node
        self._solving = Cache[DealId, int](size=64)

    async def known(self, deals: Collection[DealId]) -> dict[DealId, int]:
        stored = await self._node.database.redis.hmget(_PARS, list(map(":".join, deals))) if deals else []
        return {deal: int(par) for deal, par in zip(deals, stored, strict=True) if par is not None}

    async def find(self, deal: DealId, before_solving: Callable[[], None] = lambda: None) -> int:
        """`before_solving` is called only if this call starts the solver, and may raise to refuse."""

        def solve() -> Awaitable[int]:
            before_solving()
            return self._solve(deal)

        if known := await self.known([deal]):
            return known[deal]
        par = await self._solving.get(deal, solve)
        await self._node.database.redis.hsetnx(_PARS, ":".join(deal), par)
        return par

    async def _solve(self, deal: DealId) -> int:
        game = GAMES[deal.game]
        cards = game.deal(int(deal.number))
        return len((await self._node.workers.run(par_line, game, cards, priority=Priority.BACKGROUND)).moves)
