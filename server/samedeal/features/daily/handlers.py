"""The request that plays the daily deal, and the routes that show a day's deal and its results."""

from datetime import date
from typing import Final

from msgspec.structs import asdict

from samedeal.errors import Refused
from samedeal.features.accounts import PlayerStore
from samedeal.features.daily.service import DailyService
from samedeal.features.daily.store import DailyStore
from samedeal.features.games import GamesFeature, deal_number
from samedeal.features.rankings import Leaderboard, RankingsFeature, game_in_path
from samedeal.protocol import daily as api
from samedeal.protocol.rooms import RoomCode
from samedeal.race.days import daily_deal, reveal_time
from samedeal.rules.games import game_named
from samedeal.transport.context import Service
from samedeal.transport.session import Session
from samedeal.transport.viewer import Viewer

_UNFINISHED_SHOWN: Final = 50


class DailyHandlers(Service):
    """Answers the daily deal's requests. A day's cards stay secret until nobody can still be playing them."""

    _service: DailyService
    _store: DailyStore
    _players: PlayerStore
    _games: GamesFeature
    _rankings: RankingsFeature

    async def play(self, session: Session, request: api.PlayDaily) -> RoomCode:
        return RoomCode(await self._service.play(session, game_named(request.game), request.day))

    async def page(self, viewer: Viewer, route: api.ReadDaily) -> api.DailyPage:
        game, player = game_in_path(route.game), route.player or ""
        calendar, now = await self._rankings.calendar.get(), await self._database.now()
        today = calendar.day_of(now)
        day = today if route.day is None else _read_day(route.day)
        opens = reveal_time(calendar.day_ends(day))
        secret = now < opens
        deal = None if secret else await self._games.shared_deals.get(daily_deal(game, day))
        result = await self._service.result(game, day, player)
        winners = await self._rankings.leaderboards.page(
            Leaderboard(game, "daily", which=day), route, player, secret=secret
        )
        history = (await self._store.histories(player, [game]))[game]
        unfinished_total, furthest = await self._store.unfinished(game, day, _UNFINISHED_SHOWN)
        profiles = await self._players.profiles(each.player for each in furthest)
        return api.DailyPage(
            **asdict(winners),
            day=day,
            today=today,
            timezone=calendar.zone_of(day),
            now=now,
            ends=calendar.day_ends(day),
            opens=opens,
            deal=None if deal is None else str(deal.number),
            salt=None if deal is None else deal.salt,
            started=result is not None or await self._service.has_begun(game, day, player),
            attempt=None if result is None else (await self._games.history.past_races(player, [result]))[0],
            overnight=await self._service.yesterday_if_playing(game, player, calendar, now),
            unfinished=[
                api.Unfinished(id, profiles[id].player.name, best, progress)
                for id, best, progress in furthest
            ],
            unfinished_total=unfinished_total,
            streak=history.streak(today),
            best_streak=history.best_streak,
            month=[api.DayPlayed(*played) for played in history.month_of(day).items()],
        )

    async def day_of_deal(self, viewer: Viewer, route: api.ReadDealsDay) -> api.DealsDay:
        day = await self._store.day_of_deal(game_in_path(route.game), deal_number(route.deal))
        calendar = await self._rankings.calendar.get()
        # While the deal is secret, an answer would confirm a guess at its number.
        is_public = day is not None and await self._database.now() >= reveal_time(calendar.day_ends(day))
        return api.DealsDay(day if is_public else None)


def _read_day(typed: str) -> str:
    try:
        return date.fromisoformat(typed.upper()).isoformat()
    except ValueError:
        raise Refused(api.BadDay()) from None
