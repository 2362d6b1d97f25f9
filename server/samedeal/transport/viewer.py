"""The identity of the client behind an HTTP request."""

from collections.abc import Awaitable, Callable
from typing import Final, TypeAlias

from starlette.datastructures import Headers

from samedeal.errors import Refused
from samedeal.protocol.errors import NameFirst
from samedeal.transport.door import Pass

Identify: TypeAlias = Callable[[str], Awaitable[str | None]]
"""Returns the id of a token's player, or None if the token gives no access."""

TOKEN_COOKIE: Final = "samedeal"
TOKEN_HEADER: Final = "Samedeal-Token"
"""For the browser, whose Authorization header may be needed by a proxy that asks for a password."""


async def nobody(token: str) -> None:
    return None


class Viewer:
    """The address, credentials and player of one HTTP request. Every route's handler is given one."""

    def __init__(
        self,
        address: str,
        headers: Headers,
        identify: Identify,
        *,
        token: str | None,
        cookie_token: str | None,
        shown: Pass | None,
        is_local: bool,
    ) -> None:
        self.address = address
        self.headers = headers
        self.shown = shown
        """The request's pass, if the server has a passphrase."""
        self.device = shown.device if shown else None
        self.is_local = is_local
        """Whether it comes straight from this machine or a private network, through no proxy."""
        self.token = token
        self.cookie_token = cookie_token
        """The token in the request's cookie, even if a header overrides it."""
        self.cookies: dict[str, str] = {}
        """The cookies to set in the response."""
        self._identify = identify
        self._looked_up = False
        self._player: str | None = None

    async def player(self) -> str | None:
        """The viewer's player, looked up on first use. An invalid token gives None."""
        if self.token and not self._looked_up:
            self._player, self._looked_up = await self._identify(self.token), True
        return self._player

    async def named(self) -> str:
        if (player := await self.player()) is None:
            raise Refused(NameFirst())
        return player
