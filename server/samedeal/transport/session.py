"""One client's connection: who it is, which room it is in, and its moves on their way to Redis."""

import asyncio
import itertools
import time
from collections import deque
from typing import Any

from websockets.frames import CloseCode

from samedeal.errors import Refused
from samedeal.features.coaching.hints import Coach
from samedeal.features.players.store import Player
from samedeal.features.rooms.broadcast import Claim, Visit
from samedeal.race import membership, views
from samedeal.race.judge import Play, seat_of
from samedeal.runtime.batch import Ruling
from samedeal.runtime.live import LiveRoom
from samedeal.transport import metrics, wire
from samedeal.transport.context import Hall
from samedeal.transport.sockets import Socket, frame

_numbers = itertools.count(1)


class Link:
    def __init__(self, hall: Hall, socket: Socket, address: str) -> None:
        self.hall = hall
        self.socket = socket
        self.address = address
        self.hello_due: asyncio.TimerHandle | None = asyncio.get_running_loop().call_later(
            hall.limits.hello_seconds, socket.begin_close, CloseCode.POLICY_VIOLATION
        )
        self.player: Player | None = None
        self.visit: Visit | None = None
        self.coach: Coach | None = None
        self._read_at: deque[float] | None = None
        """When each unanswered move was read."""
        self._settled: asyncio.Future[None] | None = None
        self._resynced_at: int | None = None

    @property
    def unanswered(self) -> int:
        return len(self._read_at) if self._read_at else 0

    def stop_waiting_for_hello(self) -> None:
        if self.hello_due is not None:
            self.hello_due.cancel()
            self.hello_due = None

    def send(self, message: Any) -> None:
        self.socket.write(frame(message))

    def refuse(self, request_id: int, refusal: Refused) -> None:
        metrics.REFUSALS.labels(refusal.code).inc()
        self.send(wire.error(request_id, refusal))

    def named(self) -> Player:
        if self.player is None:
            raise Refused("name_first", "Pick a name first.")
        return self.player

    def seated(self) -> tuple[LiveRoom, str]:
        """The room that this connection has joined, and its player's id."""
        visit = self.visit
        if visit is None or visit.player is None or not visit.is_member:
            raise Refused("not_in_room", "Join the room first.")
        return visit.gallery.live, visit.player

    def new_claim(self, tab: str | None) -> Claim:
        link = f"{self.hall.node.id}/{next(_numbers)}"
        return Claim(link, tab or link)

    def enter(self, live: LiveRoom, have: wire.Have | None, claim: Claim | None, *, knows_code: bool) -> None:
        """With a claim, as a member; without, as a spectator."""
        self.exit()
        live.check_not_abandoned()
        gallery, player = self.hall.gallery(live), self.player.id if self.player else None
        visit = self.visit = Visit(gallery, self, player, claim, knows_code=knows_code)
        self._resynced_at = None
        if claim is not None and player is not None:
            self.coach = Coach(self.hall, live, player, self.send)
        gallery.admit(visit, have)
        if self.coach is not None and visit.dealt is not None and visit.seat is not None:
            self.coach.moved(visit.dealt, visit.seat)  # A dead end outlasts a reload.

    def exit(self) -> None:
        """Stops hearing from the room. The place is kept, and shows as offline."""
        visit, self.visit, coach, self.coach = self.visit, None, self.coach, None
        if coach is not None:
            coach.stop()
        if visit is None:
            return
        visit.gallery.dismiss(visit)
        live, player, claim = visit.gallery.live, visit.player, visit.claim
        if claim is not None and player is not None and not self.hall.draining:
            noting = live.command(lambda room, now: membership.disconnect(room, player, claim.link))
            self.hall.node.background.start(noting)

    def removed(self, why: Refused) -> None:
        self.send({"type": "removed", "code": why.code, "text": why.text})
        self.exit()

    def start_over(self) -> None:
        """Has the client reconnect, and resume from the log as it now is."""
        # The close goes out first, so that requests still queued are resent rather than refused.
        self.socket.begin_close(CloseCode.SERVICE_RESTART)
        self.exit()

    def play(self, request: wire.Move | wire.Finish) -> None:
        live, player = self.seated()
        if self._read_at is None:
            self._read_at = deque()
        self._read_at.append(time.monotonic())
        move = request.move if isinstance(request, wire.Move) else None
        live.play(Play(player, request.race, request.id, request.seq, request.after, move), self._answer)

    async def settled(self) -> None:
        """Returns when every move so far has been answered."""
        if self._read_at:
            self._settled = self._settled or asyncio.get_running_loop().create_future()
            await asyncio.shield(self._settled)

    def _answer(self, play: Play, ruling: Ruling) -> None:
        assert self._read_at is not None
        read_at = self._read_at.popleft()
        if isinstance(ruling, Refused):
            if ruling.code == "out_of_step":
                self._resync(play)
            self.refuse(play.id, ruling)
        else:
            race, seat = ruling
            self._resynced_at = None
            if play.move is None:
                self.send(views.own_board(race, seat, race.starts, {}))
            self.socket.write(frame(views.ack(race.racers[seat], play.seq)))
            metrics.ACKS.observe(time.monotonic() - read_at)
            if self.coach is not None and not self._read_at:
                self.coach.moved(race, seat)
        if self._settled is not None and not self._read_at:
            self._settled.set_result(None)
            self._settled = None

    def _resync(self, play: Play) -> None:
        if self.visit is None:
            return
        live = self.visit.gallery.live
        race, seat = seat_of(live.room, play.player, play.race)
        # Every move queued behind a refusal is refused too, and one board serves them all.
        if self._resynced_at != race.racers[seat].moves and (
            board := views.own_board(race, seat, live.now(), {})
        ):
            self._resynced_at = race.racers[seat].moves
            self.send(board)
