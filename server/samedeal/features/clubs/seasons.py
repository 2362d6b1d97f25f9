"""A club's tables: one for each month's rounds, and one for all the races in its room."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Final, NamedTuple

from msgspec.structs import replace

from samedeal import timers
from samedeal.features.accounts import PlayerStore
from samedeal.features.clubs import tables
from samedeal.features.clubs.model import Club
from samedeal.features.clubs.round_model import Attempt, Round, as_they_stand, counted, exclusion_ids
from samedeal.features.clubs.store import ClubStore, RoundStore
from samedeal.features.clubs.tables import Record, Score, SeasonTable, Settlement, Total
from samedeal.features.notifications import Notifier
from samedeal.protocol import league as api
from samedeal.protocol.base import Document
from samedeal.protocol.leaderboards import Rivalry
from samedeal.protocol.notices import SeasonResult
from samedeal.protocol.occasions import ClubRoom
from samedeal.protocol.rounds import Person
from samedeal.race import scoring
from samedeal.race.days import DAY_MS
from samedeal.runtime.bus import AsyncEvent
from samedeal.runtime.cache import Cache
from samedeal.runtime.projections import Batch, Copy, ProjectedHash, Write
from samedeal.storage.database import Database
from samedeal.storage.pacing import give_way, off_the_loop
from samedeal.transport.context import Service
from samedeal.transport.spreadsheets import Row, spreadsheet, workbook
from samedeal.transport.viewer import Viewer

_CHART_PLAYERS: Final = 8
_CHART_STEPS: Final = 62
_LATEST_ROUNDS: Final = 31
_CSV_COLUMNS: Final = "closed season round game name status place points cards seconds moves progress"


@dataclass(frozen=True)
class SeasonSettled(AsyncEvent):
    """A club's month is over, and `season.champions` has its champions. It is published at least once."""

    club: Club
    season: api.Season


class _Scored(NamedTuple):
    table: SeasonTable
    excluded: dict[str, str]
    """The player of each of the season's players and outcomes that the server's owner has excluded."""
    games: dict[str, str]
    """By round."""


