"""Middleware that guards every route while the server has a passphrase. It denies by default."""

from http import HTTPStatus
from typing import Final

from starlette.datastructures import MutableHeaders
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import compile_path
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from samedeal.errors import Refused
from samedeal.protocol.base import Access
from samedeal.protocol.errors import OutOfReach
from samedeal.protocol.passphrase import PassphraseNeeded
from samedeal.protocol.registry import ROUTES
from samedeal.storage.database import UNAVAILABLE
from samedeal.transport.context import Context
from samedeal.transport.pages import PUBLIC_FILES
from samedeal.transport.passes import WATCH_COOKIE, PassCheck
from samedeal.transport.responses import refuse, respond

_WATCH_PAGE: Final = "/w/{key}"
_TV: Final = "/t/{}/tv"
_BRACKET: Final = "/api/tournaments/{}"


class Gate:
    """Refuses a request without a pass unless its target is public. Puts the pass in the ASGI scope."""

    def __init__(self, app: ASGIApp, context: Context) -> None:
        self._app = app
        self._context = context
        self._routes = [(compile_path(route.path)[0], route) for route in ROUTES]
        watch_pages = (path for path in context.pages.paths if path.startswith(_WATCH_PAGE))
        self._watch_pages = [compile_path(path)[0] for path in watch_pages]

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if (check := self._context.pass_check) is None:
            await self._app(scope, receive, send)
            return
        request, answer, watch_key = Request(scope), self._app, None
        try:
            watch_key = await self._admit(check, request)
        except Refused as refused:
            answer = self._refusal(request, refused)
        except UNAVAILABLE:
            answer = refuse(Refused(OutOfReach()))

        async def send_privately(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers["X-Robots-Tag"] = "noindex, nofollow"
                headers["Cache-Control"] = headers.get("Cache-Control", "").replace("public", "private")
                if watch_key:
                    # The cookie must also cover the page's files, and a proxy may mount us under any path.
                    name = WATCH_COOKIE + self._context.cookie_suffix
                    headers.append("Set-Cookie", f"{name}={watch_key}; Path=/; HttpOnly; SameSite=Lax")
            await send(message)

        await answer(scope, receive, send_privately)

    async def _admit(self, check: PassCheck, request: Request) -> str | None:
        """Raises `Refused` unless the request may pass.

        Returns a watch key if one is to be set as a cookie.
        """
        path, headers = request.scope["path"].removesuffix("/"), request.headers
        access = self._access(path, request.method)
        is_file = request.scope["path"] in self._context.pages.files
        if access == "public" or (is_file and path.startswith(PUBLIC_FILES)):
            return None
        peer = request.client.host if request.client else ""
        granted, refusal = None, Refused(PassphraseNeeded())
        try:
            granted = await check.admit(self._context.options.peers.address(peer, headers), headers)
        except Refused as refused:  # The password may be a sign-in proxy's, so a link still works.
            refusal = refused
        if granted is not None and (granted.device is not None or is_file):
            request.scope["pass"] = granted
            return None
        if access == "link" or (
            granted and granted.tournament and path == _BRACKET.format(granted.tournament)
        ):
            return None
        key = request.query_params.get("key", "")
        if key and (tv := await check.watcher(key)) and tv.tournament and path == _TV.format(tv.tournament):
            return key
        for page in self._watch_pages:
            if (found := page.match(path)) and await check.watcher(found["key"]):
                # Keep an existing cookie: it works for any room, and may also name a tournament.
                return None if granted else found["key"]
        raise refusal

    def _access(self, path: str, method: str) -> Access | None:
        """The access rule of the first matching route, which is the one that the router will choose."""
        method = "GET" if method == "HEAD" else method
        fitting = (route for pattern, route in self._routes if route.method == method and pattern.match(path))
        return next((route.access for route in fitting), None)

    def _refusal(self, request: Request, refused: Refused) -> Response:
        if "text/html" not in request.headers.get("Accept", ""):
            return refuse(refused)
        page = self._context.pages.passphrase_form(request.scope["raw_path"].decode())
        response = respond(request.headers, page, HTTPStatus.UNAUTHORIZED)
        response.headers["WWW-Authenticate"] = "Bearer"
        return response
