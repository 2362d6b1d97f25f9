"""The identity of the client behind an HTTP request."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from typing import Final, TypeAlias

from starlette.datastructures import Headers

from samedeal.errors import Refused
from samedeal.protocol.errors import NameFirst
from samedeal.transport.passes import Pass

Identify: TypeAlias = Callable[[str], Awaitable[str | None]]
"""Returns the id of a token's player, or None if the token gives no access."""

TOKEN_COOKIE: Final = "samedeal"
TOKEN_HEADER: Final = "Samedeal-Token"
"""For the browser, whose Authorization header may be needed by a proxy that asks for a password."""


@dataclass(repr=False)
class Viewer:
    """The address, credentials and player of one HTTP request. Every route's handler is given one."""

    address: str
    headers: Headers
    _identify: Identify
    token: str | None
    cookie_token: str | None
    """The token in the request's cookie, even if a header overrides it."""
    granted: Pass | None
    """The request's pass, if the server has a passphrase."""
    is_local: bool
    """Whether it comes straight from this machine or a private network, through no proxy."""
    cookies: dict[str, str] = field(default_factory=dict)
    """The cookies to set in the response."""
    _looked_up = False
    _player: str | None = None

    async def player(self) -> str | None:
        """The viewer's player, looked up on first use. An invalid token gives None."""
        if self.token and not self._looked_up:
            self._player, self._looked_up = await self._identify(self.token), True
        return self._player

    async def named(self) -> str:
        if (player := await self.player()) is None:
            raise Refused(NameFirst())
        return player
