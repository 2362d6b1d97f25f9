"""The built browser client, held in memory."""

import gzip
import hashlib
import mimetypes
import re
from pathlib import Path
from typing import Final, NamedTuple

from samedeal.errors import SameDealError

STATIC: Final = Path(__file__).parent.parent / "static"

_PAGE: Final = re.compile(r"/(|me|leaderboards|daily|rules|record|(r|w|p|race|ghost)/[^/]+(/[^/]+)?)/?")
_TYPES: Final = {
    ".js": "text/javascript",
    ".css": "text/css",
    ".svg": "image/svg+xml",
    ".webmanifest": "application/manifest+json",
}
"""Windows' registry, which `mimetypes` reads, often has these wrong."""


class File(NamedTuple):
    body: bytes
    gzipped: bytes | None
    content_type: str
    cache_control: str
    filename: str | None = None
    """Set for a download."""


class Pages:
    def __init__(self, folder: Path = STATIC) -> None:
        if not (folder / "index.html").is_file():
            raise SameDealError("The browser client has not been built. Start the server with scripts/run.")
        self._index = (folder / "index.html").read_bytes()
        self.build = hashlib.sha256(self._index).hexdigest()[:12]
        """The page names its scripts by their content, so this changes whenever any of them does."""
        self._files = {
            f"/{path.relative_to(folder).as_posix()}": _file(path)
            for path in folder.rglob("*")
            if path.is_file() and path.name != "index.html"
        }

    def file(self, path: str) -> File | None:
        return self._files.get(path)

    def is_page(self, path: str) -> bool:
        return _PAGE.fullmatch(path) is not None

    def page(self, path: str) -> File:
        """A relative base lets the client find its root under any sub-path, with nothing to configure."""
        base = "../" * (path.count("/") - 1) or "./"
        body = self._index.replace(b"<head>", f'<head><base href="{base}">'.encode(), 1)
        return File(body, None, "text/html; charset=utf-8", "no-cache")


def _file(path: Path) -> File:
    body = path.read_bytes()
    content_type = _TYPES.get(path.suffix) or mimetypes.guess_type(path)[0] or "application/octet-stream"
    named_by_content = path.parent.name == "assets"
    gzipped = gzip.compress(body, mtime=0)
    cache_control = "public, max-age=31536000, immutable" if named_by_content else "no-cache"
    return File(body, gzipped if len(gzipped) < len(body) else None, content_type, cache_control)
