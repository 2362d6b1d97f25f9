"""A club's page. What it reads does not grow with the club's history."""

from collections.abc import Iterable, Mapping
from typing import Final

from msgspec.structs import asdict

from samedeal.features.accounts import PlayerStore
from samedeal.features.clubs.league_live import LiveTables
from samedeal.features.clubs.league_seasons import Seasons
from samedeal.features.clubs.league_table import Line, Table, counted, ranked, running_totals
from samedeal.features.clubs.model import Club
from samedeal.features.clubs.room import present, room_of
from samedeal.features.clubs.rounds_pages import RoundPages
from samedeal.features.clubs.rounds_store import RoundStore
from samedeal.features.clubs.store import ClubStore, Roll
from samedeal.protocol import league as api
from samedeal.protocol.rounds import Person
from samedeal.transport.context import Context
from samedeal.transport.viewer import Viewer

_LATEST_ON_PAGE: Final = 5
_SEASONS_ON_PAGE: Final = 12
_CHART_LINES: Final = 8
_CHART_STEPS: Final = 62


class LeagueHandlers:
    def __init__(
        self, context: Context, clubs: ClubStore, pages: RoundPages, seasons: Seasons, live: LiveTables
    ) -> None:
        self._context = context
        self._clubs = clubs
        self._pages = pages
        self._seasons = seasons
        self._live = live
        self._rounds = RoundStore(context.database)
        self._players = PlayerStore(context.database)

    async def club(self, viewer: Viewer, route: api.ReadClub) -> api.ClubPage:
        me, now = await viewer.player() or "", await self._context.database.now()
        club, roll = await self._clubs.of_member(route.club, me), await self._clubs.roll(route.club)
        names = await self._names(roll.members)
        season = await self._season(club, club.season_at(now), roll, names, _LATEST_ON_PAGE)
        scores = {id: score for id, score in (await self._live.of(club.id)).items() if id in names}
        in_room = present(await room_of(self._context.node.rooms, club))
        return api.ClubPage(
            **asdict(season),
            id=club.id,
            name=club.name,
            timezone=club.timezone,
            game=club.game,
            now=now,
            invite=club.invite,
            calendar_key=me + roll.members[me].calendar_key,
            members=[api.ClubMember(id, name, roll.members[id].organiser) for id, name in names.items()],
            open=[
                await self._pages.page(held, me)
                for held in await self._rounds.open_of(club.id, confirmed=False)
            ],
            rhythm=club.rhythm,
            next_round=None if club.rhythm is None else club.beats_around(club.rhythm, now)[1],
            night=club.night,
            next_night=club.next_night(now),
            in_room=[Person(id, names[id]) for id in in_room if id in names],
            live=[
                api.LiveRow(id, names[id], rank, *scores[id])
                for rank, id in ranked({id: score.points for id, score in scores.items()})
            ],
            seasons=await self._rounds.seasons(club.id, _SEASONS_ON_PAGE),
        )

    async def season(self, viewer: Viewer, route: api.ReadSeason) -> api.Season:
        club = await self._clubs.of_member(route.club, await viewer.player())
        roll = await self._clubs.roll(club.id)
        is_present = route.season == club.season_at(await self._context.database.now())
        season = await self._season(
            club, route.season, roll, await self._names(roll.members if is_present else ())
        )
        leaders = [row.player for row in season.table[:_CHART_LINES] if row.played]
        season.chart = running_totals(
            await self._seasons.endings(club.id, route.season), leaders, _CHART_STEPS
        )
        return season

    async def _season(
        self, club: Club, season: str, roll: Roll, members: Mapping[str, str], latest: int | None = None
    ) -> api.Season:
        """`members` are named, and have a row even if they have not played."""
        table = await self._seasons.table(club, season, roll)
        briefs = table.latest[:latest]
        others = {*table.lines, *(id for brief in briefs for id in brief.winners)} - members.keys()
        names = {**members, **await self._names(others)}
        listed = sorted({*members, *table.lines} & names.keys(), key=lambda id: names[id].casefold())
        lines = {id: table.lines.get(id) or Line() for id in listed}
        return api.Season(
            season=season,
            rounds=table.rounds,
            counted=counted(table.rounds),
            table=_rows({id: line.points for id, line in lines.items()}, lines, names, table),
            by_handicap=_rows({id: line.handicap_points for id, line in lines.items()}, lines, names, table),
            latest=[
                api.PastRound(
                    each.round, each.closed, each.played, [names.get(id, "") for id in each.winners]
                )
                for each in briefs
            ],
            chart={},
        )

    async def _names(self, players: Iterable[str]) -> dict[str, str]:
        """In the same order, without the banned."""
        profiles = await self._players.profiles(players := list(players))
        return {id: profiles[id].player.name for id in players if profiles[id].welcome}


def _rows(
    points: Mapping[str, int], lines: Mapping[str, Line], names: Mapping[str, str], table: Table
) -> list[api.TableRow]:
    return [
        api.TableRow(
            id,
            names[id],
            rank,
            points[id],
            lines[id].played,
            lines[id].unfinished,
            table.handicaps.get(id, 1.0),
        )
        for rank, id in ranked(points)
    ]
