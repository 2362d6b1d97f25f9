"""Everyone on this node who is in one room, and the fan-out to them."""

from collections.abc import Callable
from typing import NamedTuple, Protocol

from samedeal.errors import Refused
from samedeal.features.rooms.ticker import Ticker
from samedeal.race import membership, views
from samedeal.race.feed import Feed, runs_by_itself
from samedeal.race.race import Race
from samedeal.race.views import Audience
from samedeal.runtime.live import LiveRoom
from samedeal.transport import wire
from samedeal.transport.sockets import Socket, frame, frames


class Guest(Protocol):
    socket: Socket

    def removed(self, why: Refused) -> None: ...
    def start_over(self) -> None: ...


class Claim(NamedTuple):
    """One `join`. The room's log says which of them holds each place."""

    link: str
    """NODE/NUMBER."""
    tab: str


class Visit:
    """One connection's stay in the room."""

    __slots__ = (
        "audience",
        "claim",
        "dealt",
        "gallery",
        "guest",
        "is_member",
        "knows_code",
        "player",
        "seat",
        "write",
    )

    def __init__(
        self, gallery: "Gallery", guest: Guest, player: str | None, claim: Claim | None, *, knows_code: bool
    ) -> None:
        self.gallery = gallery
        self.guest = guest
        self.write = guest.socket.write
        self.player = player
        self.claim = claim
        self.is_member = claim is not None
        self.knows_code = knows_code
        self.audience: Audience | None = None
        self.dealt: Race | None = None
        """The race whose board this connection holds, at `seat`."""
        self.seat: int | None = None


class Gallery:
    def __init__(self, live: LiveRoom, ticker: Ticker, closed: Callable[["Gallery"], None]) -> None:
        self.live = live
        self.spectators = 0
        self.turn = ticker.next_turn()
        self._ticker = ticker
        self._closed = closed
        self._feeds = {audience: Feed(live.room, audience) for audience in Audience}
        self._audiences: dict[Audience, set[Visit]] = {audience: set() for audience in Audience}
        self._named: set[Visit] = set()
        """The only visits that a change in the room can affect."""
        self._outline: object = None
        self._timed = False
        live.listener = self
        live.holders += 1

    def admit(self, visit: Visit, have: wire.Have | None) -> None:
        now, race = self.live.now(), self.live.room.race
        self._sync(now)
        if visit.player is not None:
            self._named.add(visit)
        self.spectators += not visit.is_member
        resumed = have is not None and race is not None and have.race == race.id
        boards = {seat: (moves, crc) for seat, moves, crc in have.boards} if have and resumed else {}
        # What a racer has of their own seat is their own board, which a watched copy may lag.
        own = race.seats.get(visit.player or "") if race is not None and visit.is_member else None
        self._seat(visit, now, {seat: held for seat, held in boards.items() if seat != own})
        self._deal(visit, now, boards)
        if self.live.is_waiting:
            visit.write(frame({"type": "waiting", "waiting": True}))
        if visit.is_member:
            self._remove_the_unwelcome()  # A second tab may have joined while this one waited its turn.

    def dismiss(self, visit: Visit) -> None:
        self._named.discard(visit)
        self.spectators -= not visit.is_member
        for audience in self._audiences.values():
            audience.discard(visit)
        if not any(self._audiences.values()):
            self.live.listener = None
            self.live.holders -= 1
            self._closed(self)

    def changed(self) -> None:
        room, now = self.live.room, self.live.now()
        if (room.revision, room.phase(now)) != self._outline:
            self._sync(now)
            self._remove_the_unwelcome()
        else:
            for audience, visits in self._audiences.items():
                if visits:
                    self._ticker.add(self, audience)

    def waiting(self, waiting: bool) -> None:
        message = frame({"type": "waiting", "waiting": waiting})
        for visit in self._named:
            visit.write(message)

    def abandoned(self) -> None:
        for visit in [visit for visits in self._audiences.values() for visit in visits]:
            visit.guest.start_over()

    def tick(self, audience: Audience) -> None:
        try:
            if self.live.listener is self:
                self._flush(audience, self.live.now())
        except Exception:
            self.live.give_up()

    def _sync(self, now: int) -> None:
        """Tells everyone of a change at once, and moves those whose audience it changes."""
        room = self.live.room
        self._outline = room.revision, room.phase(now)
        self._timed = room.running is not None and runs_by_itself(room.running)
        # Movers leave first: a watcher who is about to race must not get the watchers' next message.
        movers = [
            visit for visit in self._named if visit.audience is not views.audience_of(room, visit.player)
        ]
        for audience in Audience:
            self._audiences[audience].difference_update(movers)
            self._flush(audience, now)
        for visit in movers:
            self._seat(visit, now, {})
        for visit in self._named:
            self._deal(visit, now, {})

    def _flush(self, audience: Audience, now: int) -> None:
        visits = self._audiences[audience]
        if messages := self._feeds[audience].advance(now):
            framed, mover = frames(messages), _only_mover(messages)
            for visit in visits:
                if mover is None or visit.seat != mover:
                    visit.write(framed)
        if self._timed:
            self._ticker.add(self, audience)

    def _seat(self, visit: Visit, now: int, have: views.Have) -> None:
        visit.audience = views.audience_of(self.live.room, visit.player)
        self._audiences[visit.audience].add(visit)
        visit.write(frames(self._feeds[visit.audience].catch_up(now, have)))

    def _deal(self, visit: Visit, now: int, have: views.Have) -> None:
        race = self.live.room.race
        if race is None or visit.dealt is race or not visit.is_member:
            return
        visit.seat = None
        seat = race.seats.get(visit.player or "")
        if seat is not None and (board := views.own_board(race, seat, now, have)):
            visit.dealt, visit.seat = race, seat
            visit.write(frame(board))

    def _remove_the_unwelcome(self) -> None:
        room = self.live.room
        for visit in list(self._named):
            if visit.claim is None:
                continue
            member = room.members.get(visit.player or "")
            if member is None:
                gone = Refused("gone", "You have left this room.")
                visit.guest.removed(membership.kicked() if visit.player in room.kicked else gone)
            elif member.link != visit.claim.link:
                if member.link is None or member.tab == visit.claim.tab:
                    # Another node took this one for dead, or woke up with an old join from the same page.
                    visit.guest.start_over()
                else:
                    visit.guest.removed(membership.replaced())


def _only_mover(messages: list[views.Message]) -> int | None:
    """The seat whose totals are all that these messages hold. Its racer knows them already."""
    first = messages[0]
    if len(messages) == 1 and isinstance(first, list) and first[0] == views.TOTALS and len(first) == 5:
        return int(first[1])
    return None
