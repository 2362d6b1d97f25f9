"""Playing the daily deal, and reading its board."""

from datetime import date

from msgspec.structs import asdict

from samedeal.errors import Refused
from samedeal.features.daily.attempts import Attempts
from samedeal.features.deals.shared import SharedDeals
from samedeal.features.leaderboards.entries import game_in_path, read_page
from samedeal.features.leaderboards.model import Leaderboard
from samedeal.features.results.history import past_races
from samedeal.features.rooms.entering import Entrance
from samedeal.protocol.daily import BadDay, DailyPage, PlayDaily, ReadDaily
from samedeal.protocol.occasions import DailyAttempt
from samedeal.protocol.rooms import RoomCode
from samedeal.race.daily import daily_settings, day_ends, day_of
from samedeal.race.occasions import policy_of
from samedeal.rules.games import game_named
from samedeal.runtime.results import Results
from samedeal.transport.context import Context
from samedeal.transport.session import Session
from samedeal.transport.viewer import Viewer


class DailyHandlers:
    def __init__(self, context: Context, entrance: Entrance) -> None:
        self._context = context
        self._database = context.database
        self._entrance = entrance
        self._attempts = Attempts(context.database)

    async def play(self, session: Session, request: PlayDaily) -> RoomCode:
        node, entrant, game = (
            self._context.node,
            await self._entrance.entrant(session),
            game_named(request.game),
        )
        day = day_of(node.clock.now())
        if (code := await self._attempts.claimed(game.id, day, entrant.id)) is None:
            self._context.allowances.rooms.spend(session.address)
            # The room comes first, so that a claim always has one. Unclaimed, it idles out.
            opened = await node.rooms.open([entrant], daily_settings(game), None, DailyAttempt(day))
            code = await self._attempts.claim(game.id, day, entrant.id, opened)
        await self._entrance.begin(code, entrant.id)
        return RoomCode(code)

    async def read(self, viewer: Viewer, route: ReadDaily) -> DailyPage:
        database, game, player = self._database, game_in_path(route.game), route.player or ""
        now = await database.now()
        day = day_of(now) if route.day is None else _day(route.day)
        policy = policy_of(DailyAttempt(day), game)
        assert policy.shared_deal is not None
        secret = now < policy.secret_until
        dealt = None if secret else await SharedDeals(database).get(policy.shared_deal)
        result = await Results(database).first_attempt(policy.shared_deal, player)
        board = await read_page(database, Leaderboard(game, "daily", which=day), route, player, secret=secret)
        return DailyPage(
            **asdict(board),
            day=day,
            today=day_of(now),
            now=now,
            ends=day_ends(day),
            opens=policy.secret_until,
            deal=None if dealt is None else str(dealt.number),
            salt=None if dealt is None else dealt.salt,
            started=result is not None or await self._attempts.claimed(game, day, player) is not None,
            attempt=None if result is None else (await past_races(database, player, [result]))[0],
        )


def _day(typed: str) -> str:
    try:
        return date.fromisoformat(typed.upper()).isoformat()
    except ValueError:
        raise Refused(BadDay()) from None
