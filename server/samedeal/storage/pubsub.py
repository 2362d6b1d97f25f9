"""Following channels through restarts, silent connections and failovers."""

import asyncio
import contextlib
from collections.abc import Callable
from typing import Final, Self

import structlog
from redis import exceptions

from samedeal.storage.database import UNAVAILABLE, Database, Key, Node, as_bytes
from samedeal.storage.subscriber import Subscriber

_CHECK_EVERY: Final = 1.0
_RETRY: Final = 0.2
_EXPECTED: Final = (TimeoutError, exceptions.RedisError, *UNAVAILABLE)

log = structlog.get_logger()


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
        self._subscribers: dict[Node, Subscriber] = {}
        self._broken = asyncio.Event()
        self._logged: set[str] = set()
        """The kinds of failure in this outage, so that each retry does not add a line."""

    async def __aenter__(self) -> Self:
        self._mending = asyncio.create_task(self._keep_mending())
        return self

    async def __aexit__(self, *_: object) -> None:
        tasks = [self._mending, *(subscriber.task for subscriber in self._subscribers.values())]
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
        node = await self._database.locate(channel)
        if channel not in self._wanted:
            return
        # One subscriber to a node: a single loop over a cluster's nodes would delay every message.
        if node not in self._subscribers:
            self._subscribers[node] = Subscriber(self._database, node, self._deliver, self._bury)
        if not await asyncio.shield(self._subscribers[node].add(channel)):
            raise exceptions.ConnectionError("The subscription was not confirmed")

    def _deliver(self, channel: bytes, data: bytes) -> None:
        if channel in self._wanted:
            _report_errors(self._on_message, channel, data)

    def _bury(self, subscriber: Subscriber) -> None:
        del self._subscribers[subscriber.node]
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

    async def _keep_mending(self) -> None:
        while True:
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(_CHECK_EVERY):
                    await self._broken.wait()
            self._broken.clear()
            try:
                await self._leave_deposed_primaries()
            except Exception as error:
                self._log(error)
            else:
                self._note_recovery()
            if self._lost:
                self._database.invalidate()
                if any(await asyncio.gather(*map(self._recover, list(self._lost)))):
                    _report_errors(self._on_gap)
                await asyncio.sleep(_RETRY)

    def _note_recovery(self) -> None:
        if self._logged and not self._lost and any(each.is_confirmed for each in self._subscribers.values()):
            log.info("news from other nodes is back")
            self._logged.clear()

    async def _leave_deposed_primaries(self) -> None:
        for subscriber in list(self._subscribers.values()):
            channel = next(iter(subscriber.channels), None)
            if channel is not None and await self._database.locate(channel) != subscriber.node:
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
    """One room's fault must not end every room's subscription."""
    try:
        callback(*args)
    except Exception as error:
        asyncio.get_running_loop().call_exception_handler(
            {"message": "A subscriber failed", "exception": error}
        )
