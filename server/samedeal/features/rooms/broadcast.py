"""Sends a room's changes to the connections on this node that are in it."""

import asyncio
import itertools
from abc import ABC, abstractmethod
from collections.abc import Callable
from time import monotonic
from typing import Final, NamedTuple, Protocol

from samedeal.errors import Reason
from samedeal.protocol.moderation import RoomClosed
from samedeal.protocol.moves import PROGRESS, TOTALS
from samedeal.protocol.players import Banned
from samedeal.protocol.rooms import Gone, Have, Kicked, Replaced, Waiting
from samedeal.race import views
from samedeal.race.feed import Feed
from samedeal.race.race import Race
from samedeal.race.room import Room
from samedeal.race.views import Audience
from samedeal.rules.cards import Card
from samedeal.runtime.live import LiveRoom
from samedeal.transport.sockets import Socket, frame, frames

_WAIT_S: Final = {Audience.RACERS: 0.072, Audience.WATCHERS: 0.26, Audience.FINISHED: 0.26}
"""How long a diff waits for more moves to join it. A write costs the same however little it holds."""
_LEEWAY_S: Final = 0.02
"""A diff may leave this much early, with others or with a commit's acks, which saves wakes and writes."""

_claims = itertools.count(1)


class Claim(NamedTuple):
    """One `join` request's claim to a member's place. The room's log records the latest as `Member.claim`."""

    id: str
    """NODE/NUMBER."""
    tab: str

    @classmethod
    def made_on(cls, node: str, tab: str | None) -> "Claim":
        id = f"{node}/{next(_claims)}"
        return cls(id, tab or id)

    @staticmethod
    def node_of(id: str) -> str:
        return id.partition("/")[0]


class Subscriber(ABC):
    """What `Broadcast` needs of a connection. A member has a claim, and a spectator has none."""

    def __init__(self, socket: Socket, player: str | None, claim: Claim | None) -> None:
        self._socket = socket
        self.player = player
        self.claim = claim
        self.sent_ahead: set[Card] = set()
        """The cards of the `dealt` race that were sent before a move turned them up."""
        self.audience: Audience | None = None
        self.dealt: Race | None = None
        """The race whose board this connection holds, at `seat`."""
        self.seat: int | None = None

    def write(self, framed: bytes) -> None:
        self._socket.write(framed)

    def ahead(self, race: Race, seat: int, moves: int) -> bytes:
        """A frame with the unsent cards that the racer may be sent early after `moves`, or no bytes."""
        if race is not self.dealt:
            return b""
        cards = views.cards_ahead(race, seat, moves, self.sent_ahead)
        if not cards:
            return b""
        self.sent_ahead.update(cards)
        return frame(views.ahead(race, cards))

    @abstractmethod
    def remove(self, why: Reason) -> None:
        """Tells the client why it is out of the room, and ends the subscription."""

    @abstractmethod
    def start_over(self) -> None:
        """Makes the client reconnect, and resume from the log as it now is."""


class Ticked(Protocol):
    def tick(self, audience: Audience) -> None: ...


class Ticker:
    """Times the diffs of one audience in all rooms, with a single timer."""

    def __init__(self, audience: Audience) -> None:
        self.audience = audience
        self._wait = _WAIT_S[audience]
        self._due: dict[Ticked, float] = {}
        """Soonest first."""
        self._timer: asyncio.TimerHandle | None = None

    def add(self, room: Ticked) -> None:
        if room not in self._due:
            self._due[room] = monotonic() + self._wait
            if self._timer is None:
                self._timer = asyncio.get_running_loop().call_later(self._wait, self.tick)

    def tick(self) -> None:
        """Sends the diffs that are due, or nearly due."""
        if self._timer is None:
            return
        self._timer.cancel()
        self._timer = None
        now, rooms = monotonic(), []
        for room, due in self._due.items():
            if due > now + _LEEWAY_S:
                self._timer = asyncio.get_running_loop().call_later(due - now, self.tick)
                break
            rooms.append(room)
        for room in rooms:
            del self._due[room]
        for room in rooms:
            room.tick(self.audience)


class _Group:
    """The subscribers in one audience, who are all sent the same bytes."""

    def __init__(self, room: Room, ticker: Ticker) -> None:
        self.ticker = ticker
        self.feed = Feed(room, ticker.audience)
        self.subscribers: set[Subscriber] = set()
        self.snapshot = b""
        """The frames for a newcomer, cached until the next diff because a long race's are large."""


