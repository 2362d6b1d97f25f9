"""The routes and requests that describe the node itself."""

import contextlib

import msgspec
import prometheus_client

from samedeal.errors import Refused
from samedeal.protocol import server
from samedeal.protocol.base import Document
from samedeal.protocol.errors import NoSuchRoute, NotReady
from samedeal.storage.database import UNAVAILABLE
from samedeal.transport import metrics
from samedeal.transport.context import MetricsRequested, Service
from samedeal.transport.openapi import openapi
from samedeal.transport.session import Session
from samedeal.transport.viewer import Viewer


class Status(Service):
    """Answers pings, health checks, metrics and questions about the server's address and API."""

    async def ping(self, session: Session, request: server.Ping) -> server.Pong:
        return server.Pong(self._node.clock.now())

    async def info(self, viewer: Viewer, route: server.ReadServer) -> server.ServerInfo:
        options = self._context.options
        # A visitor from another machine has an address that works, and in a container ours might not.
        is_same_machine = viewer.address in ("127.0.0.1", "::1")
        url = options.public_url or (options.lan_url if is_same_machine else None)
        check = self._context.pass_check
        key = check.key_from(viewer.granted) if check and viewer.granted else None
        return server.ServerInfo(url, key)

    async def describe(self, viewer: Viewer, route: server.ReadOpenApi) -> Document:
        return Document(msgspec.json.encode(openapi()), "application/json")

    async def alive(self, viewer: Viewer, route: server.CheckAlive) -> server.Health:
        return server.Health()

    async def ready(self, viewer: Viewer, route: server.CheckReady) -> server.Health:
        if self._context.draining or not self._node.heartbeat.ready:
            raise Refused(NotReady())
        return server.Health()

    async def measure(self, viewer: Viewer, route: server.ReadMetrics) -> Document:
        if not (viewer.is_local or await self._context.is_from_owner(viewer)):
            raise Refused(NoSuchRoute())
        metrics.ROOMS.set(len(self._node.rooms.loaded))
        metrics.CONNECTIONS.set(self._context.connections.total())
        if self._node.heartbeat.ready:
            with contextlib.suppress(*UNAVAILABLE):
                await self._node.bus.publish(MetricsRequested())
        return Document(prometheus_client.generate_latest(), prometheus_client.CONTENT_TYPE_LATEST)
