"""A club's tables: one for each month's rounds, and one for all the races in its room."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from datetime import date, timedelta
from typing import Final, NamedTuple

import msgspec
from msgspec.structs import replace

from samedeal.features.accounts import PlayerStore
from samedeal.features.clubs.model import Club, Ending, counted, exclusion_ids, placed
from samedeal.features.clubs.store import ClubStore, RoundStore
from samedeal.features.clubs.tables import SeasonScore, SeasonTable, rounds_counted, running_totals, table_of
from samedeal.protocol import league as api
from samedeal.protocol.base import Document
from samedeal.protocol.leaderboards import Rivalry
from samedeal.protocol.occasions import ClubRoom
from samedeal.protocol.rounds import Person
from samedeal.race import scoring
from samedeal.runtime.cache import Cache
from samedeal.runtime.projections import Batch, Copy, Write
from samedeal.runtime.results import RESULTS_PREFIX, STATE
from samedeal.storage.database import Database
from samedeal.transport.context import Context
from samedeal.transport.spreadsheets import Row, spreadsheet
from samedeal.transport.viewer import Viewer

_CHART_PLAYERS: Final = 8
_CHART_STEPS: Final = 62
_CSV_COLUMNS: Final = "closed season round game name status place points cards seconds moves"


class SeasonService:
    """Serves a club's seasons, champions and results, all worked out from its closed rounds."""

    def __init__(self, context: Context, clubs: ClubStore, rounds: RoundStore, players: PlayerStore) -> None:
        self._database = context.database
        self._results = context.node.results
        self._clubs = clubs
        self._rounds = rounds
        self._players = players
        self._tables = Cache[tuple[object, ...], SeasonTable](size=512, seconds=3600)

    async def read(self, viewer: Viewer, route: api.ReadSeason) -> api.Season:
        club = await self._clubs.of_member(route.club, await viewer.player())
        page = await self.page(club, route.season, await self._database.now())
        leaders = [row.player for row in page.table[:_CHART_PLAYERS] if row.played]
        page.chart = running_totals(await self._endings(club, route.season), leaders, _CHART_STEPS)
        return page

    async def page(self, club: Club, season: str, now: int, latest: int | None = None) -> api.Season:
        """A season without its chart. The present one has a row for every person in the club."""
        table = await self._table(club, season)
        rounds, members = table.latest[:latest], club.members if season == club.season_at(now) else {}
        winners = (id for round in rounds for id in round.winners)
        profiles = await self._players.profiles({*members, *table.scores, *winners})
        names = {id: profile.player.name for id, profile in profiles.items() if profile.welcome}
        listed = {*table.scores, *(id for id in members if not profiles[id].player.bot)} & names.keys()
        scores = {
            id: table.scores.get(id) or SeasonScore()
            for id in sorted(listed, key=lambda id: names[id].casefold())
        }

        def rows(points: Mapping[str, int]) -> list[api.TableRow]:
            return [
                api.TableRow(
                    id,
                    names[id],
                    rank,
                    points[id],
                    scores[id].played,
                    scores[id].unfinished,
                    table.handicaps.get(id, 1.0),
                )
                for rank, id in scoring.ranked(points)
            ]

        return api.Season(
            season=season,
            rounds=table.rounds,
            counted=rounds_counted(table.rounds),
            table=rows({id: score.points for id, score in scores.items()}),
            by_handicap=rows({id: score.handicap_points for id, score in scores.items()}),
            latest=[
                api.PastRound(it.round, it.closed, it.played, [names.get(id, "") for id in it.winners])
                for it in rounds
            ],
            chart={},
        )

    async def honours(self, viewer: Viewer, route: api.ReadHonours) -> api.Honours:
        me = await viewer.player() or ""
        club = await self._clubs.of_member(route.club, me)
        seasons, present = await self._rounds.seasons(club.id), club.season_at(await self._database.now())
        champions = []
        for season in (season for season in seasons if season < present):
            scores = (await self._table(club, season)).scores
            on_points = await self._leaders({id: score.points for id, score in scores.items()})
            by_handicap = await self._leaders({id: score.handicap_points for id, score in scores.items()})
            champions.append(api.Champions(season, on_points, by_handicap))
        return api.Honours(champions, await self._rivals(club, seasons, me))

    async def results(self, viewer: Viewer, route: api.ReadClubResults) -> Document:
        club = await self._clubs.of_member(route.club, await viewer.player())
        rows: list[Row] = [_CSV_COLUMNS.split()]
        for season in reversed(await self._rounds.seasons(club.id)):
            endings = await self._endings(club, season)
            profiles = await self._players.profiles(it.player for ending in endings for it in ending.attempts)
            for ending in endings:
                round = f"{club.local(ending.at):%Y-%m-%d %H:%M}", season, ending.round, ending.game
                for it, place, points in placed(ending.attempts):
                    name, seconds = profiles[it.player].player.name, it.ms / 1000 if it.won else None
                    rows.append((*round, name, it.status, place, points, it.best, seconds, it.moves))
        return spreadsheet("results.csv", rows)

    async def _endings(self, club: Club, season: str) -> list[Ending]:
        """A season's endings, with only the attempts that count."""
        endings = await self._rounds.endings(club.id, season)
        excluded = await self._results.excluded(id for each in endings for id in exclusion_ids(each.attempts))
        return [replace(ending, attempts=counted(ending.attempts, excluded)) for ending in endings]

    async def _table(self, club: Club, season: str) -> SeasonTable:
        previous = f"{date.fromisoformat(f'{season}-01') - timedelta(days=1):%Y-%m}"

        async def compute() -> SeasonTable:
            return table_of(await self._endings(club, season), await self._endings(club, previous))

        # A table changes only when a round closes, or when a void or a ban starts a new generation.
        generation = await self._database.redis.hget(STATE, "edition")
        counts = [await self._rounds.count(club.id, each) for each in (previous, season)]
        table = await self._tables.get((club.id, season, generation, *counts), compute)
        absent = club.absent_from(season)
        return replace(table, scores={id: score for id, score in table.scores.items() if id not in absent})

    async def _leaders(self, points: Mapping[str, int]) -> list[Person]:
        most = max(points.values(), default=0)
        profiles = await self._players.profiles(id for id in points if points[id] == most > 0)
        return [Person(id, profile.player.name) for id, profile in sorted(profiles.items())]

    async def _rivals(self, club: Club, seasons: Iterable[str], me: str) -> list[Rivalry]:
        """A player's record against each member, with the most frequent rival first."""
        records: defaultdict[str, scoring.HeadToHead] = defaultdict(scoring.HeadToHead)
        for season in seasons:
            for ending in await self._endings(club, season):
                places = {attempt.player: place for attempt, place, _ in placed(ending.attempts)}
                if own := places.pop(me, None):
                    for rival, place in places.items():
                        records[rival] = records[rival].after(own, place)
        profiles = await self._players.profiles(records.keys() & club.members.keys())
        rivals = [Rivalry(id, profile.player.name, *records[id]) for id, profile in profiles.items()]
        return sorted(rivals, key=lambda rival: (-sum(records[rival.player]), rival.name))


