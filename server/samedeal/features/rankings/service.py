"""Leaderboards and player pages as they are shown, and the par of each deal."""

from collections.abc import Awaitable, Callable, Collection, Iterable, Mapping, Sequence
from itertools import chain
from typing import Any, Final, NamedTuple, TypeAlias

from msgspec.structs import asdict, replace

from samedeal.errors import Refused
from samedeal.features.accounts import AccountsFeature, Player, PlayerStore
from samedeal.features.games import SharedDeals
from samedeal.features.rankings.model import PROVISIONAL_RACES, Career, Leaderboard
from samedeal.features.rankings.stats import KINDS, Rivals, Stats, StatsId, total_rivals
from samedeal.features.rankings.store import LeaderboardStore, RankedEntry, StatsStore
from samedeal.protocol import leaderboards as api
from samedeal.protocol.base import Paged
from samedeal.protocol.clubs import NoSuchClub
from samedeal.protocol.leaderboards import Times, WinningTime
from samedeal.race import scoring
from samedeal.race.occasions import club_scope
from samedeal.rules.games import GAMES, game_named
from samedeal.runtime.cache import Cache
from samedeal.runtime.workers import Priority
from samedeal.solver.shortest import par_line
from samedeal.storage.database import PREFIX
from samedeal.storage.pacing import batches
from samedeal.transport.context import Service

_MEMBERS_AT_ONCE: Final = 25
_PARS: Final = PREFIX + "pars"
"""A hash from `GAME:DEAL` to par, or to 0 where the solver found no win."""


class LeaderboardService:
    """Reads leaderboards and ratings, and shows them under the players' present names."""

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

    async def ratings(self, game: str, players: Sequence[str]) -> dict[str, int]:
        """By player. Someone with no rated race has the starting rating."""
        careers = await self._store.careers.get([(game, player) for player in players])
        return {player: careers.get((game, player), Career()).rating for player in players}


HoldersByScope: TypeAlias = Mapping[str, Mapping[str, str]]
"""For each scope, the players whose history in it was transferred, and who holds it now."""


class PlayerPageService:
    """Adds up a player's games for their page and their club's leaderboard, as far as a viewer may know."""

    clubs_of: Callable[[str], Awaitable[HoldersByScope]]
    """Gives the scopes of a player's clubs. The clubs feature sets it."""

    def __init__(
        self,
        leaderboards: LeaderboardStore,
        store: StatsStore,
        accounts: AccountsFeature,
        shared_deals: SharedDeals,
    ) -> None:
        self._leaderboards = leaderboards
        self._store = store
        self._players = accounts.players
        self._scopes = accounts.scopes
        self._shared_deals = shared_deals

    async def careers(self, player: Player, viewer: str | None) -> dict[str, api.CareerView]:
        """By game, for each that the player has played."""
        scopes = await self._scopes_open_to(viewer)
        stats = await self._store.stats.get(_parts_of(player.id, GAMES, scopes))
        rivals = await self._store.rivals.get(stats)
        views = {}
        for game in dict.fromkeys(id.game for id in stats):
            total = Stats.total([part for id, part in stats.items() if id.game == game])
            met = total_rivals(
                (now, record)
                for id, part in rivals.items()
                for rival, record in part.items()
                if id.game == game and (now := scopes[id.scope].get(rival, rival)) != player.id
            )
            ranked, friend = (StatsId(game, player.id, "", kind) for kind in ("ranked", "friend"))
            met_ranked = total_rivals(chain(rivals.get(ranked, {}).items(), rivals.get(friend, {}).items()))
            views[game] = await self._career_view(
                player, game, total, met, stats.get(ranked, Stats()), met_ranked
            )
        return views

    async def times(self, player: str, game: str, viewer: str | None, *, ranked_only: bool) -> list[Times]:
        ids = [StatsId(game, player, "", "ranked")]
        if not ranked_only:
            ids = _parts_of(player, [game], await self._scopes_open_to(viewer))
        parts = await self._store.stats.get(ids)
        views = []
        for difficulty, times in Stats.total(list(parts.values())).times.items():
            solves = [times.best, *times.recent]
            secrecy = await self._shared_deals.are_secret([solve.policy for solve in solves])
            best, *recent = (
                WinningTime(it.ms, it.at, "" if secret else it.race, it.seat)
                for it, secret in zip(solves, secrecy, strict=True)
            )
            views.append(Times(difficulty, times.count, best, recent, times.recent_ms))
        return views

    async def club_leaderboard(
        self, route: api.ReadClubLeaderboard, viewer: str | None
    ) -> api.ClubLeaderboard:
        scope, game = club_scope(route.club), game_named(route.game).id
        if (holders := (await self._scopes_open_to(viewer)).get(scope)) is None:
            raise Refused(NoSuchClub())
        entries = []
        # Reading a few members at a time keeps a big club from holding up other players' moves.
        for members in batches(sorted(await self._scopes.members(scope)), _MEMBERS_AT_ONCE):
            profiles = await self._players.profiles(members)
            ids = {it: [StatsId(game, id, scope, "ranked") for id in _ids_of(it, holders)] for it in profiles}
            stored = await self._store.stats.get(list(chain(*ids.values())))
            for member, profile in profiles.items():
                if profile.welcome and (parts := [stored[id] for id in ids[member] if id in stored]):
                    totals = _totals(Stats.total(parts))
                    entries.append(api.ClubEntry(player=member, name=profile.player.name, **totals))
        entries.sort(key=lambda entry: entry.name.casefold())
        scores = {
            at: score for at, entry in enumerate(entries) if (score := _score(entry, route.board)) is not None
        }
        return api.ClubLeaderboard([replace(entries[at], rank=rank) for rank, at in scoring.ranked(scores)])

    async def _scopes_open_to(self, viewer: str | None) -> HoldersByScope:
        """The empty scope holds the games that anyone may know of."""
        return {"": {}, **(await self.clubs_of(viewer) if viewer else {})}

    async def _career_view(
        self, player: Player, game: str, stats: Stats, met: Rivals, ranked: Stats, met_ranked: Rivals
    ) -> api.CareerView:
        id = game, player.id
        career = (await self._leaderboards.careers.get([id])).get(id) or Career()
        profiles = await self._players.profiles({*met, *met_ranked})

        def rivalries(rivals: Rivals) -> list[api.Rivalry]:
            return [api.Rivalry(id, profiles[id].player.name, *record) for id, record in rivals.items()]

        best = (await self._leaderboards.page(Leaderboard(game, "fastest"), 0, 0, player.id)).own
        rating = (await self._leaderboards.page(Leaderboard(game, "rating"), 0, 0, player.id)).own
        return api.CareerView(
            **_totals(stats),
            longest_solved_streak=stats.longest_streak,
            head_to_head=rivalries(met),
            races=ranked.played,
            wins=len(ranked.solved),
            streak=ranked.streak,
            best_streak=ranked.longest_streak,
            best=None if best is None else _time_view(best, player.name),
            rating=None if rating is None else _rating_view(rating, player.name),
            chart=career.chart,
            rivals=rivalries(met_ranked),
        )


