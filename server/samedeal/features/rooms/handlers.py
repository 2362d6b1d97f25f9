"""The requests and routes of rooms, except moves, which `subscription.py` handles."""

import asyncio
from collections.abc import Callable, Sequence

from msgspec.structs import replace

from samedeal.errors import Refused
from samedeal.features.games import Dealer, RaceArchive
from samedeal.features.rooms.broadcast import Claim
from samedeal.features.rooms.directory import RoomDirectory
from samedeal.features.rooms.service import RoomService, new_id
from samedeal.features.rooms.subscription import Subscriptions, seated, subscription_of
from samedeal.protocol import rooms as api
from samedeal.protocol.lobby import (
    AddBot,
    Configure,
    Kick,
    Promote,
    Ready,
    Rematch,
    ReportLag,
    Start,
    StopRace,
)
from samedeal.protocol.moves import Resign
from samedeal.protocol.occasions import OpenRoom
from samedeal.protocol.settings import Settings, SettingsChanges
from samedeal.race import events as ev
from samedeal.race import judge, lobby, membership, views
from samedeal.race.room import Room
from samedeal.race.settings import changed
from samedeal.rules.games import GAMES
from samedeal.rules.reasons import EmptySeed
from samedeal.storage.database import TIMEOUT_S
from samedeal.storage.once import Once
from samedeal.transport.context import Service
from samedeal.transport.session import Session
from samedeal.transport.viewer import Viewer