class SeasonService(Service):
    """Works out a club's seasons from its closed rounds, serves them, and settles each when it is over."""

    JOB = "season"

    _clubs: ClubStore
    _rounds: RoundStore
    _players: PlayerStore
    _notifier: Notifier

    def __post_init__(self) -> None:
        self._cache = Cache[tuple[object, ...], _Scored](size=512, seconds=3600)

    # Reading

    async def read(self, viewer: Viewer, route: api.ReadSeason) -> api.Season:
        club = await self._clubs.of_member(route.club, await viewer.player())
        page = await self.page(club, route.season, await self._database.now())
        leaders = [row.player for row in page.table[:_CHART_PLAYERS] if row.played]
        rounds = (await self._scored(club, route.season)).table.rounds
        page.chart = await off_the_loop(tables.running_totals, rounds, leaders, _CHART_STEPS)
        return page

    async def page(self, club: Club, season: str, now: int, latest: int = _LATEST_ROUNDS) -> api.Season:
        """A season without its chart. The present one has a row for every person in the club."""
        table = (await self._scored(club, season)).table
        present, today = club.season_at(now), club.day_at(now)
        totals = await self._totals(club, season)
        members = club.members if season == present else {}
        won = tables.weeks_won(table, season, today)
        weeks = [*won, *(week for week in table.weeks if season == present and week.sunday >= today)]
        leaders = (score.attempt.player for week in weeks for score in week.leaders)
        profiles = await self._players.profiles({*members, *table.totals, *leaders})
        names = {id: profile.player.name for id, profile in profiles.items() if profile.welcome}
        listed = {*totals, *(id for id in members if not profiles[id].player.bot)} & names.keys()
        # Among equal points, those who have played come first.
        order = sorted(listed, key=lambda id: (id not in totals, names[id].casefold()))
        streak_day = club.day_at(table.rounds[-1].closed) if season < present and table.rounds else today
        earlier, form = tables.earlier_ranks(table, order), tables.recent_form(table.rounds, order)

        def row(rank: int, id: str) -> api.TableRow:
            total, streak = totals.get(id, Total()), table.record.streaks.get(id)
            titles = sum(score.attempt.player == id for week in won for score in week.leaders)
            honours = api.HonourCounts(**{str(kind): n for kind, n in total.honours.items()}, week=titles)
            in_a_row = streak.on(streak_day) if streak else 0
            counts, climbed = (total.points, total.played, total.unfinished), earlier.get(id, rank) - rank
            return api.TableRow(id, names[id], rank, *counts, honours, in_a_row, climbed, form[id])

        def named(ids: Iterable[str]) -> list[str]:
            return [names.get(id, "") for id in ids]

        return api.Season(
            season=season,
            rounds=len(table.rounds),
            counted=tables.rounds_counted(len(table.rounds)),
            table=[row(*it) for it in scoring.ranked({id: totals.get(id, Total()).points for id in order})],
            weeks=[_week_title(week, week in won, names) for week in reversed(weeks)],
            champions=await self.champions(club, season) if season < present and table.rounds else None,
            latest=[
                api.PastRound(
                    each.id,
                    each.closed,
                    len(each.scores),
                    named(score.attempt.player for score in each.scores if score.place == 1),
                    named(each.holders("against_usual")),
                )
                for each in table.rounds[::-1][:latest]
            ],
            chart={},
        )

    async def scores(self, club: Club, round: Round, finished: Sequence[Attempt], now: int) -> list[Score]:
        """What each attempt at a club's round has earned, or would if the round closed now."""
        at = round.ending.at if round.ending else min(now, round.closes - 1)
        table = (await self._scored(club, round.season or club.season_at(at))).table
        if filed := [each for each in table.rounds if each.id == round.id]:
            return filed[0].scores
        attempts = as_they_stand(finished, club.transfers)
        attempts = counted(attempts, await self._results.excluded(exclusion_ids(attempts)))
        game, day = round.settings.game, club.day_at(at)
        return (await off_the_loop(tables.score_round, attempts, game, day, table.record))[0]

    async def champions(self, club: Club, season: str) -> api.Champions:
        """A settled title passes on only if the server's owner excludes its holder or lifts an exclusion."""
        excluded = (await self._scored(club, season)).excluded
        titles = tables.champions_of(await self._totals(club, season))
        if settled := await self._settlement(club, season):
            since = {player for id, player in excluded.items() if id not in settled.excluded}
            is_lifted = any(club.id_now(id) not in excluded for id in settled.excluded)
            for title, holders in settled.titles.items():
                kept = tuple(id for id in map(club.id_now, holders) if id not in since)
                if title not in titles or (not is_lifted and len(kept) == len(holders)):
                    titles[title] = kept
        profiles = await self._players.profiles(chain(*titles.values()))
        named = {title: [Person(id, profiles[id].player.name) for id in ids] for title, ids in titles.items()}
        return api.Champions(season, **named)

    async def new_champions(self, club: Club, now: int) -> api.Champions | None:
        """Last month's, during the first week of this one."""
        season = club.season_at(now - 7 * DAY_MS)
        if season == club.season_at(now):
            return None
        champions = await self.champions(club, season)
        return champions if champions.champions else None

    async def honours(self, viewer: Viewer, route: api.ReadHonours) -> api.Honours:
        me = await viewer.player() or ""
        club = await self._clubs.of_member(route.club, me)
        seasons, present = await self._rounds.seasons(club.id), club.season_at(await self._database.now())
        rivals = await self._rivals(club, seasons, me)
        played = [
            each for each in seasons if each < present and (await self._scored(club, each)).table.rounds
        ]
        return api.Honours([await self.champions(club, season) for season in played], rivals)

    async def results(self, viewer: Viewer, route: api.ReadClubResults) -> Document:
        rows = await self._rows(route.club, await viewer.player())
        return await off_the_loop(spreadsheet, "results.csv", rows)

    async def results_workbook(self, viewer: Viewer, route: api.ReadClubWorkbook) -> Document:
        return await workbook("results.xlsx", await self._rows(route.club, await viewer.player()))

    async def _rows(self, id: str, viewer: str | None) -> list[Row]:
        club = await self._clubs.of_member(id, viewer)
        rows: list[Row] = [_CSV_COLUMNS.split()]
        for season in reversed(await self._rounds.seasons(club.id)):
            table, _, games = await self._scored(club, season)
            profiles = await self._players.profiles(table.totals)
            for each in table.rounds:
                round = club.local(each.closed).replace(tzinfo=None), season, each.id, games[each.id]
                for score in each.scores:
                    it = score.attempt
                    name, seconds = profiles[it.player].player.name, it.ms / 1000 if it.won else None
                    how_far = it.best, seconds, it.moves, it.best_progress
                    rows.append((*round, name, it.status, score.place, score.points, *how_far))
                await give_way()
        return rows

    async def _rivals(self, club: Club, seasons: Sequence[str], me: str) -> list[Rivalry]:
        """A player's record against each member, with the most frequent rival first."""
        records: defaultdict[str, scoring.HeadToHead] = defaultdict(scoring.HeadToHead)
        for season in reversed(seasons):
            for each in (await self._scored(club, season)).table.rounds:
                places = {score.attempt.player: score.place for score in each.scores}
                if own := places.pop(me, None):
                    for rival, place in places.items():
                        records[rival] = records[rival].after(own, place)
                await give_way()
        profiles = await self._players.profiles(records.keys() & club.members.keys())
        rivals = [Rivalry(id, profile.player.name, *records[id]) for id, profile in profiles.items()]
        return sorted(rivals, key=lambda rival: (-sum(records[rival.player]), rival.name))

    # Settling

    async def run_job(self, id: str) -> int | None:
        """Settles each season that is over, and then announces it. Returns when to run next."""
        club, now = await self._clubs.get(id), await self._database.now()
        if club is None:
            return None
        closing = {club.season_at(round.closes - 1) for round in await self._rounds.open_of(id)}
        for season in reversed(await self._rounds.seasons(id)):
            settled = await self._settlement(club, season)
            if season >= club.season_at(now) or (settled and settled.record is not None):
                continue
            if season in closing:  # An attempt that was begun before midnight is played out first.
                return now + timers.JOB_LEASE_MS
            settled = settled or await self._settle(club, season)
            if not settled.announced:
                if (morning := club.time_to_tell(now)) > now:
                    return morning
                await self._announce(club, season, now)
            record = (await self._scored(club, season)).table.record
            await self._rounds.settle(id, season, replace(settled, announced=True, record=record))
        return club.next_season_starts(now)

    async def _settle(self, club: Club, season: str) -> Settlement:
        earlier = await self._rounds.settlement(club.id, season) or Settlement(0, {})
        settled = Settlement(
            await self._rounds.count(club.id, season),
            earlier.titles | tables.champions_of(await self._totals(club, season)),
            absent=tuple(club.absent_from(season)),
            excluded=tuple((await self._scored(club, season)).excluded),
            one_winner=earlier.one_winner,
        )
        await self._rounds.settle(club.id, season, settled)
        return settled

    async def _announce(self, club: Club, season: str, now: int) -> None:
        page = await self.page(club, season, now)
        if page.champions and page.champions.champions:
            notice = SeasonResult(path=f"c/{club.id}/seasons?season={season}", club=club.name)
            await self._notifier.tell(f"{club.scope}:season:{season}", club.members, notice)
            await self._node.bus.publish(SeasonSettled(club, page))

    async def _settlement(self, club: Club, season: str) -> Settlement | None:
        settled = await self._rounds.settlement(club.id, season)
        return settled if settled and settled.rounds == await self._rounds.count(club.id, season) else None

    # Scoring

    async def _totals(self, club: Club, season: str) -> dict[str, Total]:
        """Without those who left before the season was over, unless a member has their history now."""
        settled = await self._settlement(club, season)
        absent = set(settled.absent) if settled else club.absent_from(season)
        totals = (await self._scored(club, season)).table.totals
        return {id: total for id, total in totals.items() if id not in absent}

    async def _scored(self, club: Club, season: str) -> _Scored:
        previous = next((each for each in await self._rounds.seasons(club.id) if each < season), None)
        # A table changes only when a round closes, or when a void or a ban starts a new generation.
        generation = await self._results.generation()
        counts = [await self._rounds.count(club.id, each) for each in (previous, season) if each]
        transfers = tuple(club.transfers.holders.items()), club.transfers.duplicates
        key = club.id, club.timezone, transfers, season, previous, generation, *counts
        return await self._cache.get(key, lambda: self._score(club, season, previous))

    async def _score(self, club: Club, season: str, previous: str | None) -> _Scored:
        record = Record() if previous is None else await self._record_after(club, previous)
        endings, owners = [], dict[str, str]()
        for ending in await self._rounds.endings(club.id, season):
            attempts = as_they_stand(ending.attempts, club.transfers)
            endings.append(replace(ending, attempts=attempts))
            owners |= {id: it.player for it in attempts for id in exclusion_ids([it])}
            await give_way()
        excluded = await self._results.excluded(chain(owners, record.exclusion_ids()))
        settled = await self._rounds.settlement(club.id, season)
        table = await off_the_loop(
            tables.table_of,
            (replace(each, attempts=counted(each.attempts, excluded)) for each in endings),
            await off_the_loop(record.without, excluded),
            club.day_at,
            one_winner=settled is not None and settled.one_winner,
        )
        games = {each.round: each.game for each in endings}
        return _Scored(table, {id: owners[id] for id in excluded if id in owners}, games)

    async def _record_after(self, club: Club, season: str) -> Record:
        """A settled season has stored it, so that no table reads further back than its own season."""
        settled = await self._settlement(club, season)
        if settled is None or settled.record is None:
            return (await self._scored(club, season)).table.record
        return settled.record.renamed(club.id_now)


