"""A leaderboard as it is shown."""

from typing import Any

from msgspec.structs import asdict, replace

from samedeal.errors import Refused, Unreadable
from samedeal.features.accounts import PlayerStore
from samedeal.features.rankings.careers import PROVISIONAL_RACES
from samedeal.features.rankings.model import Leaderboard
from samedeal.features.rankings.store import LeaderboardStore, Ranked
from samedeal.protocol.base import Paged
from samedeal.protocol.leaderboards import (
    Entry,
    LeaderboardPage,
    MovesEntry,
    NoSuchLeaderboard,
    RatingEntry,
    TimeEntry,
    WinsEntry,
)
from samedeal.rules.games import GAMES, game_named
from samedeal.storage.database import Database


def game_in_path(name: str) -> str:
    try:
        return game_named(name).id
    except Unreadable:
        raise Refused(NoSuchLeaderboard(repr(name[:40]), ", ".join(GAMES))) from None


async def read_page(
    database: Database, leaderboard: Leaderboard, paging: Paged[Any], me: str | None, *, secret: bool = False
) -> LeaderboardPage:
    total, entries, own = await LeaderboardStore(database).page(leaderboard, paging.skip, paging.size, me)
    profiles = await PlayerStore(database).profiles(
        ranked.mark.player for ranked in (*entries, own) if ranked
    )

    def shown(ranked: Ranked) -> Entry:
        name = profiles[ranked.mark.player].player.name
        if leaderboard.measure == "wins":
            return WinsEntry(rank=ranked.rank, player=ranked.mark.player, name=name, wins=ranked.mark.score)
        if leaderboard.measure == "rating":
            return rating_entry(ranked, name)
        entry = time_entry(ranked, name, secret=secret)
        if leaderboard.shelf != "moves":
            return entry
        return MovesEntry(
            **asdict(entry), over_par=ranked.mark.score if leaderboard.measure == "par" else None
        )

    return LeaderboardPage(
        page=paging.page,
        size=paging.size,
        total=total,
        game=leaderboard.game,
        board=leaderboard.measure,
        entries=list(map(shown, entries)),
        me=None if own is None else replace(shown(own), page=own.position // paging.size + 1),
    )


def time_entry(ranked: Ranked, name: str, *, secret: bool = False) -> TimeEntry:
    mark = ranked.mark
    return TimeEntry(
        rank=ranked.rank,
        player=mark.player,
        name=name,
        ms=mark.score if mark.ms is None else mark.ms,
        at=mark.at,
        difficulty=mark.difficulty,
        undo=bool(mark.undo),
        moves=None if secret else mark.count,
        finish_moves=None if secret else mark.finish_moves,
        race=None if secret else mark.race,
        seat=None if secret else mark.seat,
    )


def rating_entry(ranked: Ranked, name: str) -> RatingEntry:
    rank, _, mark = ranked
    provisional = mark.count < PROVISIONAL_RACES
    return RatingEntry(
        rank=rank, player=mark.player, name=name, rating=mark.score, races=mark.count, provisional=provisional
    )
