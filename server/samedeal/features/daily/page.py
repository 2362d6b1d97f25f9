"""Reading a day's deal and its results."""

from datetime import date
from typing import Final

from msgspec.structs import asdict

from samedeal.errors import Refused
from samedeal.features.accounts import PlayerStore
from samedeal.features.daily.attempts import Attempts
from samedeal.features.daily.records import DailyRecords
from samedeal.features.games import SharedDeals, deal_number, past_races
from samedeal.features.rankings import Leaderboard, game_in_path, read_calendar, read_page
from samedeal.protocol import daily as api
from samedeal.race.daily import daily_deal, embargo_after
from samedeal.race.days import Calendar, day_after
from samedeal.storage.database import Database
from samedeal.transport.viewer import Viewer

_UNFINISHED_SHOWN: Final = 50


class DailyPages:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._attempts = Attempts(database)
        self._records = DailyRecords(database)

    async def read(self, viewer: Viewer, route: api.ReadDaily) -> api.DailyPage:
        database, game, player = self._database, game_in_path(route.game), route.player or ""
        calendar, now = await read_calendar(database), await database.now()
        today = calendar.day_of(now)
        day = today if route.day is None else _day(route.day)
        opens = embargo_after(calendar.day_ends(day))
        secret = now < opens
        dealt = None if secret else await SharedDeals(database).get(daily_deal(game, day))
        result = await self._attempts.result(game, day, player)
        board = await read_page(database, Leaderboard(game, "daily", which=day), route, player, secret=secret)
        (diary,) = await self._records.diaries(player, [game])
        unfinished_total, cards = await self._records.unfinished(game, day, _UNFINISHED_SHOWN)
        profiles = await PlayerStore(database).profiles(cards)
        return api.DailyPage(
            **asdict(board),
            day=day,
            today=today,
            timezone=calendar.zone_of(day),
            now=now,
            ends=calendar.day_ends(day),
            opens=opens,
            deal=None if dealt is None else str(dealt.number),
            salt=None if dealt is None else dealt.salt,
            started=result is not None or await self._attempts.claimed(game, day, player) is not None,
            attempt=None if result is None else (await past_races(database, player, [result]))[0],
            overnight=await self._overnight(game, player, calendar, now),
            unfinished=[api.Unfinished(id, profiles[id].player.name, best) for id, best in cards.items()],
            unfinished_total=unfinished_total,
            streak=diary.streak(today),
            best_streak=diary.best_streak,
            month=[api.DayPlayed(*played) for played in diary.month_of(day).items()],
        )

    async def of_deal(self, viewer: Viewer, route: api.ReadDealsDay) -> api.DealsDay:
        game = game_in_path(route.game)
        day = await self._records.day_of_deal(game, deal_number(route.deal))
        calendar = await read_calendar(self._database)
        # Any sooner, this would confirm a guess at the number.
        is_open = day is not None and await self._database.now() >= embargo_after(calendar.day_ends(day))
        return api.DealsDay(day if is_open else None)

    async def _overnight(self, game: str, player: str, calendar: Calendar, now: int) -> str | None:
        day = day_after(calendar.day_of(now), -1)
        is_running = (
            now < embargo_after(calendar.day_ends(day))
            and await self._attempts.claimed(game, day, player)
            and not await self._attempts.result(game, day, player)
        )
        return day if is_running else None


def _day(typed: str) -> str:
    try:
        return date.fromisoformat(typed.upper()).isoformat()
    except ValueError:
        raise Refused(api.BadDay()) from None
