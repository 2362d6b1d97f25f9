"""Stands before the whole route table of a server that has a door. What is not named here is shut."""

from http import HTTPStatus
from typing import Final

from starlette.datastructures import MutableHeaders
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import compile_path
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from samedeal.errors import Refused
from samedeal.protocol.base import Access
from samedeal.protocol.door import DoorShut
from samedeal.protocol.errors import OutOfReach
from samedeal.protocol.registry import ROUTES
from samedeal.storage.database import UNAVAILABLE
from samedeal.transport.context import Context
from samedeal.transport.door import WATCH_COOKIE, Door
from samedeal.transport.pages import DOOR_FILES
from samedeal.transport.responses import refuse, respond

_WATCH_PAGE: Final = "/w/{key}"


class Gate:
    """Leaves a `pass` in the request's scope, unless the route or the page is open to a stranger."""

    def __init__(self, app: ASGIApp, context: Context, door: Door) -> None:
        self._app = app
        self._context = context
        self._door = door
        self._files = context.pages.files.keys()
        self._routes = [(compile_path(route.path)[0], route) for route in ROUTES]
        watch_pages = (path for path in context.pages.paths if path.startswith(_WATCH_PAGE))
        self._watch_pages = [compile_path(path)[0] for path in watch_pages]

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        request, answer, watch_key = Request(scope), self._app, None
        try:
            watch_key = await self._check(request)
        except Refused as refused:
            answer = self._turn_away(request, refused)
        except UNAVAILABLE:
            answer = refuse(Refused(OutOfReach()))

        async def send_privately(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers["X-Robots-Tag"] = "noindex, nofollow"
                headers["Cache-Control"] = headers.get("Cache-Control", "").replace("public", "private")
                if watch_key:
                    # The page's files lie above it, and a proxy may have put it under any path.
                    headers.append(
                        "Set-Cookie", f"{WATCH_COOKIE}={watch_key}; Path=/; HttpOnly; SameSite=Lax"
                    )
            await send(message)

        await answer(scope, receive, send_privately)

    async def _check(self, request: Request) -> str | None:
        """Refuses a stranger. Gives the key of one who comes by a watch-only link."""
        path = request.scope["path"]
        access = self._access(path.removesuffix("/"), request.method)
        if access == "public" or (path.startswith(DOOR_FILES) and path in self._files):
            return None
        peer = request.client.host if request.client else ""
        shown = await self._door.admit(
            self._context.options.peers.address(peer, request.headers), request.headers
        )
        if shown is not None and (shown.device is not None or path in self._files):
            request.scope["pass"] = shown
            return None
        if access == "link":
            return None
        for page in self._watch_pages:
            if (found := page.match(path.removesuffix("/"))) and await self._door.is_watch_key(found["key"]):
                return found["key"]
        raise Refused(DoorShut())

    def _access(self, path: str, method: str) -> Access | None:
        """Of the route that the router will choose: the first that fits."""
        method = "GET" if method == "HEAD" else method
        fitting = (route for pattern, route in self._routes if route.method == method and pattern.match(path))
        return next((route.access for route in fitting), None)

    def _turn_away(self, request: Request, refused: Refused) -> Response:
        if "text/html" not in request.headers.get("Accept", ""):
            return refuse(refused)
        page = self._context.pages.door(request.scope["raw_path"].decode())
        response = respond(request.headers, page, HTTPStatus.UNAUTHORIZED)
        response.headers["WWW-Authenticate"] = "Bearer"
        return response
