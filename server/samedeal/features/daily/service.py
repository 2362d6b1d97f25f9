"""Attempts at the daily deal, and the time zone that its days go by."""

from typing import Final

from samedeal.errors import Refused
from samedeal.features.daily.model import games_to_offer
from samedeal.features.daily.store import DailyStore
from samedeal.features.rankings import CalendarStore
from samedeal.features.rooms import AttemptRoom, AttemptService
from samedeal.protocol.daily import NotThatDay
from samedeal.protocol.notices import ClockRunning, DailyToPlay, Notice
from samedeal.protocol.occasions import DailyAttempt
from samedeal.race.days import Calendar, daily_deal, daily_settings, day_after, reveal_time
from samedeal.race.results import Result
from samedeal.rules.games import GAMES, Game
from samedeal.runtime.results import RESULTS
from samedeal.transport.context import Service
from samedeal.transport.session import Session

_CLAIMS_KEPT_S: Final = 3 * 86_400


class DailyService(Service):
    """Starts and finds each player's one attempt at a day's deal, and reminds them to play."""

    _store: DailyStore
    _calendar: CalendarStore
    _attempts: AttemptService

    async def play(self, session: Session, game: Game, day: str | None) -> str:
        """Returns the code of the attempt's room. An earlier `day` only finds an attempt that was begun."""
        calendar = await self._calendar.get()
        today = calendar.day_of(await self._database.now())

        async def prepare() -> AttemptRoom:
            if (day or today) != today:
                raise Refused(NotThatDay())
            return AttemptRoom(daily_settings(game), DailyAttempt(today, calendar.day_ends(today)))

        deal = daily_deal(game.id, day or today)
        return await self._attempts.play(session, deal, prepare, kept_s=_CLAIMS_KEPT_S)

    async def has_begun(self, game: str, day: str, player: str) -> bool:
        """This is known for only a few days. `result` is known for good."""
        return await self._attempts.room_of(daily_deal(game, day), player) is not None

    async def result(self, game: str, day: str, player: str) -> Result | None:
        return await self._results.first_attempt(daily_deal(game, day), player)

    async def yesterday_if_playing(self, game: str, player: str, calendar: Calendar, now: int) -> str | None:
        day = day_after(calendar.day_of(now), -1)
        return (
            day
            if now < reveal_time(calendar.day_ends(day)) and await self._is_playing(game, day, player)
            else None
        )

    async def _is_playing(self, game: str, day: str, player: str) -> bool:
        return await self.has_begun(game, day, player) and not await self.result(game, day, player)

    async def waiting_for(self, player: str) -> list[Notice]:
        """The attempts that are under way, or else the one daily deal to play next."""
        calendar, now = await self._calendar.get(), await self._database.now()
        today, histories = calendar.day_of(now), await self._store.histories(player, GAMES)
        running: list[Notice] = [
            ClockRunning(path=f"daily?game={game}", game=game, occasion="daily")
            for game in GAMES
            if await self._is_playing(game, today, player)
            or await self.yesterday_if_playing(game, player, calendar, now)
        ]
        if running:
            return running
        for game in games_to_offer(histories, today):
            if not await self.result(game, today, player):
                return [
                    DailyToPlay(path=f"daily?game={game}", game=game, streak=histories[game].streak(today))
                ]
        return []

    async def set_zone(self, zone: str) -> str | None:
        """Returns the first day that will go by `zone`, or None if today does."""
        database = self._database
        now, today = await database.now(), await self._calendar.today()
        deals = [daily_deal(game, day) for game in GAMES for day in (today, day_after(today, -1))]
        played = await database.redis.exists(RESULTS) or any(
            [await self._attempts.is_begun(d) for d in deals]
        )
        era = (await self._calendar.set_zone(zone, at_once=not played)).eras[-1]
        return era.first_day if era.starts > now else None
