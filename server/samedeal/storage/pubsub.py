"""Pub/sub subscriptions that survive restarts, dead connections and failovers."""

import asyncio
import contextlib
from collections import deque
from collections.abc import Callable
from typing import Final, Self

import structlog
from redis import exceptions
from redis.asyncio.connection import AbstractConnection

from samedeal.storage.database import TIMEOUT_S, UNAVAILABLE, Database, Key, Primary, as_bytes

_HEARTBEAT: Final = 1.0
_SILENT_BEATS: Final = 3


class Subscriber:
    """One pub/sub connection to one Redis primary. It ends at its first error, and is never reused."""

    def __init__(
        self,
        database: Database,
        primary: Primary,
        on_message: Callable[[bytes, bytes], None],
        on_end: Callable[["Subscriber"], None],
    ) -> None:
        self.primary = primary
        self.channels: dict[bytes, asyncio.Future[bool]] = {}
        """For each channel, a future that says whether Redis confirmed the subscription."""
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
        """Whether Redis has confirmed every request so far."""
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
            connection = await database.dial(self.primary)
        loops = [asyncio.create_task(loop(connection)) for loop in (self._read, self._write)]
        try:
            while self._silent_beats < _SILENT_BEATS:
                self._silent_beats += 1
                self._outbox.put_nowait((b"ping",))
                ended, _ = await asyncio.wait(loops, timeout=_HEARTBEAT, return_when=asyncio.FIRST_COMPLETED)
                if ended:
                    ended.pop().result()
                    raise exceptions.ConnectionError("Redis ended the subscription")
            raise exceptions.TimeoutError("Redis has gone silent")
        finally:
            for loop in loops:
                loop.cancel()
            await asyncio.gather(*loops, return_exceptions=True)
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


_CHECK_EVERY: Final = 1.0
_RETRY: Final = 0.2
_EXPECTED: Final = (TimeoutError, exceptions.RedisError, *UNAVAILABLE)

log = structlog.get_logger()


class Subscriptions:
    """Calls `on_message(channel, data)` for each message, and `on_gap()` when some may have been missed.

    `on_gap` is called after resubscribing, so a caller that then rereads its state misses nothing.
    """

    def __init__(
        self, database: Database, on_message: Callable[[bytes, bytes], None], on_gap: Callable[[], None]
    ) -> None:
        self._database = database
        self._on_message = on_message
        self._on_gap = on_gap
        self._wanted: set[bytes] = set()
        self._lost: set[bytes] = set()
        self._subscribers: dict[Primary, Subscriber] = {}
        self._broken = asyncio.Event()
        self._logged: set[str] = set()
        """The kinds of error already logged in this outage, so that retries do not repeat them."""

    async def __aenter__(self) -> Self:
        self._monitoring = asyncio.create_task(self._monitor())
        return self

    async def __aexit__(self, *_: object) -> None:
        tasks = [self._monitoring, *(subscriber.task for subscriber in self._subscribers.values())]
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
        for subscriber in self._subscribers.values():
            subscriber.drop(name)

    async def _follow(self, channel: bytes) -> None:
        primary = await self._database.locate(channel)
        if channel not in self._wanted:
            return
        # One subscriber for each primary, since polling a cluster's primaries in turn would delay messages.
        if primary not in self._subscribers:
            self._subscribers[primary] = Subscriber(
                self._database, primary, self._deliver, self._on_subscriber_end
            )
        if not await asyncio.shield(self._subscribers[primary].add(channel)):
            raise exceptions.ConnectionError("The subscription was not confirmed")

    def _deliver(self, channel: bytes, data: bytes) -> None:
        if channel in self._wanted:
            _report_errors(self._on_message, channel, data)

    def _on_subscriber_end(self, subscriber: Subscriber) -> None:
        del self._subscribers[subscriber.primary]
        self._lost |= subscriber.channels.keys()
        self._broken.set()
        if not subscriber.task.cancelled() and (error := subscriber.task.exception()):
            self._log(error)

    def _log(self, error: BaseException) -> None:
        if (kind := type(error).__name__) in self._logged:
            return
        self._logged.add(kind)
        if isinstance(error, _EXPECTED):
            log.warning("news from other nodes is cut off; trying again", reason=str(error) or kind)
        else:
            log.error("following other nodes failed; trying again", exc_info=error)

    async def _monitor(self) -> None:
        while True:
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(_CHECK_EVERY):
                    await self._broken.wait()
            self._broken.clear()
            try:
                await self._drop_former_primaries()
            except Exception as error:
                self._log(error)
            else:
                self._log_recovery()
            if self._lost:
                self._database.invalidate()
                if any(await asyncio.gather(*map(self._recover, list(self._lost)))):
                    _report_errors(self._on_gap)
                await asyncio.sleep(_RETRY)

    def _log_recovery(self) -> None:
        if self._logged and not self._lost and any(each.is_confirmed for each in self._subscribers.values()):
            log.info("news from other nodes is back")
            self._logged.clear()

    async def _drop_former_primaries(self) -> None:
        for subscriber in list(self._subscribers.values()):
            channel = next(iter(subscriber.channels), None)
            if channel is not None and await self._database.locate(channel) != subscriber.primary:
                subscriber.task.cancel()

    async def _recover(self, channel: bytes) -> bool:
        self._lost.discard(channel)
        try:
            await self._follow(channel)
        except Exception as error:
            self._log(error)
            self._lost |= {channel} & self._wanted
            return False
        return True


def _report_errors(callback: Callable[..., None], *args: bytes) -> None:
    """Logs a callback's error, so that it does not end the connection that all subscriptions share."""
    try:
        callback(*args)
    except Exception as error:
        asyncio.get_running_loop().call_exception_handler(
            {"message": "A subscriber failed", "exception": error}
        )
