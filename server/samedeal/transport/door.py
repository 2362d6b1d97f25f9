"""What the transport needs of a door, if the server has one."""

from collections.abc import Callable
from typing import Any, Final, NamedTuple, Protocol
from urllib.parse import unquote

from starlette.datastructures import Headers
from websockets.exceptions import InvalidHeader
from websockets.headers import parse_authorization_basic

from samedeal.protocol.base import Request

WATCH_COOKIE: Final = "samedeal-watch"


class Pass(NamedTuple):
    """What has let a request in."""

    device: str | None
    """None for a stranger with a watch-only link, who gets the client's files and a screened socket."""
    screen: Callable[[Request[Any]], Request[Any]] | None = None
    """Gives what is to be done of a request, or refuses it."""
    key: str | None = None
    """The invitation's key, if the request itself carried one. `device` is then the one that made it."""
    tournament: str | None = None
    """The one that a stranger with its TV link may read."""


class Door(Protocol):
    async def admit(self, address: str, headers: Headers) -> Pass | None:
        """None for a stranger. Refuses a wrong passphrase."""

    async def is_welcome(self, device: str) -> bool: ...

    async def watcher(self, key: str) -> Pass | None:
        """What a room's watch-only key or a tournament's TV key allows."""

    def key_from(self, shown: Pass) -> str | None:
        """The key for invitations made with that pass."""


def password_in(headers: Headers) -> str | None:
    """Programs use Basic authorization. Pages cannot, since a sign-in proxy may need that header."""
    if "Samedeal-Passphrase" in headers:
        return unquote(headers["Samedeal-Passphrase"])
    try:
        return parse_authorization_basic(headers.get("Authorization", ""))[1]
    except (InvalidHeader, UnicodeError):
        return None
