"""Everyone on this node who is in one room, and the fan-out to them."""

import itertools
from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import NamedTuple

from samedeal.errors import Reason
from samedeal.features.rooms.ticker import Ticker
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

_claims = itertools.count(1)


class Claim(NamedTuple):
    """One `join`. The room's log says which of them holds each place."""

    link: str
    """NODE/NUMBER."""
    tab: str

    @classmethod
    def made_on(cls, node: str, tab: str | None) -> "Claim":
        link = f"{node}/{next(_claims)}"
        return cls(link, tab or link)

    @staticmethod
    def node_of(link: str) -> str:
        return link.partition("/")[0]


class Subscriber(ABC):
    """One connection's stay in the room: with a claim as a member, and without as a spectator."""

    def __init__(self, socket: Socket, player: str | None, claim: Claim | None) -> None:
        self._socket = socket
        self.player = player
        self.claim = claim
        self.told_ahead: set[Card] = set()
        """The cards of the `dealt` race that went out early."""
        self.audience: Audience | None = None
        self.dealt: Race | None = None
        """The race whose board this connection holds, at `seat`."""
        self.seat: int | None = None

    def write(self, framed: bytes) -> None:
        self._socket.write(framed)

    def ahead(self, race: Race, seat: int, moves: int) -> bytes:
        """The framed cards, if there are any, that may newly go out early after this many moves."""
        if race is not self.dealt:
            return b""
        cards = views.cards_ahead(race, seat, moves, self.told_ahead)
        if not cards:
            return b""
        self.told_ahead.update(cards)
        return frame(views.ahead(race, cards))

    @abstractmethod
    def removed(self, why: Reason) -> None: ...

    @abstractmethod
    def start_over(self) -> None: ...


class _Crowd:
    """Those in one audience."""

    def __init__(self, room: Room, ticker: Ticker) -> None:
        self.ticker = ticker
        self.feed = Feed(room, ticker.audience)
        self.subscribers: set[Subscriber] = set()
        self.snapshot = b""
        """What a newcomer is sent, until the audience is next told something. A long race's is large."""


