"""The state that a node's connections share, and the registry of the features' handlers."""

import asyncio
import inspect
from collections import Counter
from collections.abc import Awaitable, Callable
from typing import Any, get_type_hints
from weakref import WeakValueDictionary

from msgspec import Struct

from samedeal.protocol.base import Request, Route, reply_of
from samedeal.runtime.bus import AsyncEvent
from samedeal.runtime.jobs import Jobs
from samedeal.runtime.node import Node
from samedeal.runtime.results import ResultStore
from samedeal.storage.database import Database
from samedeal.transport.limits import Limits, RateLimiters
from samedeal.transport.options import Options
from samedeal.transport.pages import Pages
from samedeal.transport.passes import Pass, PassCheck
from samedeal.transport.session import Session
from samedeal.transport.sockets import Outbox
from samedeal.transport.viewer import Identify, Viewer


class ServerStarting(AsyncEvent):
    """The node is about to accept connections. A command-line tool never publishes this."""


class MetricsRequested(AsyncEvent):
    """The metrics are about to be read, so a gauge that needs Redis can be updated."""


class Context:
    """Gives features the node, its options and its sessions, and takes their handlers through `serve`."""

    identify: Identify
    """The accounts feature sets this, and the admin feature sets `is_owner`."""
    is_owner: Callable[[str], Awaitable[bool]]

    def __init__(self, node: Node, options: Options) -> None:
        self.node = node
        self.database = node.database
        self.options = options
        self.limits = options.limits
        self.rate_limiters = RateLimiters(options.limits)
        self.pages = Pages()
        self.pass_check: PassCheck | None = None
        """None while the server has no passphrase. That can change as it runs."""
        self.cookie_suffix = ""
        """Appended to our cookies' names, because a browser shares cookies between the ports of a host."""
        self.sessions: dict[Session, Pass | None] = {}
        """Open sessions, each with its pass if the server has a passphrase."""
        self.connections: Counter[str] = Counter()
        """Open sockets, by address."""
        self.outbox = Outbox()
        self.draining = False
        self.handlers: dict[type, Callable[[Any, Any], Any]] = {}
        """By request or route."""
        self._solver_locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    def serve(self, handlers: object) -> None:
        """Registers each method of `handlers` that has a `request` or `route` parameter for that type.

        Its class must not be in a compiled module, because compiled methods have no annotations.
        """
        for _, method in inspect.getmembers(handlers, inspect.ismethod):
            hints = get_type_hints(method)
            asked = hints.get("request") or hints.get("route")
            if isinstance(asked, type) and issubclass(asked, Request | Route):
                assert hints["return"] is reply_of(asked), f"{method.__qualname__} has the wrong reply"
                assert self.handlers.setdefault(asked, method) == method, f"{asked.__name__} is served twice"

    async def is_from_owner(self, viewer: Viewer) -> bool:
        player = await viewer.player()
        return player is not None and await self.is_owner(player)

    def solver_lock(self, address: str) -> asyncio.Lock:
        """One job at a time for each address, so that nobody can fill every worker."""
        return self._solver_locks.setdefault(address, asyncio.Lock())


class Service(Struct, eq=False, dict=True):
    """The base of the features' services and handlers, which gives them the parts of the node that most use.

    A subclass lists what else it is built from as fields, and sets up its own state in `__post_init__`.
    """

    _context: Context

    @property
    def _node(self) -> Node:
        return self._context.node

    @property
    def _database(self) -> Database:
        return self._context.database

    @property
    def _jobs(self) -> Jobs:
        return self._context.node.jobs

    @property
    def _results(self) -> ResultStore:
        return self._context.node.results

    @property
    def _limits(self) -> Limits:
        return self._context.options.limits
