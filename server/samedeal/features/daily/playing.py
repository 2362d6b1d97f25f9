"""Starting the daily deal, or going back to it."""

from typing import Final

from samedeal.errors import Refused
from samedeal.features.daily.attempts import Attempts
from samedeal.features.daily.records import DailyRecords
from samedeal.features.rankings import read_calendar
from samedeal.features.rooms import RoomService
from samedeal.protocol.daily import NotThatDay, PlayDaily
from samedeal.protocol.notices import DailyToPlay
from samedeal.protocol.occasions import DailyAttempt
from samedeal.protocol.rooms import RoomCode
from samedeal.race.daily import daily_settings
from samedeal.rules.games import GAMES, game_named
from samedeal.transport.context import Context
from samedeal.transport.session import Session

_HABIT_DAYS: Final = 7


class Playing:
    def __init__(self, context: Context, room_service: RoomService) -> None:
        self._context = context
        self._database = context.database
        self._room_service = room_service
        self._attempts = Attempts(context.database)

    async def play(self, session: Session, request: PlayDaily) -> RoomCode:
        node, entrant = self._context.node, await self._room_service.entrant(session)
        game, calendar = game_named(request.game), await read_calendar(self._database)
        today = calendar.day_of(node.clock.now())
        day = request.day or today
        if (code := await self._attempts.claimed(game.id, day, entrant.id)) is None:
            if day != today:
                raise Refused(NotThatDay())
            self._context.rate_limiters.rooms.spend(session.address)
            # The room comes first, so that a claim always has one. Unclaimed, it idles out.
            occasion = DailyAttempt(day, calendar.day_ends(day))
            code = await node.rooms.open([entrant], daily_settings(game), None, occasion)
        # A claim that was found is made again, since a failover could still undo it.
        code = await self._attempts.claim(game.id, day, entrant.id, code)
        await self._room_service.begin(code, entrant.id)
        return RoomCode(code)

    async def to_play(self, player: str) -> list[DailyToPlay]:
        """Today's deal in each game whose daily the player has tried this week, or else in the first game."""
        today = (await read_calendar(self._database)).day_of(await self._database.now())
        diaries = list(zip(GAMES, await DailyRecords(self._database).diaries(player, GAMES), strict=True))
        habits = [
            (game, diary) for game, diary in diaries if diary.idle_days(today) in range(_HABIT_DAYS + 1)
        ]
        return [
            DailyToPlay(path=f"daily?game={game}", game=game, streak=diary.streak(today))
            for game, diary in habits or diaries[:1]
            if not await self._attempts.result(game, today, player)
        ]