def _week_title(week: tables.Week, is_over: bool, names: Mapping[str, str]) -> api.WeekTitle:
    winners = [Person(id, names.get(id, "")) for id in {it.attempt.player: it for it in week.leaders}]
    best = week.leaders[0]
    return api.WeekTitle(week.monday.isoformat(), is_over, winners, best.attempt.ms, best.usual_ms or 0)


class RoomScore(NamedTuple):
    points: int = 0
    played: int = 0
    wins: int = 0


class RoomTables:
    """The projection of the results that totals, for each club, the races in its room."""

    name = "club-rooms"

    def __init__(self, database: Database) -> None:
        self._tables = ProjectedHash[tuple[str], dict[str, RoomScore]](
            database, self.name, dict[str, RoomScore]
        )

    def keys(self, copy: Copy) -> list[str]:
        return [self._tables.key(copy)]

    async def as_they_stand(self, club: Club) -> dict[str, RoomScore]:
        """The scores under their players' present ids."""
        totals: dict[str, RoomScore] = {}
        for id, score in (await self._tables.get([(club.id,)])).get((club.id,), {}).items():
            player = club.id_now(id)
            totals[player] = RoomScore(*map(sum, zip(totals.get(player, RoomScore()), score, strict=True)))
        return totals

    async def fold(self, batch: Batch) -> tuple[list[Write], str]:
        # Nobody earns points by racing alone, or only against bots.
        races = [
            ((result.occasion.club,), outcomes)
            for result in batch.results
            if isinstance(result.occasion, ClubRoom) and len(outcomes := result.counted(batch.excluded)) > 1
        ]
        changed = await self._tables.in_batch(batch, {club for club, _ in races})
        for club, outcomes in races:
            table, first = changed.setdefault(club, {}), min(outcome.place for outcome in outcomes.values())
            earned = scoring.points((outcome.place, outcome.won) for outcome in outcomes.values())
            for (player, own), gain in zip(outcomes.items(), earned, strict=True):
                points, played, wins = table.get(player, RoomScore())
                table[player] = RoomScore(points + gain, played + 1, wins + (own.won and own.place == first))
        return self._tables.writes(batch.copy, changed), ""
