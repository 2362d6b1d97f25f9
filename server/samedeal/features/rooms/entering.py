"""Opening a room, finding one, and going in."""

import asyncio
import contextlib
from collections.abc import AsyncIterator

from msgspec.structs import replace

from samedeal.errors import Refused
from samedeal.features.accounts import PlayerStore, ScopeStore
from samedeal.features.games import Dealer, RaceArchive
from samedeal.features.rooms.broadcast import Claim
from samedeal.features.rooms.chores import RaceLifecycle
from samedeal.features.rooms.directory import RoomDirectory
from samedeal.features.rooms.subscription import Subscriptions, subscription_of
from samedeal.protocol import rooms as api
from samedeal.protocol.occasions import OpenRoom
from samedeal.protocol.settings import Settings, SettingsChanges
from samedeal.race import codes, lobby, membership, views
from samedeal.race import events as ev
from samedeal.race.settings import changed
from samedeal.rules.games import GAMES
from samedeal.rules.reasons import EmptySeed
from samedeal.runtime.live import LiveRoom
from samedeal.storage.database import TIMEOUT_S
from samedeal.storage.once import Once
from samedeal.transport.context import Context
from samedeal.transport.session import Session
from samedeal.transport.viewer import Viewer


class RoomService:
    def __init__(
        self,
        context: Context,
        subscriptions: Subscriptions,
        directory: RoomDirectory,
        lifecycle: RaceLifecycle,
        dealer: Dealer,
        race_archive: RaceArchive,
    ) -> None:
        self.subscriptions = subscriptions
        self.lifecycle = lifecycle
        self._context = context
        self._rooms = context.node.rooms
        self._players = PlayerStore(context.database)
        self._scopes = ScopeStore(context.database)
        self._directory = directory
        self._dealer = dealer
        self._race_archive = race_archive
        self._turnstile = asyncio.Lock()

    async def create(self, session: Session, request: api.Create) -> api.RoomCode:
        if request.once is None:
            return api.RoomCode(await self._open(session, request))
        once = Once(self._context.database, "create", session.named(), request.once)
        return api.RoomCode(await once.earlier() or await once.settle(await self._open(session, request)))

    async def _open(self, session: Session, plan: api.Create) -> str:
        entrants = [await self.entrant(session)]
        settings = changed(Settings(), plan.settings)
        occasion = OpenRoom()
        if plan.ghost is not None:
            race = await self._race_archive.race(plan.ghost.race, session.player)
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
        deal = await self.appraisal(session, settings)
        return await self._rooms.open(entrants, settings, deal, occasion)

    async def appraise(self, session: Session, request: api.Appraise) -> api.Appraisal:
        settings = changed(Settings(), SettingsChanges(game=request.game, seed=request.seed))
        if (deal := await self.appraisal(session, settings)) is None:
            raise Refused(EmptySeed())
        return deal

    async def join(self, session: Session, request: api.Join) -> api.Joined:
        entrant, limits = await self.entrant(session), self._context.limits
        async with self.find(request.room, session.address, entrant.id) as live:
            # Members have room to spare, so that a race at the limit can still be rejoined.
            is_member = entrant.id in live.room.members
            lobby.check_not_worn_out(live.room, limits.events_per_room * (2 if is_member else 1))
            earlier = subscription_of(session)
            if earlier is not None and earlier.claim is not None and earlier.live is live:
                earlier.end()  # Or its own earlier join would be told that it had been replaced.
            await self._directory.keep_watch_key(live.room.key, live.room.code)
            claim = Claim.made_on(self._context.node.id, request.tab)
            await live.command(
                lambda room, now: membership.join(
                    room, entrant, claim.tab, claim.link, resume=request.resume, most=limits.racers_per_room
                ),
            )
            self.subscriptions.enter(session, live, request.have, claim, knows_code=True)
            return api.Joined(live.room.code, live.room.key)

    async def watch(self, session: Session, request: api.Watch) -> api.Admitted:
        code = request.room if request.key is None else await self._directory.code_behind(request.key)
        async with self.find(code or "", session.address, session.player) as live:
            if request.key not in (None, live.room.key):
                raise Refused(api.NoSuchRoom())
            membership.check_may_watch(live.room)
            # One to each turn of the event loop, so that a crowd does not hold up anyone's moves.
            async with self._turnstile:
                await asyncio.sleep(0)
                if self.subscriptions.spectators(live) >= self._context.limits.spectators_per_room:
                    raise Refused(api.TooManySpectators())
                self.subscriptions.enter(session, live, request.have, None, knows_code=request.key is None)
            return api.Admitted(live.room.code if request.key is None else None, live.room.key)

    async def listings(self, viewer: Viewer, route: api.ListRooms) -> api.Listings:
        return api.Listings(await self._directory.open_rooms())

    async def summary(self, viewer: Viewer, route: api.ReadRoom) -> api.RoomSummary:
        async with (
            asyncio.timeout(TIMEOUT_S),
            self.find(route.code, viewer.address, await viewer.player()) as live,
        ):
            membership.check_may_watch(live.room)
            return views.summary(live.room, live.now())

    async def begin(self, code: str, player: str) -> None:
        """Starts the one race of a room that has no lobby, unless it has been started."""
        async with self._rooms.hold(code) as live:
            if player not in live.room.members:  # Their room idled out, and its code went to another.
                raise Refused(api.NoSuchRoom())
            await live.command(lambda room, now: lobby.begin(room, player))
            await self.lifecycle.finish(live)

    @contextlib.asynccontextmanager
    async def find(self, typed: str, address: str, player: str | None) -> AsyncIterator[LiveRoom]:
        """Holds the room that a client names, counting wrong guesses against its address.

        Past the limit a right guess is refused too, or guessing would still work. Members are let in,
        so that one guest's typing cannot lock a party out of its race.
        """
        guesses = self._context.rate_limiters.wrong_codes
        if player is None:
            guesses.check(address)
        try:
            async with self._rooms.hold(codes.read_code(typed)) as live:
                if player not in live.room.members:
                    guesses.check(address)
                if not await self._scopes.admits(live.room.policy.scope, player):
                    raise Refused(api.NoSuchRoom())
                yield live
        except Refused as refused:
            if refused.code == "no_room":
                guesses.spend(address)
            raise

    async def appraisal(self, session: Session, settings: Settings) -> api.Appraisal | None:
        """What the solver makes of the seed in these settings, if they have one."""
        if settings.seed is None:
            return None
        self._context.rate_limiters.solver.spend(session.player or session.address)
        async with self._context.solver_lock(session.address):
            number, verdict, winnable = await self._dealer.appraise(GAMES[settings.game], settings.seed)
        return api.Appraisal(str(number), verdict, None if winnable is None else str(winnable))

    async def entrant(self, session: Session) -> ev.Entrant:
        """Read afresh, so that a ban or an operator's rename reaches an open connection."""
        return (await self._players.get(session.named())).entrant