class RoomScore(NamedTuple):
    points: int = 0
    played: int = 0
    wins: int = 0


class RoomTables:
    """The projection of the results that totals, for each club, the races in its room."""

    name = "club-rooms"

    def __init__(self, database: Database) -> None:
        self._database = database

    def keys(self, copy: Copy) -> list[str]:
        """A hash from a club to its players' scores."""
        return [f"{RESULTS_PREFIX}{copy}:club-rooms"]

    async def of(self, club: str, copy: Copy = "live") -> dict[str, RoomScore]:
        stored = await self._database.redis.hget(self.keys(copy)[0], club)
        return {} if stored is None else msgspec.msgpack.decode(stored, type=dict[str, RoomScore])

    async def fold(self, batch: Batch) -> tuple[list[Write], str]:
        tables: dict[str, dict[str, RoomScore]] = {}
        for result in batch.results:
            # Nobody earns points by racing alone, or only against bots.
            if (
                not isinstance(result.occasion, ClubRoom)
                or len(outcomes := result.counted(batch.excluded)) < 2
            ):
                continue
            club, first = result.occasion.club, min(outcome.place for outcome in outcomes.values())
            if club not in tables:
                tables[club] = {} if batch.afresh else await self.of(club, batch.copy)
            earned = scoring.points((outcome.place, outcome.won) for outcome in outcomes.values())
            for (player, own), gain in zip(outcomes.items(), earned, strict=True):
                points, played, wins = tables[club].get(player, RoomScore())
                tables[club][player] = RoomScore(
                    points + gain, played + 1, wins + (own.won and own.place == first)
                )
        key = self.keys(batch.copy)[0]
        return [Write("HSET", key, [club, msgspec.msgpack.encode(it)]) for club, it in tables.items()], ""
