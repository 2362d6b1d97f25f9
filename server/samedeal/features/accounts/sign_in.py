"""Signs a new device in with the approval of a device that is signed in already.

The new device gets a token that does not work yet, and a number to show. Typing that number on the other
device makes the token work. Anyone can ask, so with only a button a careless tap could let a stranger in.
"""

import secrets
import unicodedata
from typing import Final

import msgspec
from msgspec.structs import replace

from samedeal.errors import Refused
from samedeal.features.accounts.model import secrets_match
from samedeal.features.accounts.store import PlayerStore, new_token, token_digest
from samedeal.protocol import players as api
from samedeal.runtime.documents import Documents
from samedeal.runtime.results import RESULTS_PREFIX
from samedeal.transport.context import Service
from samedeal.transport.session import Session
from samedeal.transport.viewer import Viewer

LIFETIME_S: Final = 600
MOST_REQUESTS: Final = 5
"""A newer request for a player ends the oldest, so a mistyped number is very unlikely to be a stranger's."""
_DIGITS: Final = 6


class SignInRequest(msgspec.Struct, frozen=True):
    number: str
    token: str
    """Its digest."""
    expires: int
    approved: bool = False
    """An approved request is kept until it expires, so that the approval can be sent again."""


class SignInService(Service):
    """Takes a new device's request to sign in as a player, and that player's approval of it."""

    _players: PlayerStore

    def __post_init__(self) -> None:
        self._requests = Documents(
            self._database, RESULTS_PREFIX + "sign-ins:", list[SignInRequest], lambda _: LIFETIME_S
        )
        """By player, oldest first."""

    async def ask(self, session: Session, request: api.AskSignIn) -> api.SignInAsked:
        self._context.rate_limiters.names.spend(session.address)
        player = await self._players.with_a_page(await self._players.id_of_name(request.name) or "")
        token, number = new_token(player.id), f"{secrets.randbelow(10**_DIGITS):0{_DIGITS}}"
        expires = await self._database.now() + LIFETIME_S * 1000
        asked = SignInRequest(number, token_digest(token), expires)
        await self._requests.update(player.id, lambda stored: [*(stored or ()), asked][-MOST_REQUESTS:])
        return api.SignInAsked(player.name, token, number, expires)

    async def approve(self, session: Session, request: api.ApproveSignIn) -> None:
        player = (await self._players.get(session.named())).id
        typed = "".join(filter(str.isdigit, unicodedata.normalize("NFKC", request.number)))
        found = next((it for it in await self._current(player) if secrets_match(it.number, typed)), None)
        if found is None:
            raise Refused(api.WrongSignInNumber())
        await self._players.add_token(player, found.token)
        await self._requests.update(
            player, lambda stored: [replace(it, approved=True) if it == found else it for it in stored or ()]
        )

    async def read(self, viewer: Viewer, route: api.ReadSignIns) -> api.SignIns:
        player = await viewer.player()
        return api.SignIns(waiting=any(not it.approved for it in await self._current(player or "")))

    async def _current(self, player: str) -> list[SignInRequest]:
        stored, now = await self._requests.get_unconfirmed(player), await self._database.now()
        return [request for request in stored or () if now < request.expires]
