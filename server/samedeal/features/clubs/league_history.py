"""What is read from all of a club's seasons: champions, head-to-head records and the CSV."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from typing import Final

from samedeal.features.accounts import PlayerStore
from samedeal.features.clubs.league_seasons import Seasons
from samedeal.features.clubs.rounds_model import placed
from samedeal.features.clubs.rounds_store import RoundStore
from samedeal.features.clubs.store import ClubStore
from samedeal.protocol.base import Document
from samedeal.protocol.leaderboards import Rivalry
from samedeal.protocol.league import Champions, Honours, ReadClubResults, ReadHonours
from samedeal.protocol.rounds import Person
from samedeal.storage.database import Database
from samedeal.transport.spreadsheets import Row, spreadsheet
from samedeal.transport.viewer import Viewer

_COLUMNS: Final = "closed season round game name status place points cards seconds moves"


class ClubHistory:
    def __init__(self, database: Database, clubs: ClubStore, seasons: Seasons) -> None:
        self._database = database
        self._clubs = clubs
        self._seasons = seasons
        self._rounds = RoundStore(database)
        self._players = PlayerStore(database)

    async def honours(self, viewer: Viewer, route: ReadHonours) -> Honours:
        me = await viewer.player() or ""
        club, roll = await self._clubs.of_member(route.club, me), await self._clubs.roll(route.club)
        seasons, present = await self._rounds.seasons(club.id), club.season_at(await self._database.now())
        champions = []
        for season in (season for season in seasons if season < present):
            lines = (await self._seasons.table(club, season, roll)).lines
            on_points = await self._leaders({id: line.points for id, line in lines.items()})
            by_handicap = await self._leaders({id: line.handicap_points for id, line in lines.items()})
            champions.append(Champions(season, on_points, by_handicap))
        met = await self._meetings(club.id, seasons, me)
        profiles = await self._players.profiles(met.keys() & roll.members.keys())
        rivals = [
            Rivalry(id, each.player.name, met[id][1], met[id][-1], met[id][0])
            for id, each in profiles.items()
        ]
        return Honours(champions, sorted(rivals, key=lambda rival: (-met[rival.player].total(), rival.name)))

    async def results(self, viewer: Viewer, route: ReadClubResults) -> Document:
        club = await self._clubs.of_member(route.club, await viewer.player())
        rows: list[Row] = [_COLUMNS.split()]
        for season in reversed(await self._rounds.seasons(club.id)):
            endings = await self._seasons.endings(club.id, season)
            profiles = await self._players.profiles(run.player for ending in endings for run in ending.runs)
            for ending in endings:
                round = f"{club.local(ending.at):%Y-%m-%d %H:%M}", season, ending.round, ending.game
                for run, place, points in placed(ending.runs):
                    name, seconds = profiles[run.player].player.name, run.ms / 1000 if run.won else None
                    rows.append((*round, name, run.status, place, points, run.best, seconds, run.moves))
        return spreadsheet("results.csv", rows)

    async def _leaders(self, points: Mapping[str, int]) -> list[Person]:
        most = max(points.values(), default=0)
        profiles = await self._players.profiles(id for id in points if points[id] == most > 0)
        return [Person(id, profile.player.name) for id, profile in sorted(profiles.items())]

    async def _meetings(self, club: str, seasons: list[str], me: str) -> dict[str, Counter[int]]:
        """For each rival, how often `me` came ahead (1), level (0) and behind (-1)."""
        met: defaultdict[str, Counter[int]] = defaultdict(Counter)
        for season in seasons:
            for ending in await self._seasons.endings(club, season):
                places = {run.player: place for run, place, _ in placed(ending.runs)}
                if own := places.pop(me, None):
                    for rival, place in places.items():
                        met[rival][(own < place) - (own > place)] += 1
        return met
