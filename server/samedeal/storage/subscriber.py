"""One subscribed connection to one Redis node."""

import asyncio
from collections import deque
from collections.abc import Callable
from typing import Final

from redis import exceptions
from redis.asyncio.connection import AbstractConnection

from samedeal.storage.database import TIMEOUT_S, Database, Node

_HEARTBEAT: Final = 1.0
_SILENT_BEATS: Final = 3


class Subscriber:
    """It ends at the first sign of trouble and is never reused."""

    def __init__(
        self,
        database: Database,
        node: Node,
        on_message: Callable[[bytes, bytes], None],
        on_end: Callable[["Subscriber"], None],
    ) -> None:
        self.node = node
        self.channels: dict[bytes, asyncio.Future[bool]] = {}
        """Whether Redis confirmed each."""
        self._shard = b"s" if database.clustered else b""
        self._on_message = on_message
        self._on_end = on_end
        self._outbox: asyncio.Queue[tuple[bytes, ...]] = asyncio.Queue()
        self._unanswered: deque[tuple[list[bytes], asyncio.Future[bool]]] = deque()
        self._silent_beats = 0
        self.task = asyncio.create_task(self._run(database))
        self.task.add_done_callback(self._end)

    @property
    def is_confirmed(self) -> bool:
        """Whether Redis has agreed to all that it was asked."""
        return not self._unanswered

    def add(self, channel: bytes) -> asyncio.Future[bool]:
        if channel not in self.channels:
            self.channels[channel] = self._ask(b"subscribe", channel)
        return self.channels[channel]

    def drop(self, channel: bytes) -> None:
        if self.channels.pop(channel, None):
            self._ask(b"unsubscribe", channel)

    def _ask(self, verb: bytes, channel: bytes) -> asyncio.Future[bool]:
        command = [self._shard + verb, channel]
        confirmed = asyncio.get_running_loop().create_future()
        self._unanswered.append((command, confirmed))
        self._outbox.put_nowait(tuple(command))
        return confirmed

    async def _run(self, database: Database) -> None:
        """Raises whatever ended the connection."""
        async with asyncio.timeout(TIMEOUT_S):
            connection = await database.dial(self.node)
        duties = [asyncio.create_task(duty(connection)) for duty in (self._read, self._write)]
        try:
            while self._silent_beats < _SILENT_BEATS:
                self._silent_beats += 1
                self._outbox.put_nowait((b"ping",))
                ended, _ = await asyncio.wait(duties, timeout=_HEARTBEAT, return_when=asyncio.FIRST_COMPLETED)
                if ended:
                    ended.pop().result()
                    raise exceptions.ConnectionError("Redis ended the subscription")
            raise exceptions.TimeoutError("Redis has gone silent")
        finally:
            for duty in duties:
                duty.cancel()
            await asyncio.gather(*duties, return_exceptions=True)
            await connection.disconnect(nowait=True)

    async def _write(self, connection: AbstractConnection) -> None:
        # redis-py would reconnect by itself, without our subscriptions.
        while (command := await self._outbox.get()) and connection.is_connected:
            await connection.send_command(*command, check_health=False)

    async def _read(self, connection: AbstractConnection) -> None:
        while True:
            reply = await connection.read_response()
            self._silent_beats = 0
            match reply:
                case [b"message" | b"smessage", channel, data]:
                    self._on_message(channel, data)
                case [verb, channel, _]:
                    if not self._unanswered or self._unanswered[0][0] != [verb, channel]:
                        return  # A cluster unsubscribes us unasked when a slot moves.
                    self._unanswered.popleft()[1].set_result(True)

    def _end(self, _: object) -> None:
        for _, confirmed in self._unanswered:
            confirmed.set_result(False)
        self._on_end(self)