def head_to_head(careers: Iterable[api.CareerView]) -> list[api.Rivalry]:
    """Adds up the rivalries of several games."""
    each = [rivalry for career in careers for rivalry in career.head_to_head]
    names = {it.player: it.name for it in each}
    total = total_rivals(
        (it.player, scoring.HeadToHead(ahead=it.ahead, behind=it.behind, level=it.level)) for it in each
    )
    return [api.Rivalry(id, names[id], *record) for id, record in total.items()]


def _parts_of(player: str, games: Iterable[str], scopes: HoldersByScope) -> list[StatsId]:
    owners = [(id, scope) for scope, holders in scopes.items() for id in _ids_of(player, holders)]
    return [StatsId(game, id, scope, kind) for game in games for id, scope in owners for kind in KINDS]


def _ids_of(player: str, holders: Mapping[str, str]) -> list[str]:
    """The players whose games in a club are now this one's."""
    return [id for id in {player, *holders} if holders.get(id, id) == player]


def _totals(stats: Stats) -> dict[str, Any]:
    """The fields of `api.Totals`."""
    times = stats.all_times
    return {
        "played": stats.played,
        "solved": len(stats.solved),
        "solved_streak": stats.streak,
        "best_ms": times and times.best.ms,
        "recent_ms": times and times.recent_ms,
    }


def _score(totals: api.Totals, board: api.ClubMeasure) -> int | None:
    """The higher the better. A member with no time is not on the boards of times."""
    if board in ("solved", "streak"):
        return totals.solved if board == "solved" else totals.solved_streak
    ms = totals.best_ms if board == "fastest" else totals.recent_ms
    return ms and -ms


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


class ParService(Service):
    """Has a solver process work out a deal's par once, and stores it for good so that no board shifts."""

    def __post_init__(self) -> None:
        self._solving = Cache[DealId, int](size=64)

    async def known(self, deals: Collection[DealId]) -> dict[DealId, int]:
        stored = await self._database.redis.hmget(_PARS, list(map(":".join, deals))) if deals else []
        return {deal: int(par) for deal, par in zip(deals, stored, strict=True) if par is not None}

    async def find(self, deal: DealId, before_solving: Callable[[], None] = lambda: None) -> int:
        """`before_solving` is called only if this call starts the solver, and may raise to refuse."""

        def solve() -> Awaitable[int]:
            before_solving()
            return self._solve(deal)

        if known := await self.known([deal]):
            return known[deal]
        par = await self._solving.get(deal, solve)
        await self._database.redis.hsetnx(_PARS, ":".join(deal), par)
        return par

    async def _solve(self, deal: DealId) -> int:
        game = GAMES[deal.game]
        cards = game.deal(int(deal.number))
        return len((await self._node.workers.run(par_line, game, cards, priority=Priority.BACKGROUND)).moves)
