"""Requests from inside a room."""

from collections.abc import Callable, Sequence

from samedeal.errors import Refused
from samedeal.features.rooms.chores import new_id
from samedeal.features.rooms.entering import RoomService
from samedeal.features.rooms.subscription import seated, subscription_of
from samedeal.protocol.lobby import AddBot, Configure, Kick, Promote, Ready, Rematch, ReportLag, Start
from samedeal.protocol.moves import Resign
from samedeal.protocol.rooms import Chat, EnterFirst, Leave, Sync, WatchOnlyChat
from samedeal.race import events as ev
from samedeal.race import judge, lobby, membership
from samedeal.race.room import Room
from samedeal.race.settings import changed
from samedeal.transport.context import Context
from samedeal.transport.session import Session


class InRoom:
    def __init__(self, context: Context, room_service: RoomService) -> None:
        self._context = context
        self._room_service = room_service

    async def resign(self, session: Session, request: Resign) -> None:
        await command(session, request.id, lambda room, player: judge.retire(room, player, request.race))

    async def sync(self, session: Session, request: Sync) -> None:
        if subscription := subscription_of(session):
            await subscription.live.refresh()

    async def leave(self, session: Session, request: Leave) -> None:
        if subscription := subscription_of(session):
            subscription.end()
            if subscription.claim is not None:
                await subscription.live.command(lambda room, now: membership.leave(room, session.named()))

    async def ready(self, session: Session, request: Ready) -> None:
        await self._check_may_start(session)
        await command(session, request.id, lambda room, player: lobby.ready(room, player, request.ready))

    async def report_lag(self, session: Session, request: ReportLag) -> None:
        self._context.rate_limiters.chats.spend(session.named())  # Like a line of chat, it goes to everyone.
        await self._check_may_go_on(session)
        await command(session, request.id, lambda room, me: lobby.report_lag(room, me, request.lagging))

    async def rematch(self, session: Session, request: Rematch) -> None:
        await self._check_may_start(session)
        await command(
            session,
            request.id,
            lambda room, me: lobby.rematch(room, me, request.race, is_ready=request.ready),
        )

    async def start(self, session: Session, request: Start) -> None:
        await self._check_may_start(session)
        await command(session, request.id, lobby.call)

    async def configure(self, session: Session, request: Configure) -> None:
        subscription, player = seated(session)
        await self._check_may_go_on(session)
        room = subscription.live.room
        membership.check_host(room, player)
        after, deal = changed(room.settings, request.settings), room.deal
        if (after.game, after.seed) != (room.settings.game, room.settings.seed):
            deal = await self._room_service.appraisal(session, after)
        await command(
            session, request.id, lambda room, host: lobby.configure(room, host, request.settings, deal, after)
        )

    async def add_bot(self, session: Session, request: AddBot) -> None:
        await self._check_may_go_on(session)
        bot, most = f"bot:{new_id()}", self._context.limits.racers_per_room
        await command(
            session, request.id, lambda room, host: lobby.add_bot(room, host, bot, request.speed, most)
        )

    async def kick(self, session: Session, request: Kick) -> None:
        await command(session, request.id, lambda room, host: membership.kick(room, host, request.member))

    async def promote(self, session: Session, request: Promote) -> None:
        await self._check_may_go_on(session)
        await command(session, request.id, lambda room, host: membership.promote(room, host, request.member))

    async def chat(self, session: Session, request: Chat) -> None:
        subscription = subscription_of(session)
        if subscription is None:
            raise Refused(EnterFirst())
        if not subscription.knows_code:
            raise Refused(WatchOnlyChat())
        self._context.rate_limiters.chats.spend(session.named())
        me = await self._check_may_go_on(session)
        await subscription.live.command(
            lambda room, now: membership.say(room, me.id, me.name, request.text, reaction=request.reaction),
            ev.Requested(me.id, request.id),
        )

    async def _check_may_start(self, session: Session) -> None:
        """Each race costs a solved deal and a place in the archive."""
        self._context.rate_limiters.starts.spend(session.named())
        await self._check_may_go_on(session)

    async def _check_may_go_on(self, session: Session) -> ev.Entrant:
        """A banned player, or a room at its limit, can still finish the race under way but do nothing new."""
        if subscription := subscription_of(session):
            lobby.check_not_worn_out(subscription.live.room, self._context.limits.events_per_room)
        return await self._room_service.entrant(session)


async def command(session: Session, id: int, decide: Callable[[Room, str], Sequence[ev.Event]]) -> None:
    """Does what a member asks of their room, once however often the request with this `id` comes."""
    subscription, player = seated(session)
    await subscription.live.command(lambda room, now: decide(room, player), ev.Requested(player, id))