class Broadcast:
    def __init__(self, live: LiveRoom, tickers: list[Ticker], closed: Callable[["Broadcast"], None]) -> None:
        self.live = live
        self.spectators = 0
        self._closed = closed
        self._crowds = [_Crowd(live.room, ticker) for ticker in tickers]
        """By audience."""
        self._named: set[Subscriber] = set()
        """The only subscribers that a change in the room can affect."""
        self._outline: object = None
        live.listener = self
        live.holders += 1

    def admit(self, subscriber: Subscriber, have: Have | None) -> None:
        now, race = self.live.now(), self.live.room.race
        if (self.live.room.revision, self.live.room.phase(now)) != self._outline:
            self._sync(now)
        if subscriber.player is not None:
            self._named.add(subscriber)
        self.spectators += subscriber.claim is None
        resumed = have is not None and race is not None and have.race == race.id
        boards = {seat: (moves, crc) for seat, moves, crc in have.boards} if have and resumed else {}
        # What a racer has of their own seat is their own board, which a watched copy may lag.
        own = (
            race.seats.get(subscriber.player or "")
            if race is not None and subscriber.claim is not None
            else None
        )
        self._seat(subscriber, now, {seat: held for seat, held in boards.items() if seat != own})
        self._deal(subscriber, now, boards)
        if self.live.is_waiting:
            subscriber.write(frame(Waiting(True)))
        if subscriber.claim is not None:
            self._remove_the_unwelcome()  # A second tab may have joined while this one waited its turn.

    def dismiss(self, subscriber: Subscriber) -> None:
        self._named.discard(subscriber)
        self.spectators -= subscriber.claim is None
        for crowd in self._crowds:
            crowd.subscribers.discard(subscriber)
        if not any(crowd.subscribers for crowd in self._crowds):
            self.live.listener = None
            self.live.holders -= 1
            self._closed(self)

    def changed(self) -> None:
        room, now = self.live.room, self.live.now()
        if (room.revision, room.phase(now)) != self._outline:
            self._sync(now)
            self._remove_the_unwelcome()
        else:
            for crowd in self._crowds:
                if crowd.subscribers:
                    crowd.ticker.add(self)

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
                self._flush(self._crowds[audience], self.live.now())
        except Exception:
            self.live.give_up()

    def _everyone(self) -> list[Subscriber]:
        return [subscriber for crowd in self._crowds for subscriber in crowd.subscribers]

    def _sync(self, now: int) -> None:
        """Tells everyone of a change at once, and moves those whose audience it changes."""
        room = self.live.room
        self._outline = room.revision, room.phase(now)
        # Movers leave first: a watcher who is about to race must not get the watchers' next message.
        movers = [
            subscriber
            for subscriber in self._named
            if subscriber.audience is not views.audience_of(room, subscriber.player)
        ]
        for crowd in self._crowds:
            crowd.subscribers.difference_update(movers)
            if crowd.subscribers:
                self._flush(crowd, now)
        for subscriber in movers:
            self._seat(subscriber, now, {})
        for subscriber in self._named:
            self._deal(subscriber, now, {})

    def _flush(self, crowd: _Crowd, now: int) -> None:
        if messages := crowd.feed.advance(now):
            crowd.snapshot, framed = b"", frames(messages)
            mover = _only_mover(messages)
            for subscriber in crowd.subscribers:
                if mover is None or subscriber.seat != mover:
                    subscriber.write(framed)
        self._keep_ticking(crowd, now)

    def _keep_ticking(self, crowd: _Crowd, now: int) -> None:
        if crowd.subscribers and crowd.feed.runs_by_itself(now):
            crowd.ticker.add(self)

    def _seat(self, subscriber: Subscriber, now: int, have: views.Have) -> None:
        subscriber.audience = views.audience_of(self.live.room, subscriber.player)
        crowd = self._crowds[subscriber.audience]
        self._flush(crowd, now)  # An empty audience's feed is not kept up to date.
        crowd.subscribers.add(subscriber)
        self._keep_ticking(crowd, now)
        if have:
            subscriber.write(frames(crowd.feed.catch_up(now, have)))
        else:
            crowd.snapshot = crowd.snapshot or frames(crowd.feed.catch_up(now, have))
            subscriber.write(crowd.snapshot)

    def _deal(self, subscriber: Subscriber, now: int, have: views.Have) -> None:
        race = self.live.room.race
        if race is None or subscriber.dealt is race or subscriber.claim is None:
            return
        subscriber.seat = None
        seat = race.seats.get(subscriber.player or "")
        if seat is not None and (board := views.own_board(race, seat, now, have)):
            subscriber.dealt, subscriber.seat = race, seat
            subscriber.told_ahead.clear()
            subscriber.write(frame(board) + subscriber.ahead(race, seat, race.racers[seat].moves))

    def _remove_the_unwelcome(self) -> None:
        room = self.live.room
        for subscriber in self._everyone() if room.closed else []:
            subscriber.removed(RoomClosed())
        for subscriber in list(self._named):
            if subscriber.claim is None:
                continue
            member = room.members.get(subscriber.player or "")
            if subscriber.player in room.banned:
                subscriber.removed(Banned())
            elif member is None:
                subscriber.removed(Kicked() if subscriber.player in room.kicked else Gone())
            elif member.link != subscriber.claim.link:
                if member.link is None or member.tab == subscriber.claim.tab:
                    # Another node took this one for dead, or woke up with an old join from the same page.
                    subscriber.start_over()
                else:
                    subscriber.removed(Replaced())


def _is(kind: int, message: views.Message) -> bool:
    return isinstance(message, list) and message[0] == kind


def _only_mover(messages: list[views.Message]) -> int | None:
    """The seat whose totals and progress are all that these messages hold. Its racer knows them already."""
    first = messages[0]
    alone = len(messages) == 1 or (len(messages) == 2 and _is(PROGRESS, messages[1]))
    if alone and isinstance(first, list) and first[0] == TOTALS and len(first) == 5:
        return int(first[1])
    return None
