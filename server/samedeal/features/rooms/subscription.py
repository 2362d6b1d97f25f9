"""One connection in one room, and its moves on their way to Redis."""

from functools import partial
from time import monotonic
from typing import cast

from websockets.frames import CloseCode

from samedeal.errors import Reason, Refused
from samedeal.features.accounts import ScopeStore
from samedeal.features.rooms.broadcast import Broadcast, Claim, Subscriber
from samedeal.features.rooms.ticker import Ticker
from samedeal.protocol.moves import Finish, Move
from samedeal.protocol.rooms import Have, JoinFirst, NoSuchRoom, Removed
from samedeal.race import membership, views
from samedeal.race.events import Event
from samedeal.race.judge import Play, seat_of
from samedeal.race.race import Race
from samedeal.race.room import Room
from samedeal.runtime import bus
from samedeal.runtime.batch import Ruling
from samedeal.runtime.commits import Committed
from samedeal.runtime.live import LiveRoom
from samedeal.transport.acks import ACKS
from samedeal.transport.context import Context
from samedeal.transport.session import Session
from samedeal.transport.sockets import frame


class RacerIdle(bus.Event):
    """A racer has their board, and none of their moves is unanswered."""

    def __init__(self, subscription: "RoomSubscription", race: Race, seat: int) -> None:
        self.subscription = subscription
        self.race = race
        self.seat = seat


class SubscriptionEnded(bus.Event):
    """A connection has stopped hearing from a room."""

    def __init__(self, subscription: "RoomSubscription") -> None:
        self.subscription = subscription


class Subscriptions:
    """Those of all this node's connections."""

    def __init__(self, context: Context) -> None:
        self.context = context
        self._broadcasts: dict[LiveRoom, Broadcast] = {}
        self._tickers = [Ticker(audience) for audience in views.Audience]
        self.bus: bus.Bus = context.node.bus
        self._within_scopes: set[RoomSubscription] = set()
        self.bus.subscribe(Committed, self._committed)
        self.bus.subscribe(SubscriptionEnded, self._ended)

    def enter(
        self, session: Session, live: LiveRoom, have: Have | None, claim: Claim | None, *, knows_code: bool
    ) -> None:
        if earlier := subscription_of(session):
            earlier.end()
        live.check_not_abandoned()
        if live not in self._broadcasts:
            self._broadcasts[live] = Broadcast(live, self._tickers, lambda ended: self._forget(ended.live))
        subscription = RoomSubscription(self, self._broadcasts[live], session, claim, knows_code=knows_code)
        session.subscriptions[RoomSubscription] = subscription
        if live.room.policy.scope is not None:
            self._within_scopes.add(subscription)
        subscription.broadcast.admit(subscription, have)
        if subscription.dealt is not None and subscription.seat is not None:
            subscription.rest(subscription.dealt, subscription.seat)

    def spectators(self, live: LiveRoom) -> int:
        return self._broadcasts[live].spectators if live in self._broadcasts else 0

    async def show_out(self) -> None:
        """Ends the stay of anyone who has been put out of their room's circle since they came in."""
        scopes = {each: each.live.room.policy.scope or "" for each in self._within_scopes}
        members = {
            scope: await ScopeStore(self.context.database).members(scope) for scope in {*scopes.values()}
        }
        for subscription, scope in scopes.items():
            if subscription in self._within_scopes and subscription.player not in members[scope]:
                subscription.removed(NoSuchRoom())
                leaving = partial(_leave, subscription.player or "")
                self.context.node.background.start(subscription.live.command(leaving))

    def _committed(self, _: Committed) -> None:
        for ticker in self._tickers:
            ticker.tick()

    def _ended(self, event: SubscriptionEnded) -> None:
        self._within_scopes.discard(event.subscription)

    def _forget(self, live: LiveRoom) -> None:
        del self._broadcasts[live]


