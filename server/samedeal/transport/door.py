"""What the transport needs of a door, if the server has one."""

from collections.abc import Callable
from typing import Any, Final, NamedTuple, Protocol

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


class Door(Protocol):
    async def admit(self, address: str, headers: Headers) -> Pass | None:
        """None for a stranger. Refuses a wrong passphrase."""

    async def is_welcome(self, device: str) -> bool: ...

    async def is_watch_key(self, key: str) -> bool: ...

    def key_from(self, device: str) -> str:
        """What that device's invitations carry."""


def password_in(headers: Headers) -> str | None:
    """Of Basic authorization, which proxies know to keep out of their logs."""
    try:
        return parse_authorization_basic(headers.get("Authorization", ""))[1]
    except (InvalidHeader, UnicodeError):
        return None
