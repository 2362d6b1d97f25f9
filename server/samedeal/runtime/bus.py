"""Lets one part of a node announce an event without knowing which other parts react to it."""

from collections import defaultdict
from collections.abc import Awaitable, Callable
from typing import Any, TypeVar, overload

from mypy_extensions import mypyc_attr


@mypyc_attr(allow_interpreted_subclasses=True)
class Event:
    """The base of events whose handlers are plain functions. They run at once, and must not block."""


@mypyc_attr(allow_interpreted_subclasses=True)
class AsyncEvent:
    """The base of events whose handlers are coroutines. The publisher waits, and gets any error."""


_Event = TypeVar("_Event", bound=Event)
_AsyncEvent = TypeVar("_AsyncEvent", bound=AsyncEvent)


class Bus:
    """Delivers events within one process, by their class, in the order in which handlers subscribed."""

    def __init__(self) -> None:
        self._handlers: defaultdict[type, list[Callable[[Any], Any]]] = defaultdict(list)

    @overload
    def subscribe(self, type: type[_Event], handler: Callable[[_Event], None]) -> None: ...
    @overload
    def subscribe(
        self, type: type[_AsyncEvent], handler: Callable[[_AsyncEvent], Awaitable[None]]
    ) -> None: ...
    def subscribe(self, type: type, handler: Callable[[Any], Any]) -> None:
        self._handlers[type].append(handler)

    def emit(self, event: Event) -> None:
        for handler in self._handlers[type(event)]:
            handler(event)

    async def publish(self, event: AsyncEvent) -> None:
        for handler in self._handlers[type(event)]:
            await handler(event)
