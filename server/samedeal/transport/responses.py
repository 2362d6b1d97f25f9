"""Builds HTTP responses: status codes, security headers, ETags and compression."""

import gzip
import hashlib
import re
from collections.abc import AsyncIterator
from functools import cached_property, lru_cache
from http import HTTPStatus
from typing import Final
from urllib.parse import quote

import msgspec
from starlette.datastructures import Headers
from starlette.responses import Response, StreamingResponse
from starlette.types import Receive, Scope, Send

from samedeal.errors import Refused
from samedeal.protocol.base import Document
from samedeal.protocol.errors import HttpError

_STATUS: Final = {
    "name_first": HTTPStatus.UNAUTHORIZED,
    "passphrase": HTTPStatus.UNAUTHORIZED,
    "forbidden": HTTPStatus.FORBIDDEN,
    "not_found": HTTPStatus.NOT_FOUND,
    "no_room": HTTPStatus.NOT_FOUND,
    "get_only": HTTPStatus.METHOD_NOT_ALLOWED,
    "limit": HTTPStatus.TOO_MANY_REQUESTS,
    "internal": HTTPStatus.INTERNAL_SERVER_ERROR,
    "unavailable": HTTPStatus.SERVICE_UNAVAILABLE,
}
_NO_SNIFFING: Final = {"X-Content-Type-Options": "nosniff"}
_SAFETY: Final = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; connect-src 'self'; "
        "font-src 'self'; manifest-src 'self'; base-uri 'self'; form-action 'self'; frame-ancestors 'none'"
    ),
    **_NO_SNIFFING,
    "Referrer-Policy": "no-referrer",
}
_DATA_SAFETY: Final = {
    "Content-Security-Policy": "default-src 'none'; frame-ancestors 'none'",
    **_NO_SNIFFING,
}
"""For JSON, which loads nothing and links to nothing."""
_WORTH_COMPRESSING: Final = 1024
_CODING: Final = re.compile(r"([\w*-]+)\s*(?:;\s*q=([\d.]+))?")


class Streamed(Document, kw_only=True):
    """A download that is too large to keep in memory. `body` is its first chunk."""

    rest: AsyncIterator[bytes]


class _Download(StreamingResponse):
    """Starlette would watch for a disconnection, and stall the node while it imports anyio to do so."""

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        await self.stream_response(send)


class Content:
    """A document with its ETag and gzipped form, each computed at most once."""

    def __init__(self, document: Document, cache_control: str, effort: int = 1) -> None:
        self.document = document
        self.cache_control = cache_control
        self._effort = effort

    @cached_property
    def etag(self) -> str:
        """Weak, as it stands for the compressed form too."""
        return f'W/"{hashlib.sha256(self.document.body).hexdigest()[:20]}"'

    @cached_property
    def gzipped(self) -> bytes:
        return _gzipped(self.document.body, self._effort)


def as_document(answer: msgspec.Struct) -> Document:
    return (
        answer if isinstance(answer, Document) else Document(msgspec.json.encode(answer), "application/json")
    )


def refusal_of(refused: Refused) -> tuple[HTTPStatus, bytes]:
    body = msgspec.json.encode(HttpError.of(refused, error=refused.code))
    return _STATUS.get(refused.code, HTTPStatus.BAD_REQUEST), body


def refuse(refused: Refused) -> Response:
    status, body = refusal_of(refused)
    challenge = {"WWW-Authenticate": "Bearer"} if status == HTTPStatus.UNAUTHORIZED else {}
    return Response(body, status, {**_SAFETY, **challenge, "Cache-Control": "no-store"}, "application/json")


def respond(asked: Headers, content: Content, status: HTTPStatus = HTTPStatus.OK) -> Response:
    body = content.document.body
    # Scripts and styles run under their page's policy, so sending them one would only add bytes.
    is_part_of_page = "immutable" in content.cache_control and content.document.content_type.startswith(
        "text/"
    )
    safety = _DATA_SAFETY if content.document.content_type == "application/json" else _SAFETY
    headers = {
        **(_NO_SNIFFING if is_part_of_page else safety),
        "Cache-Control": content.cache_control,
        "ETag": content.etag,
        "Vary": "Accept-Encoding",
    }
    if status == HTTPStatus.OK and content.etag.removeprefix("W/") in asked.get("If-None-Match", ""):
        return Response(None, HTTPStatus.NOT_MODIFIED, headers)
    if len(body) > _WORTH_COMPRESSING and _takes_gzip(asked):
        body, headers["Content-Encoding"] = content.gzipped, "gzip"
    headers |= _disposition(content.document)
    return Response(body, status, {**headers, "Content-Type": content.document.content_type})


def stream(document: Streamed) -> Response:
    async def chunks() -> AsyncIterator[bytes]:
        yield document.body
        async for chunk in document.rest:
            yield chunk

    headers = {**_SAFETY, **_disposition(document), "Cache-Control": "no-store"}
    return _Download(chunks(), headers=headers, media_type=document.content_type)


def _disposition(document: Document) -> dict[str, str]:
    name = document.filename
    return {} if name is None else {"Content-Disposition": f'attachment; filename="{quote(name)}"'}


@lru_cache(maxsize=4)
def _gzipped(body: bytes, effort: int) -> bytes:
    """Cached, because a whole room often requests the same document at once."""
    return gzip.compress(body, effort, mtime=0)


def _takes_gzip(asked: Headers) -> bool:
    """Starlette's middleware would take `gzip;q=0` for a yes."""
    weights = dict(_CODING.findall(",".join(asked.getlist("Accept-Encoding")).lower()))
    return bool((weights.get("gzip", weights.get("*", "0")) or "1").strip("0."))
