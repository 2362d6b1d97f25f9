"""The HTTP application. It applies each route's rate limit and access rule before calling its handler."""

import asyncio
import contextlib
import functools
from collections import defaultdict
from collections.abc import Mapping
from http import HTTPStatus
from typing import Any, Final
from urllib.parse import quote

import msgspec
import structlog
from msgspec import inspect
from starlette import routing
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import RedirectResponse, Response
from starlette.types import ASGIApp

from samedeal.errors import Reason, Refused
from samedeal.protocol import errors
from samedeal.protocol.base import Route
from samedeal.protocol.passphrase import PassphraseNeeded
from samedeal.protocol.registry import ROUTES
from samedeal.storage.database import UNAVAILABLE
from samedeal.storage.pacing import off_the_loop
from samedeal.transport.context import Context
from samedeal.transport.gate import Gate
from samedeal.transport.pages import SITE, Preview
from samedeal.transport.peers import is_direct_and_private
from samedeal.transport.responses import Content, Streamed, as_document, refuse, respond, stream
from samedeal.transport.viewer import TOKEN_COOKIE, TOKEN_HEADER, Viewer

log = structlog.get_logger()

_QUICK_TO_COMPRESS: Final = 100_000
_ANSWER_S: Final = 30
"""The time allowed for a reply. It is long because a review may have to queue for the solver."""
_PREVIEW_S: Final = 0.5
_PUNCTUATION: Final = ".,;:!?)]>'\"\u2019\u201d\u2026\u3002"
"""Characters that get copied with a link from the end of a sentence."""
_COOKIE_S: Final = 400 * 86_400
"""The longest that browsers allow."""


def application(context: Context) -> ASGIApp:
    by_path: defaultdict[str, dict[str, type[Route[Any]]]] = defaultdict(dict)
    for kind in ROUTES:
        by_path[kind.path][kind.method] = kind
    web = _Web(context)
    routes = [
        routing.Route(path + slash, functools.partial(web.route, kinds), methods=kinds)
        for path, kinds in by_path.items()
        for slash in ("", "/")
    ]
    pages = {path.rstrip("/") + slash or "/": path for path in context.pages.paths for slash in ("", "/")}
    routes += (routing.Route(path, functools.partial(web.page, page)) for path, page in pages.items())
    routes.append(routing.Route("/{rest:path}", web.file))
    app = Starlette(routes=routes, exception_handlers={HTTPStatus.METHOD_NOT_ALLOWED: _wrong_method})
    return Gate(app, context)


