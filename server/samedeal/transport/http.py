"""HTTP, on the same port as the sockets. Every route only reads."""

import asyncio
import contextlib
import gzip
import json
from collections.abc import Mapping, Sequence
from http import HTTPStatus
from typing import Any, Final
from urllib.parse import parse_qsl, quote, unquote

import prometheus_client
from websockets.asyncio.server import ServerConnection
from websockets.datastructures import Headers
from websockets.http11 import Request, Response

from samedeal.errors import Refused
from samedeal.race import membership, views
from samedeal.storage.database import PATIENCE, UNAVAILABLE
from samedeal.transport import metrics, wire
from samedeal.transport.api import Api
from samedeal.transport.context import Hall
from samedeal.transport.pages import File, Pages
from samedeal.transport.peers import Peers

_STATUS: Final = {
    "not_found": HTTPStatus.NOT_FOUND,
    "no_room": HTTPStatus.NOT_FOUND,
    "forbidden": HTTPStatus.FORBIDDEN,
    "limit": HTTPStatus.TOO_MANY_REQUESTS,
    "unavailable": HTTPStatus.SERVICE_UNAVAILABLE,
    "get_only": HTTPStatus.METHOD_NOT_ALLOWED,
}
_SAFETY: Final = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; connect-src 'self'; "
        "manifest-src 'self'; base-uri 'self'; form-action 'self'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
}
_AWAY: Final[tuple[type[Exception], ...]] = (TimeoutError, *UNAVAILABLE)
_WORTH_COMPRESSING: Final = 2048


class Web:
    def __init__(self, hall: Hall, pages: Pages, peers: Peers, addresses: Sequence[str]) -> None:
        self._hall = hall
        self._node = node = hall.node
        self._pages = pages
        self._peers = peers
        self._addresses = addresses
        self._api = Api(node.database, node.ledger, node.workers)

    async def respond(self, connection: ServerConnection, request: Request) -> Response | None:
        """None lets the request go on to become a game socket."""
        path, _, query = request.path.partition("?")
        peer = (connection.remote_address or ("",))[0]
        address = self._peers.address(peer, request.headers)
        try:
            if request.method not in ("GET", "HEAD"):
                raise Refused("get_only", "Every route is a GET. Changes go over the socket.")
            if path == "/ws":
                self._check_socket(peer, address, request.headers)
                return None
            status, file = await self._route(path, dict(parse_qsl(query)), address)
        except Refused as refusal:
            status, file = _failure(refusal)
        except _AWAY:
            status, file = _failure(wire.out_of_reach())
        return _response(request, status, file)

    def _check_socket(self, peer: str, address: str, headers: Headers) -> None:
        if not self._peers.allows_origin(peer, headers):
            raise Refused("forbidden", "That page is not this server's. Behind a proxy, see --origin.")
        if self._hall.connections[address] >= self._hall.limits.connections_per_address:
            raise Refused("limit", "Too many connections from your network.")

    async def _route(self, path: str, query: Mapping[str, str], address: str) -> tuple[HTTPStatus, File]:
        if path.startswith("/api/"):
            return HTTPStatus.OK, await self._read(unquote(path), query, address)
        if path == "/healthz":
            return HTTPStatus.OK, _json({"status": "ok"})
        if path == "/readyz":
            if self._hall.draining or not self._node.heartbeat.ready:
                raise Refused("unavailable", "This node cannot store moves just now.")
            return HTTPStatus.OK, _json({"status": "ok"})
        if path == "/metrics":
            return HTTPStatus.OK, await self._metrics()
        if file := self._pages.file(path):
            return HTTPStatus.OK, file
        return HTTPStatus.OK if self._pages.is_page(path) else HTTPStatus.NOT_FOUND, self._pages.page(path)

    async def _read(self, path: str, query: Mapping[str, str], address: str) -> File:
        if path == "/api/server":
            return _json({"addresses": self._addresses})
        if path == "/api/rooms":
            return _json({"rooms": await self._node.directory.open_rooms()})
        if path.startswith("/api/rooms/"):
            async with (
                asyncio.timeout(PATIENCE),
                self._hall.find(path.removeprefix("/api/rooms/"), address) as live,
            ):
                membership.check_may_watch(live.room)
                return _json(views.summary(live.room, live.now()))
        if path.startswith("/api/races/"):
            self._hall.allowances.replays.spend(address)
        async with self._hall.solver_turn(address) if "/review" in path else contextlib.nullcontext():
            reply = await self._api.get(path, query, lambda: self._hall.allowances.solver.spend(address))
        if reply is None:
            raise Refused("not_found", "There is no such route.")
        return _fresh(reply.body, reply.content_type)._replace(filename=reply.filename)

    async def _metrics(self) -> File:
        metrics.ROOMS.set(len(self._node.rooms.held))
        metrics.CONNECTIONS.set(self._hall.connections.total())
        if self._node.heartbeat.ready:
            with contextlib.suppress(*UNAVAILABLE):
                for (game, difficulty), count in (await self._node.dealer.stocked()).items():
                    metrics.DEAL_STOCK.labels(game.id, difficulty).set(count)
        return _fresh(prometheus_client.generate_latest(), prometheus_client.CONTENT_TYPE_LATEST)


def _failure(refusal: Refused) -> tuple[HTTPStatus, File]:
    return _STATUS.get(refusal.code, HTTPStatus.BAD_REQUEST), _json(
        {"error": refusal.code, "text": refusal.text}
    )


def _json(value: Any) -> File:
    return _fresh(json.dumps(value).encode(), "application/json")


def _fresh(body: bytes, content_type: str) -> File:
    gzipped = gzip.compress(body, compresslevel=1) if len(body) > _WORTH_COMPRESSING else None
    return File(body, gzipped, content_type, "no-store")


def _response(request: Request, status: HTTPStatus, file: File) -> Response:
    headers = Headers({**_SAFETY, "Content-Type": file.content_type, "Cache-Control": file.cache_control})
    body = file.body
    if file.gzipped is not None:
        headers["Vary"] = "Accept-Encoding"
        if "gzip" in ",".join(request.headers.get_all("Accept-Encoding")):
            body, headers["Content-Encoding"] = file.gzipped, "gzip"
    if file.filename is not None:
        headers["Content-Disposition"] = f'attachment; filename="{quote(file.filename)}"'
    headers["Content-Length"] = str(len(body))
    headers["Connection"] = "close"
    return Response(status.value, status.phrase, headers, b"" if request.method == "HEAD" else body)
