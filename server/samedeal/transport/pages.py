"""The built browser client, held in memory."""

import hashlib
import mimetypes
from functools import cached_property
from pathlib import Path
from typing import Final

from samedeal.errors import SameDealError
from samedeal.protocol.base import Document
from samedeal.transport.responses import Content

STATIC: Final = Path(__file__).parent.parent / "static"

# Its own table, because the module's reads Windows' registry, which often has these wrong.
_TYPES: Final = mimetypes.MimeTypes()
_TYPES.add_type("text/javascript", ".js")


class Pages:
    def __init__(self) -> None:
        self.paths = ["/", "/rules"]
        """Where the client has a page, such as `/r/{code}`. Each feature adds its own."""

    @cached_property
    def build(self) -> str:
        """The page names its scripts by their content, so this changes whenever any of them does."""
        return hashlib.sha256(self._index).hexdigest()[:12]

    def files(self) -> dict[str, Content]:
        """By path."""
        assert self._index
        paths = (path for path in STATIC.rglob("*") if path.is_file() and path.name != "index.html")
        return {f"/{path.relative_to(STATIC).as_posix()}": _content(path) for path in paths}

    def page(self, path: str) -> Content:
        """A relative base lets the client find its root under any sub-path, with nothing to configure."""
        base = "../" * (path.count("/") - 1) or "./"
        body = self._index.replace(b"<head>", f'<head><base href="{base}">'.encode(), 1)
        return Content(Document(body, "text/html; charset=utf-8"), "no-cache")

    @cached_property
    def _index(self) -> bytes:
        if not (STATIC / "index.html").is_file():
            raise SameDealError("The browser client has not been built. Start the server with scripts/run.")
        return (STATIC / "index.html").read_bytes()


def _content(path: Path) -> Content:
    content_type = _TYPES.guess_type(path.name)[0] or "application/octet-stream"
    cache_control = "public, max-age=31536000, immutable" if path.parent.name == "assets" else "no-cache"
    return Content(Document(path.read_bytes(), content_type), cache_control, effort=9)