class _Web:
    """Serves the three kinds of HTTP request: API routes, the client's pages and its static files."""

    def __init__(self, context: Context) -> None:
        self._context = context
        self._files = context.pages.files

    async def route(self, kinds: Mapping[str, type[Route[Any]]], request: Request) -> Response:
        kind = kinds["GET" if request.method == "HEAD" else request.method]
        try:
            async with asyncio.timeout(_ANSWER_S):
                return await self._answer(kind, request)
        except Refused as refused:
            # Hide the real error from a visitor without a pass, since it could reveal what exists.
            is_shut = kind.access == "link" and self._is_stranger(request)
            return refuse(Refused(PassphraseNeeded()) if is_shut else refused)
        except TimeoutError:
            return refuse(Refused(errors.TookTooLong()))
        except UNAVAILABLE:
            return refuse(Refused(errors.OutOfReach()))
        except Exception:
            log.exception("route failed", route=kind.path)
            return refuse(Refused(errors.ServerFault()))

    async def page(self, page: str | None, request: Request) -> Response:
        context, path = self._context, request.scope["raw_path"].decode()
        tags = (await self._preview(page, request) or SITE).tags(context.options.public_url, path)
        content = context.pages.page(path, tags, private=context.pass_check is not None)
        return respond(request.headers, content, HTTPStatus.OK if page else HTTPStatus.NOT_FOUND)

    async def file(self, request: Request) -> Response:
        path = request.scope["path"]
        if path in self._files:
            return respond(request.headers, self._files[path])
        if path.startswith("/api/"):
            return refuse(Refused(errors.NoSuchRoute()))
        if (bare := path.rstrip(_PUNCTUATION)) != path:
            return RedirectResponse("./" + quote(bare.rpartition("/")[2]))
        return await self.page(None, request)

    async def _preview(self, page: str | None, request: Request) -> Preview | None:
        """The page's link preview. A lookup that fails or is slow gives None, and the page is served."""
        preview = self._context.pages.previews.get(page or "")
        if not callable(preview):
            return preview
        with contextlib.suppress(Refused, TimeoutError, *UNAVAILABLE):
            self._context.rate_limiters.reads.spend(self._viewer(request, changes=False).address)
            async with asyncio.timeout(_PREVIEW_S):
                return await preview(request.path_params)
        return None

    async def _answer(self, kind: type[Route[Any]], request: Request) -> Response:
        viewer = self._viewer(request, changes=kind.method != "GET")
        if kind.limit is not None:
            getattr(self._context.rate_limiters, kind.limit).spend(viewer.address)
        if kind.access == "player":
            await viewer.named()
        elif kind.access == "owner" and not await self._context.is_from_owner(viewer):
            raise Refused(errors.NoSuchRoute())
        route = read_route(kind, request.path_params, request.query_params)
        if kind.access == "link" and self._is_stranger(request) and not route.key:  # type: ignore[attr-defined]
            raise Refused(PassphraseNeeded())
        answer = await self._context.handlers[kind](viewer, route)
        if isinstance(answer, Streamed):
            return stream(answer)
        content = Content(as_document(answer), kind.cache)
        if len(content.document.body) > _QUICK_TO_COMPRESS:
            response = await off_the_loop(respond, request.headers, content)
        else:
            response = respond(request.headers, content)
        is_secure = request.headers.get("Origin", "").startswith("https:")
        for name, value in viewer.cookies.items():
            # With no path, the cookie covers the route's own folder, wherever a proxy has mounted it.
            own_name = name + self._context.cookie_suffix
            response.set_cookie(own_name, value, _COOKIE_S, path=None, secure=is_secure, httponly=True)
        return response

    def _viewer(self, request: Request, *, changes: bool) -> Viewer:
        peers, headers = self._context.options.peers, request.headers
        peer = request.client.host if request.client else ""
        if changes and not peers.allows_origin(peer, headers):
            raise Refused(errors.ForeignPage())
        scheme, _, bearer = headers.get("Authorization", "").partition(" ")
        # A cookie from before the server was private, or from release 1.1, has no suffix.
        cookies = request.cookies
        cookie_token = cookies.get(TOKEN_COOKIE + self._context.cookie_suffix) or cookies.get(TOKEN_COOKIE)
        # Against cross-site forgery, a change uses the cookie only with an Origin, which was checked above.
        cookie = cookie_token if "Origin" in headers or not changes else None
        token = headers.get(TOKEN_HEADER) or (bearer.strip() if scheme.lower() == "bearer" else cookie)
        return Viewer(
            peers.address(peer, headers),
            headers,
            self._context.identify,
            token=None if self._is_stranger(request) else token,
            cookie_token=cookie_token,
            granted=request.scope.get("pass"),
            is_local=is_direct_and_private(peer, headers),
        )

    def _is_stranger(self, request: Request) -> bool:
        return self._context.pass_check is not None and "pass" not in request.scope


async def _wrong_method(request: Request, error: Exception) -> Response:
    assert isinstance(error, HTTPException)
    response = refuse(Refused(errors.WrongMethod()))
    response.headers.update(error.headers or {})
    return response


_fields = functools.cache(msgspec.structs.fields)


def read_route(kind: type[Route[Any]], path: Mapping[str, str], query: Mapping[str, str]) -> Route[Any]:
    """Query values are trimmed and case-folded, and an empty one counts as absent, as in an HTML form."""
    values = {}
    for field in _fields(kind):
        given = path.get(field.name) or query.get(field.name, "").strip().casefold() or None
        if given is None and not field.required:
            continue
        try:
            values[field.name] = msgspec.convert(given, field.type, strict=False)
        except msgspec.ValidationError:
            reason = errors.NoSuchRoute() if field.name in path else _parameter_error(field.name, field.type)
            raise Refused(reason) from None
    return kind(**values)


def _parameter_error(name: str, annotation: Any) -> Reason:
    expected = inspect.type_info(annotation)
    match expected.types[0] if isinstance(expected, inspect.UnionType) else expected:
        case inspect.LiteralType(values):
            return errors.BadChoice(name, ", ".join(map(str, values)))
        case inspect.IntType(ge=int(least), le=int(most)):
            return errors.BadNumber(name, least, most)
    return errors.BadParameter(name)
