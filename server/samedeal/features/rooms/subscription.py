"""Which room each connection is in, and the path of its moves to the commit and back as acks."""

from time import monotonic
from typing import cast

from websockets.frames import CloseCode

from samedeal.errors import Reason, Refused
from samedeal.features.rooms.broadcast import Broadcast, Claim, Subscriber, Ticker
from samedeal.protocol.moves import Finish, Move
from samedeal.protocol.players import Banned
from samedeal.protocol.rooms import Have, JoinFirst, Removed
from samedeal.race import membership, views
from samedeal.race.judge import Play, seat_of
from samedeal.race.race import Race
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
    """Subscribes this node's connections to rooms, and keeps one `Broadcast` for each room in use."""

    def __init__(self, context: Context) -> None:
        self.context = context
        self._broadcasts: dict[LiveRoom, Broadcast] = {}
        self._tickers = [Ticker(audience) for audience in views.Audience]
        self.bus: bus.Bus = context.node.bus
        self.bus.subscribe(Committed, self._committed)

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
        subscription.broadcast.subscribe(subscription, have)
        if subscription.dealt is not None and subscription.seat is not None:
            subscription.announce_idle(subscription.dealt, subscription.seat)

    def spectators(self, live: LiveRoom) -> int:
        return self._broadcasts[live].spectators if live in self._broadcasts else 0

    def _committed(self, _: Committed) -> None:
        for ticker in self._tickers:
            ticker.tick()

    def _forget(self, live: LiveRoom) -> None:
        del self._broadcasts[live]


class RoomSubscription(Subscriber):
    """One connection in one room. It submits the connection's moves, and answers each."""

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
        self.scope = self.live.room.policy.scope
        self.knows_code = knows_code
        self._owner = owner
        self._ended = False
        self._unanswered = 0
        self._resynced_at: int | None = None

    def play(self, play: Play) -> None:
        play.read_at = monotonic()
        self._unanswered += 1
        self.session.unanswered += 1
        self.live.play(play, self._answer)

    def announce_idle(self, race: Race, seat: int) -> None:
        if not self._ended:
            self._owner.bus.emit(RacerIdle(self, race, seat))

    def renew(self) -> None:
        """Subscribes again once the connection has a player, so that a racer cannot watch their rivals."""
        self._owner.enter(self.session, self.live, None, None, knows_code=self.knows_code)

    def end(self) -> None:
        """Unsubscribes. A member keeps their place, and shows as offline."""
        if self._ended:
            return
        self._ended = True
        del self.session.subscriptions[RoomSubscription]
        self._owner.bus.emit(SubscriptionEnded(self))
        self.broadcast.unsubscribe(self)
        context, player, claim = self._owner.context, self.player, self.claim
        if claim is not None and player is not None and not context.draining:
            disconnect = self.live.command(lambda room, now: membership.disconnect(room, player, claim.id))
            context.node.background.start(disconnect)

    def remove(self, why: Reason) -> None:
        self.session.send(Removed.of(Refused(why), code=why.code))
        self.end()

    def evict(self, reason: Reason) -> None:
        """Removes a player who has lost access. One who left the room's scope also gives up their place."""
        self.remove(reason)
        if not isinstance(reason, Banned):
            player = self.session.named()
            leave = self.live.command(lambda room, now: membership.leave(room, player))
            self._owner.context.node.background.start(leave)

    def start_over(self) -> None:
        # The close goes out first, so that requests still queued are resent rather than refused.
        self.session.socket.begin_close(CloseCode.SERVICE_RESTART)
        self.end()

    def _answer(self, play: Play, ruling: Ruling) -> None:
        self._unanswered -= 1
        if isinstance(ruling, Refused):
            if ruling.code == "out_of_step" and not self._ended:
                self._resync(play)
            self.session.refuse(play.id, ruling)
        else:
            race, seat = ruling
            self._resynced_at = None
            if play.move is None:
                self.session.send(views.own_board(race, seat, race.starts, {}))
            # A draw makes no new card reachable, so there is nothing to send ahead.
            ahead = b"" if play.move == "D" else self.ahead(race, seat, play.seq)
            self.write(frame(views.ack(race.racers[seat], play.seq)) + ahead)
            ACKS.observe(monotonic() - play.read_at)
            if not self._unanswered:
                self.announce_idle(race, seat)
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


def subscription_of(session: Session) -> RoomSubscription | None:
    return cast("RoomSubscription | None", session.subscriptions.get(RoomSubscription))


def seated(session: Session) -> tuple[RoomSubscription, str]:
    """A member's subscription and player id. Refuses a connection that has not joined a room."""
    subscription = subscription_of(session)
    if subscription is None or subscription.claim is None or subscription.player is None:
        raise Refused(JoinFirst())
    return subscription, subscription.player