class RoomSubscription(Subscriber):
    def __init__(
        self,
        owner: Subscriptions,
        broadcast: Broadcast,
        session: Session,
        claim: Claim | None,
        *,
        knows_code: bool,
    ) -> None:
        super().__init__(session.socket, session.player, claim)
        self.session = session
        self.broadcast = broadcast
        self.live = broadcast.live
        self.knows_code = knows_code
        self._owner = owner
        self._ended = False
        self._read_at: list[float] = []
        """When each unanswered move was read."""
        self._resynced_at: int | None = None

    def play(self, play: Play) -> None:
        self._read_at.append(monotonic())
        self.session.unanswered += 1
        self.live.play(play, self._answer)

    def rest(self, race: Race, seat: int) -> None:
        if not self._ended:
            self._owner.bus.emit(RacerIdle(self, race, seat))

    def renew(self) -> None:
        """A spectator who turns out to be a racer must not go on watching their rivals."""
        self._owner.enter(self.session, self.live, None, None, knows_code=self.knows_code)

    def end(self) -> None:
        """Stops hearing from the room. The place is kept, and shows as offline."""
        if self._ended:
            return
        self._ended = True
        del self.session.subscriptions[RoomSubscription]
        self._owner.bus.emit(SubscriptionEnded(self))
        self.broadcast.dismiss(self)
        context, player, claim = self._owner.context, self.player, self.claim
        if claim is not None and player is not None and not context.draining:
            noting = self.live.command(lambda room, now: membership.disconnect(room, player, claim.link))
            context.node.background.start(noting)

    def removed(self, why: Reason) -> None:
        self.session.send(Removed.of(Refused(why), code=why.code))
        self.end()

    def start_over(self) -> None:
        """Has the client reconnect, and resume from the log as it now is."""
        # The close goes out first, so that requests still queued are resent rather than refused.
        self.session.socket.begin_close(CloseCode.SERVICE_RESTART)
        self.end()

    def _answer(self, play: Play, ruling: Ruling) -> None:
        read_at = self._read_at.pop(0)
        if isinstance(ruling, Refused):
            if ruling.code == "out_of_step" and not self._ended:
                self._resync(play)
            self.session.refuse(play.id, ruling)
        else:
            race, seat = ruling
            self._resynced_at = None
            if play.move is None:
                self.session.send(views.own_board(race, seat, race.starts, {}))
            # A draw brings no card within reach that was not before.
            ahead = b"" if play.move == "D" else self.ahead(race, seat, play.seq)
            self.write(frame(views.ack(race.racers[seat], play.seq)) + ahead)
            ACKS.observe(monotonic() - read_at)
            if not self._read_at:
                self.rest(race, seat)
        self.session.answered()

    def _resync(self, play: Play) -> None:
        race, seat = seat_of(self.live.room, play.player, play.race)
        # Every move queued behind a refusal is refused too, and one board serves them all.
        moves = race.racers[seat].moves
        if self._resynced_at != moves and (board := views.own_board(race, seat, self.live.now(), {})):
            self._resynced_at = moves
            self.session.send(board)


def move(session: Session, request: Move) -> None:
    subscription, player = seated(session)
    subscription.play(Play(player, request.race, request.id, request.seq, request.after, request.move))


def finish(session: Session, request: Finish) -> None:
    subscription, player = seated(session)
    subscription.play(Play(player, request.race, request.id, request.seq, request.after, None))


def _leave(player: str, room: Room, now: int) -> list[Event]:
    return membership.leave(room, player)


def subscription_of(session: Session) -> RoomSubscription | None:
    return cast("RoomSubscription | None", session.subscriptions.get(RoomSubscription))


def seated(session: Session) -> tuple[RoomSubscription, str]:
    """The place in a room that this connection holds, and its player's id."""
    subscription = subscription_of(session)
    if subscription is None or subscription.claim is None or subscription.player is None:
        raise Refused(JoinFirst())
    return subscription, subscription.player
