"""One client's connection: who it is, and how many of its requests are still to be answered."""

import asyncio
from typing import Protocol

from msgspec import Struct
from msgspec.structs import asdict
from websockets.frames import CloseCode

from samedeal.errors import Reason, Refused
from samedeal.protocol.errors import Error, NameFirst
from samedeal.transport import metrics
from samedeal.transport.sockets import Socket, frame


class Subscription(Protocol):
    """Something that a feature sends a session unasked."""

    @property
    def scope(self) -> str | None:
        """The access scope that the session's player must stay in, if any."""

    def evict(self, reason: Reason) -> None:
        """Ends the subscription because its player has lost access."""

    def renew(self) -> None:
        """The session has turned out to be a player's, which may change what it is to be sent."""

    def end(self) -> None: ...


class Session:
    """The state of one socket. Handlers use it to reply, to push and to keep their subscriptions."""

    def __init__(self, socket: Socket, address: str, hello_seconds: int) -> None:
        self.socket = socket
        self.address = address
        self.player: str | None = None
        self.is_banned = False
        """Whether its player has been banned since its `hello`."""
        self.hello_due: asyncio.TimerHandle | None = asyncio.get_running_loop().call_later(
            hello_seconds, socket.begin_close, CloseCode.POLICY_VIOLATION
        )
        self.unanswered = 0
        """Pipelined requests. Their handlers count them up, and call `answered` for each."""
        self.subscriptions: dict[object, Subscription] = {}
        """By the class or service that made each, which makes at most one for a session."""
        self._settled: asyncio.Future[None] | None = None

    def greeted(self, player: str | None) -> None:
        self.player = player
        self._stop_waiting_for_hello()
        for subscription in list(self.subscriptions.values()) if player else ():
            subscription.renew()

    def named(self) -> str:
        if self.player is None:
            raise Refused(NameFirst())
        return self.player

    def send(self, message: object) -> None:
        self.socket.write(frame(message))

    def reply(self, request_id: int, reply: Struct | None) -> None:
        self.send({"type": "ok", "id": request_id, **({} if reply is None else asdict(reply))})

    def refuse(self, request_id: int, refused: Refused) -> None:
        metrics.REFUSALS.labels(refused.code).inc()
        self.send(Error.of(refused, id=request_id, code=refused.code))

    def answered(self) -> None:
        self.unanswered -= 1
        if self._settled is not None and not self.unanswered:
            self._settled.set_result(None)
            self._settled = None

    async def settled(self) -> None:
        """Returns when every pipelined request so far has been answered."""
        if self.unanswered:
            self._settled = self._settled or asyncio.get_running_loop().create_future()
            await asyncio.shield(self._settled)

    def close(self) -> None:
        self._stop_waiting_for_hello()
        for subscription in list(self.subscriptions.values()):
            subscription.end()

    def _stop_waiting_for_hello(self) -> None:
        if self.hello_due is not None:
            self.hello_due.cancel()
            self.hello_due = None
