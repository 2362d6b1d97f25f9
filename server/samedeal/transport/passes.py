"""The interface through which the transport checks the server's passphrase, if it has one."""

from collections.abc import Callable
from typing import Any, Final, NamedTuple, Protocol
from urllib.parse import unquote

from starlette.datastructures import Headers
from websockets.exceptions import InvalidHeader
from websockets.headers import parse_authorization_basic

from samedeal.protocol.base import Request

WATCH_COOKIE: Final = "samedeal-watch"


class Pass(NamedTuple):
    """The access that a request has been granted on a server with a passphrase."""

    device: str | None
    """None for a visitor with only a watch link, who gets the client's files and a restricted socket."""
    screen: Callable[[Request[Any]], Request[Any]] | None = None
    """Restricts a socket: returns the request to handle in place of the given one, or raises `Refused`."""
    key: str | None = None
    """The invitation's key, if the request itself carried one. `device` is then the one that made it."""
    tournament: str | None = None
    """The tournament that a visitor with its TV link may read."""


class PassCheck(Protocol):
    """Decides who may use a server that has a passphrase. The accounts feature implements it."""

    async def admit(self, address: str, headers: Headers) -> Pass | None:
        """Returns None if the request has no valid credentials. Raises `Refused` for a wrong passphrase."""

    async def is_welcome(self, device: str) -> bool: ...

    async def watcher(self, key: str) -> Pass | None:
        """What a room's watch-only key or a tournament's TV key allows."""

    def key_from(self, granted: Pass) -> str | None:
        """The key for invitations made with that pass."""


def password_in(headers: Headers) -> str | None:
    """Programs use Basic authorization. Pages cannot, since a sign-in proxy may need that header."""
    if "Samedeal-Passphrase" in headers:
        return unquote(headers["Samedeal-Passphrase"])
    try:
        return parse_authorization_basic(headers.get("Authorization", ""))[1]
    except (InvalidHeader, UnicodeError):
        return None
