"""Serves the built browser client from memory, with the previews that chat apps show for a link."""

import hashlib
import html
import mimetypes
from collections.abc import Awaitable, Callable, Mapping
from functools import cached_property
from pathlib import Path
from typing import Final, NamedTuple, TypeAlias

from samedeal.errors import SameDealError
from samedeal.protocol.base import Document
from samedeal.transport.responses import Content

STATIC: Final = Path(__file__).parent.parent / "static"
PUBLIC_FILES: Final = ("/door/", "/icon")
"""The path prefixes that need no passphrase: the passphrase form's files and the icons."""

# A separate table, because the module's default reads the Windows registry, which often has wrong types.
_TYPES: Final = mimetypes.MimeTypes()
_TYPES.add_type("text/javascript", ".js")
_TYPES.add_type("font/woff2", ".woff2")


class Preview(NamedTuple):
    """What a link shows in a chat app. Anyone with the link can fetch it, so it holds nothing private."""

    title: str
    description: str

    def tags(self, public_url: str | None, path: str) -> bytes:
        """Open Graph. The page and the image need whole addresses, which only `--public-url` gives."""
        fields = {"site_name": "Same Deal", **self._asdict()}
        if public_url:
            fields["url"] = public_url + path
            fields["image"] = f"{public_url}/icon-512.png"
        tags = (f'<meta property="og:{name}" content="{html.escape(text)}">' for name, text in fields.items())
        return "".join(tags).encode()


Describe: TypeAlias = Callable[[Mapping[str, str]], Awaitable[Preview | None]]
"""Makes a preview from the parameters in a page's path. None selects the site's general preview."""

SITE: Final = Preview("Same Deal", "Race your friends at solitaire. Everyone gets the same cards.")


class Pages:
    """Serves the client's HTML and static files. Features register their pages' paths and previews here."""

    def __init__(self) -> None:
        self.paths = ["/", "/rules"]
        """Where the client has a page, such as `/r/{code}`. Each feature adds its own."""
        self.previews: dict[str, Preview | Describe] = {}
        """By path; other pages get `SITE`. A fixed preview cannot reveal whether a guessed link exists."""

    @cached_property
    def build(self) -> str:
        """An id for the client's build. The index names its scripts by hash, so it changes with them."""
        return hashlib.sha256(self._index).hexdigest()[:12]

    @cached_property
    def files(self) -> dict[str, Content]:
        """By path."""
        assert self._index
        paths = (path for path in STATIC.rglob("*") if path.is_file() and path.suffix != ".html")
        return {f"/{path.relative_to(STATIC).as_posix()}": _content(path) for path in paths}

    def page(self, path: str, preview: bytes, *, private: bool) -> Content:
        return self._with_base(self._index.replace(b"</title>", b"</title>" + preview, 1), path, private)

    def passphrase_form(self, path: str) -> Content:
        """What a visitor without a pass gets in place of any page."""
        return self._with_base(self._passphrase_form, path, private=True)

    def _with_base(self, html: bytes, path: str, private: bool) -> Content:
        """A relative base lets the client find its root under any sub-path, with nothing to configure."""
        base = "../" * (path.count("/") - 1) or "./"
        head = f'<head><base href="{base}">' + '<meta name="robots" content="noindex">' * private
        return Content(
            Document(html.replace(b"<head>", head.encode(), 1), "text/html; charset=utf-8"), "no-cache"
        )

    @cached_property
    def _passphrase_form(self) -> bytes:
        return (STATIC / "passphrase.html").read_bytes()

    @cached_property
    def _index(self) -> bytes:
        if not (STATIC / "index.html").is_file():
            raise SameDealError("The browser client has not been built. Start the server with scripts/run.")
        return (STATIC / "index.html").read_bytes()


def _content(path: Path) -> Content:
    content_type = _TYPES.guess_type(path.name)[0] or "application/octet-stream"
    is_named_by_content = path.parent.name in ("assets", "door")
    # Browsers ask for the icon again at each change of page.
    otherwise = "public, max-age=3600" if content_type.startswith("image/") else "no-cache"
    cache_control = "public, max-age=31536000, immutable" if is_named_by_content else otherwise
    return Content(Document(path.read_bytes(), content_type), cache_control, effort=9)