class RoomHandlers(Service):
    """Answers requests to open, find, enter and leave a room, and those made from inside one."""

    _service: RoomService
    _subscriptions: Subscriptions
    _directory: RoomDirectory
    _dealer: Dealer
    _race_archive: RaceArchive

    def __post_init__(self) -> None:
        self._admitting = asyncio.Lock()

    async def create(self, session: Session, request: api.Create) -> api.RoomCode:
        if request.once is None:
            return api.RoomCode(await self._open(session, request))
        once = Once(self._database, "create", session.named(), request.once)
        return api.RoomCode(await once.earlier() or await once.settle(await self._open(session, request)))

    async def _open(self, session: Session, plan: api.Create) -> str:
        entrants = [await self._service.entrant(session)]
        settings = changed(Settings(), plan.settings)
        occasion = OpenRoom()
        if plan.ghost is not None:
            race = await self._race_archive.race(plan.ghost.race, session.player, to_share=True)
            occasion = OpenRoom(race.policy.scope)
            entrants.append(lobby.ghost_of(race, plan.ghost.seat))
            # A ghost's win must not cut short someone who only wants to see how close they get.
            settings = replace(
                race.settings, grace=None, countdown=Settings().countdown, public=False, first_to=None
            )
            if settings.watching == "delayed":  # The deal is known by now, so there is nothing to hide.
                settings = replace(settings, watching="live")
            settings = replace(changed(settings, plan.settings), game=race.game.id, seed=race.started.deal)
        self._context.rate_limiters.rooms.spend(session.address)
        deal = await self._appraisal(session, settings)
        return await self._node.rooms.open(entrants, settings, deal, occasion)

    async def appraise(self, session: Session, request: api.Appraise) -> api.Appraisal:
        settings = changed(Settings(), SettingsChanges(game=request.game, seed=request.seed))
        if (deal := await self._appraisal(session, settings)) is None:
            raise Refused(EmptySeed())
        return deal

    async def join(self, session: Session, request: api.Join) -> api.Joined:
        entrant, limits = await self._service.entrant(session), self._limits
        async with self._service.find(request.room, session.address, entrant.id) as live:
            # Members get twice the limit on events, so that they can rejoin a race that has reached it.
            is_member = entrant.id in live.room.members
            lobby.check_not_worn_out(live.room, limits.events_per_room * (2 if is_member else 1))
            earlier = subscription_of(session)
            if earlier is not None and earlier.claim is not None and earlier.live is live:
                earlier.end()  # Otherwise this connection would be told that it had been replaced.
            await self._directory.keep_watch_key(live.room.key, live.room.code)
            if not is_member:
                await self._node.rooms.mentions.note(live.room.code, [entrant.id])
            claim = Claim.made_on(self._node.id, request.tab)
            await live.command(
                lambda room, now: membership.join(
                    room, entrant, claim.tab, claim.id, resume=request.resume, most=limits.racers_per_room
                ),
            )
            self._subscriptions.enter(session, live, request.have, claim, knows_code=True)
            return api.Joined(live.room.code, live.room.key)

    async def watch(self, session: Session, request: api.Watch) -> api.Admitted:
        code = request.room if request.key is None else await self._directory.code_behind(request.key)
        async with self._service.find(code or "", session.address, session.player) as live:
            if request.key not in (None, live.room.key):
                raise Refused(api.NoSuchRoom())
            membership.check_may_watch(live.room)
            # Admit one spectator for each pass of the event loop, so that a crowd delays no moves.
            async with self._admitting:
                await asyncio.sleep(0)
                if self._subscriptions.spectators(live) >= self._limits.spectators_per_room:
                    raise Refused(api.TooManySpectators())
                self._subscriptions.enter(session, live, request.have, None, knows_code=request.key is None)
            return api.Admitted(live.room.code if request.key is None else None, live.room.key)

    async def listings(self, viewer: Viewer, route: api.ListRooms) -> api.Listings:
        return api.Listings(await self._directory.open_rooms())

    async def summary(self, viewer: Viewer, route: api.ReadRoom) -> api.RoomSummary:
        async with (
            asyncio.timeout(TIMEOUT_S),
            self._service.find(route.code, viewer.address, await viewer.player()) as live,
        ):
            membership.check_may_watch(live.room)
            return views.summary(live.room, live.now())

    async def resign(self, session: Session, request: Resign) -> None:
        await _command(session, request.id, lambda room, player: judge.retire(room, player, request.race))

    async def sync(self, session: Session, request: api.Sync) -> None:
        if subscription := subscription_of(session):
            await subscription.live.refresh()

    async def leave(self, session: Session, request: api.Leave) -> None:
        if subscription := subscription_of(session):
            subscription.end()
            if subscription.claim is not None:
                await subscription.live.command(lambda room, now: membership.leave(room, session.named()))

    async def ready(self, session: Session, request: Ready) -> None:
        await self._check_may_start(session)
        await _command(session, request.id, lambda room, player: lobby.ready(room, player, request.ready))

    async def report_lag(self, session: Session, request: ReportLag) -> None:
        self._context.rate_limiters.chats.spend(session.named())  # Like a line of chat, it goes to everyone.
        await self._check_may_act(session)
        await _command(session, request.id, lambda room, me: lobby.report_lag(room, me, request.lagging))

    async def rematch(self, session: Session, request: Rematch) -> None:
        await self._check_may_start(session)
        await _command(
            session,
            request.id,
            lambda room, me: lobby.rematch(room, me, request.race, is_ready=request.ready),
        )

    async def start(self, session: Session, request: Start) -> None:
        await self._check_may_start(session)
        await _command(session, request.id, lobby.call)

    async def configure(self, session: Session, request: Configure) -> None:
        subscription, player = seated(session)
        await self._check_may_act(session)
        room = subscription.live.room
        membership.check_host(room, player)
        after, deal = changed(room.settings, request.settings), room.deal
        if (after.game, after.seed) != (room.settings.game, room.settings.seed):
            deal = await self._appraisal(session, after)
        await _command(
            session, request.id, lambda room, host: lobby.configure(room, host, request.settings, deal, after)
        )

    async def add_bot(self, session: Session, request: AddBot) -> None:
        await self._check_may_act(session)
        bot, most = f"bot:{new_id()}", self._limits.racers_per_room
        await _command(
            session, request.id, lambda room, host: lobby.add_bot(room, host, bot, request.speed, most)
        )

    async def kick(self, session: Session, request: Kick) -> None:
        await _command(session, request.id, lambda room, host: membership.kick(room, host, request.member))

    async def stop_race(self, session: Session, request: StopRace) -> None:
        subscription, player = seated(session)

        def stop(room: Room, now: int) -> list[ev.Event]:
            membership.check_host(room, player)
            return lobby.stop(room, player, now)

        await subscription.live.command(stop, ev.Requested(player, request.id))

    async def promote(self, session: Session, request: Promote) -> None:
        await self._check_may_act(session)
        await _command(session, request.id, lambda room, host: membership.promote(room, host, request.member))

    async def chat(self, session: Session, request: api.Chat) -> None:
        subscription = subscription_of(session)
        if subscription is None:
            raise Refused(api.EnterFirst())
        if not subscription.knows_code:
            raise Refused(api.WatchOnlyChat())
        self._context.rate_limiters.chats.spend(session.named())
        me, room = await self._check_may_act(session), subscription.live.room
        if me.id not in room.members:
            await self._node.rooms.mentions.note(room.code, [me.id])
        await subscription.live.command(
            lambda room, now: membership.say(room, me.id, me.name, request.text, reaction=request.reaction),
            ev.Requested(me.id, request.id),
        )

    async def _appraisal(self, session: Session, settings: Settings) -> api.Appraisal | None:
        """What the solver makes of the seed in these settings, if they have one."""
        if settings.seed is None:
            return None
        self._context.rate_limiters.solver.spend(session.player or session.address)
        async with self._context.solver_lock(session.address):
            number, verdict, winnable = await self._dealer.appraise(GAMES[settings.game], settings.seed)
        return api.Appraisal(str(number), verdict, None if winnable is None else str(winnable))

    async def _check_may_start(self, session: Session) -> None:
        """Each race costs a solved deal and a place in the archive."""
        self._context.rate_limiters.starts.spend(session.named())
        await self._check_may_act(session)

    async def _check_may_act(self, session: Session) -> ev.Entrant:
        """A banned player, or a room at its limit, can still finish the race under way but do nothing new."""
        if subscription := subscription_of(session):
            lobby.check_not_worn_out(subscription.live.room, self._limits.events_per_room)
        return await self._service.entrant(session)


async def _command(session: Session, id: int, decide: Callable[[Room, str], Sequence[ev.Event]]) -> None:
    """Commits a member's command. A repeat of the request with this `id` gets the first answer."""
    subscription, player = seated(session)
    await subscription.live.command(lambda room, now: decide(room, player), ev.Requested(player, id))