class Broadcast:
    """Listens to one room, and writes its changes to this node's subscribers, once for each audience."""

    def __init__(self, live: LiveRoom, tickers: list[Ticker], closed: Callable[["Broadcast"], None]) -> None:
        self.live = live
        self.spectators = 0
        self._closed = closed
        self._groups = [_Group(live.room, ticker) for ticker in tickers]
        """By audience."""
        self._named: set[Subscriber] = set()
        """The subscribers that have a player's id. Only these can change audience or lose a place."""
        self._synced = -1, False
        """The room's version at the last `_sync`."""
        live.listener = self
        live.holders += 1

    def subscribe(self, subscriber: Subscriber, have: Have | None) -> None:
        now, race = self.live.now(), self.live.room.race
        if views.version(self.live.room, now) != self._synced:
            self._sync(now)
        if subscriber.player is not None:
            self._named.add(subscriber)
        self.spectators += subscriber.claim is None
        resumed = have is not None and race is not None and have.race == race.id
        boards = {seat: (moves, crc) for seat, moves, crc in have.boards} if have and resumed else {}
        # A racer's own board comes from `_send_board`, because the audience's copy may lag behind it.
        own = (
            race.seats.get(subscriber.player or "")
            if race is not None and subscriber.claim is not None
            else None
        )
        self._join_audience(subscriber, now, {seat: board for seat, board in boards.items() if seat != own})
        self._send_board(subscriber, now, boards)
        if self.live.is_waiting:
            subscriber.write(frame(Waiting(True)))
        if subscriber.claim is not None:
            self._remove_displaced()  # A second tab may have joined while this join was being committed.

    def unsubscribe(self, subscriber: Subscriber) -> None:
        self._named.discard(subscriber)
        self.spectators -= subscriber.claim is None
        for group in self._groups:
            group.subscribers.discard(subscriber)
        if not any(group.subscribers for group in self._groups):
            self.live.listener = None
            self.live.holders -= 1
            self._closed(self)

    def changed(self) -> None:
        room, now = self.live.room, self.live.now()
        if views.version(room, now) != self._synced:
            self._sync(now)
            self._remove_displaced()
        else:
            for group in self._groups:
                if group.subscribers:
                    group.ticker.add(self)

    def waiting(self, waiting: bool) -> None:
        message = frame(Waiting(waiting))
        for subscriber in self._named:
            subscriber.write(message)

    def abandoned(self) -> None:
        for subscriber in self._everyone():
            subscriber.start_over()

    def tick(self, audience: Audience) -> None:
        try:
            if self.live.listener is self:
                self._flush(self._groups[audience], self.live.now())
        except Exception:
            self.live.give_up()

    def _everyone(self) -> list[Subscriber]:
        return [subscriber for group in self._groups for subscriber in group.subscribers]

    def _sync(self, now: int) -> None:
        """Sends a change to the room without delay, and moves the subscribers whose audience it changes."""
        room = self.live.room
        self._synced = views.version(room, now)
        # Movers leave first: a watcher who is about to race must not get the watchers' next message.
        movers = [
            subscriber
            for subscriber in self._named
            if subscriber.audience is not views.audience_of(room, subscriber.player)
        ]
        for group in self._groups:
            group.subscribers.difference_update(movers)
            if group.subscribers:
                self._flush(group, now)
        for subscriber in movers:
            self._join_audience(subscriber, now, {})
        for subscriber in self._named:
            self._send_board(subscriber, now, {})

    def _flush(self, group: _Group, now: int) -> None:
        if messages := group.feed.advance(now):
            group.snapshot, framed = b"", frames(messages)
            mover = _only_mover(messages)
            for subscriber in group.subscribers:
                if mover is None or subscriber.seat != mover:
                    subscriber.write(framed)
        self._keep_ticking(group, now)

    def _keep_ticking(self, group: _Group, now: int) -> None:
        if group.subscribers and group.feed.runs_by_itself(now):
            group.ticker.add(self)

    def _join_audience(self, subscriber: Subscriber, now: int, have: views.Have) -> None:
        subscriber.audience = views.audience_of(self.live.room, subscriber.player)
        group = self._groups[subscriber.audience]
        self._flush(group, now)  # An empty audience's feed is not kept up to date.
        group.subscribers.add(subscriber)
        self._keep_ticking(group, now)
        if have:
            subscriber.write(frames(group.feed.catch_up(now, have)))
        else:
            group.snapshot = group.snapshot or frames(group.feed.catch_up(now, have))
            subscriber.write(group.snapshot)

    def _send_board(self, subscriber: Subscriber, now: int, have: views.Have) -> None:
        race = self.live.room.race
        if race is None or subscriber.dealt is race or subscriber.claim is None:
            return
        subscriber.seat = None
        seat = race.seats.get(subscriber.player or "")
        if seat is not None and (board := views.own_board(race, seat, now, have)):
            subscriber.dealt, subscriber.seat = race, seat
            subscriber.sent_ahead.clear()
            subscriber.write(frame(board) + subscriber.ahead(race, seat, race.racers[seat].moves))

    def _remove_displaced(self) -> None:
        """Removes everyone from a closed room, and members whose place is gone or taken."""
        room = self.live.room
        for subscriber in self._everyone() if room.closed else []:
            subscriber.remove(RoomClosed())
        for subscriber in list(self._named):
            if subscriber.claim is None:
                continue
            member = room.members.get(subscriber.player or "")
            if subscriber.player in room.banned:
                subscriber.remove(Banned())
            elif member is None:
                subscriber.remove(Kicked() if subscriber.player in room.kicked else Gone())
            elif member.claim != subscriber.claim.id:
                if member.claim is None or member.tab == subscriber.claim.tab:
                    # Another node thought this node dead, or committed an old join from the same page.
                    subscriber.start_over()
                else:
                    subscriber.remove(Replaced())


def _is(kind: int, message: views.Message) -> bool:
    return isinstance(message, list) and message[0] == kind


def _only_mover(messages: list[views.Message]) -> int | None:
    """The seat whose totals and progress are all that these messages hold. Its racer knows them already."""
    first = messages[0]
    alone = len(messages) == 1 or (len(messages) == 2 and _is(PROGRESS, messages[1]))
    if alone and isinstance(first, list) and first[0] == TOTALS and len(first) == 5:
        return int(first[1])
    return None
