"""Following channels through restarts, silent connections and failovers."""

import asyncio
import contextlib
from collections import deque
from collections.abc import Callable
from typing import Final, Self

from redis import exceptions
from redis.asyncio.connection import AbstractConnection

from samedeal.storage.database import PATIENCE, UNAVAILABLE, Database, Key, Node, as_bytes

_HEARTBEAT: Final = 1.0
_SILENT_BEATS: Final = 3
_RETRY: Final = 0.2


class Subscriptions:
    """Calls `on_message(channel, data)` for each message, and `on_gap()` when some may have been missed.

    `on_gap` comes once the channels are followed again, so whatever is read after it leaves no hole.
    """

    def __init__(
        self, database: Database, on_message: Callable[[bytes, bytes], None], on_gap: Callable[[], None]
    ) -> None:
        self._database = database
        self._on_message = on_message
        self._on_gap = on_gap
        self._wanted: set[bytes] = set()
        self._lost: set[bytes] = set()
        self._readers: dict[Node, _Reader] = {}
        self._broken = asyncio.Event()

    async def __aenter__(self) -> Self:
        self._mending = asyncio.create_task(self._keep_mending())
        return self

    async def __aexit__(self, *_: object) -> None:
        tasks = [self._mending, *(reader.task for reader in self._readers.values())]
        for task in tasks:
            task.cancel()
        await asyncio.wait(tasks)

    async def subscribe(self, channel: Key) -> None:
        """Returns once Redis has confirmed. If it raises one of `UNAVAILABLE`, nothing has changed."""
        name = as_bytes(channel)
        is_new = name not in self._wanted
        self._wanted.add(name)
        try:
            await self._follow(name)
        except BaseException:
            if is_new:
                await self.unsubscribe(name)
            raise

    async def unsubscribe(self, channel: Key) -> None:
        """Never waits for Redis, and never fails."""
        name = as_bytes(channel)
        self._wanted.discard(name)
        self._lost.discard(name)
        for reader in self._readers.values():
            reader.drop(name)

    async def _follow(self, channel: bytes) -> None:
        node = await self._database.locate(channel)
        if channel not in self._wanted:
            return
        # One reader to a node: a single loop over a cluster's nodes would delay every message.
        if node not in self._readers:
            self._readers[node] = _Reader(self._database, node, self._deliver, self._bury)
        if not await asyncio.shield(self._readers[node].add(channel)):
            raise exceptions.ConnectionError("The subscription was not confirmed")

    def _deliver(self, channel: bytes, data: bytes) -> None:
        if channel in self._wanted:
            _report_errors(self._on_message, channel, data)

    def _bury(self, reader: "_Reader") -> None:
        del self._readers[reader.node]
        self._lost |= reader.channels.keys()
        self._broken.set()

    async def _keep_mending(self) -> None:
        while True:
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(_HEARTBEAT):
                    await self._broken.wait()
            self._broken.clear()
            with contextlib.suppress(*UNAVAILABLE):
                await self._leave_deposed_primaries()
            if self._lost:
                self._database.doubt()
                if any(await asyncio.gather(*map(self._recover, list(self._lost)))):
                    _report_errors(self._on_gap)
                await asyncio.sleep(_RETRY)

    async def _leave_deposed_primaries(self) -> None:
        for reader in list(self._readers.values()):
            channel = next(iter(reader.channels), None)
            if channel is not None and await self._database.locate(channel) != reader.node:
                reader.task.cancel()

    async def _recover(self, channel: bytes) -> bool:
        self._lost.discard(channel)
        try:
            await self._follow(channel)
        except UNAVAILABLE:
            self._lost |= {channel} & self._wanted
            return False
        return True


class _Reader:
    """One subscribed connection to one node. It ends at the first sign of trouble and is never reused."""

    def __init__(
        self,
        database: Database,
        node: Node,
        on_message: Callable[[bytes, bytes], None],
        on_end: Callable[["_Reader"], None],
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
        with contextlib.suppress(TimeoutError, exceptions.RedisError, *UNAVAILABLE):
            async with asyncio.timeout(PATIENCE):
                connection = await database.dial(self.node)
            duties = [asyncio.create_task(duty(connection)) for duty in (self._read, self._write)]
            try:
                while self._silent_beats < _SILENT_BEATS and not any(duty.done() for duty in duties):
                    self._silent_beats += 1
                    self._outbox.put_nowait((b"ping",))
                    await asyncio.wait(duties, timeout=_HEARTBEAT, return_when=asyncio.FIRST_COMPLETED)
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


def _report_errors(callback: Callable[..., None], *args: bytes) -> None:
    """One room's fault must not end every room's subscription."""
    try:
        callback(*args)
    except Exception as error:
        asyncio.get_running_loop().call_exception_handler(
            {"message": "A subscriber failed", "exception": error}
        )
