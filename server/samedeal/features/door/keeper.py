"""Who may come in. Only handshakes and HTTP ask, so a move never meets the door.

A device's cookie and its invitations' key are both its id with a signature. So both stop working when
the device is revoked, and neither is stored.
"""

import asyncio
import contextlib
import hmac
from typing import Any, Final, Literal

from msgspec.structs import replace
from starlette.datastructures import Headers
from starlette.requests import cookie_parser
from websockets.frames import CloseCode

from samedeal.errors import Refused
from samedeal.features.door.store import ID_LENGTH, Device, DoorStore, Lock, digest_of
from samedeal.features.rooms.directory import Directory
from samedeal.protocol.base import Request
from samedeal.protocol.commentary import FollowCommentary
from samedeal.protocol.door import DoorShut, WrongPassphrase
from samedeal.protocol.players import Hello
from samedeal.protocol.rooms import Leave, Sync, Watch
from samedeal.protocol.server import Ping
from samedeal.storage.database import UNAVAILABLE
from samedeal.transport.context import Context
from samedeal.transport.door import WATCH_COOKIE, Pass, password_in

DEVICE_COOKIE: Final = "samedeal-door"
_SIGNATURE_LENGTH: Final = 22


class Keeper:
    def __init__(self, context: Context, passphrase: str) -> None:
        self._context = context
        self._passphrase = passphrase
        self._store = DoorStore(context.database)
        self._directory = Directory(context.database)
        self._lock = Lock("", "", "", "")
        self._welcome: set[str] = set()
        """Devices found since the lock last changed."""
        self._right: str | None = None
        """The passphrase as it last came, which need not be digested again."""
        self._players: dict[str, str] = {}
        self._guessing = asyncio.Lock()

    async def take_up(self) -> None:
        await self._store.take_option(self._passphrase)
        await self._look_at_lock()

    async def admit(self, address: str, headers: Headers) -> Pass | None:
        # In an outage nobody can be shut out either, so those whom we know still get the page.
        if self._context.node.heartbeat.ready:
            with contextlib.suppress(*UNAVAILABLE):
                await self._look_at_lock()
        cookies = cookie_parser("; ".join(headers.getlist("Cookie")))
        if device := await self._signed("cookie", cookies.get(DEVICE_COOKIE, "")):
            return Pass(device)
        if (password := password_in(headers)) is not None:
            return Pass(await self._sponsor(address, password))
        if await self.is_watch_key(cookies.get(WATCH_COOKIE, "")):
            return Pass(None, _watch_only)
        return None

    async def enter(self, address: str, password: str, browser: str) -> str:
        """Lets a new device in, and gives its cookie."""
        lock = await self._look_at_lock()
        invited = await self._sponsor(address, password) != lock.keyholder
        self._context.allowances.names.spend(address)
        device = await self._store.add(Device(await self._context.database.now(), browser, invited), lock)
        if device is None:
            raise Refused(WrongPassphrase())
        return self._sign("cookie", device)

    async def is_welcome(self, device: str) -> bool:
        welcome = self._welcome  # An answer from before a change of the lock must not outlive it.
        if device not in welcome and await self._store.has(device):
            welcome.add(device)
        return device in welcome

    async def is_watch_key(self, key: str) -> bool:
        return key.isalnum() and await self._directory.code_behind(key) is not None

    def key_from(self, device: str) -> str:
        return self._sign("key", device)

    async def tend(self) -> None:
        """Closes the sockets of those who have been shut out, and notes who plays on which device."""
        await self._look_at_lock()
        players = {}
        for session, shown in list(self._context.sessions.items()):
            if shown is None or shown.device is None:
                continue
            if shown.device not in self._welcome and not await self.is_welcome(shown.device):
                session.socket.begin_close(CloseCode.POLICY_VIOLATION)
            elif session.player is not None and shown.device != self._lock.keyholder:
                players[shown.device] = session.player
        if news := dict(players.items() - self._players.items()):
            await self._store.note_players(news)
        self._players = players

    async def _look_at_lock(self) -> Lock:
        if (lock := await self._store.lock()) is None:  # Redis has lost it.
            await self.take_up()
        elif lock != self._lock:
            self._lock, self._welcome, self._right, self._players = lock, {lock.keyholder}, None, {}
        return self._lock

    async def _sponsor(self, address: str, password: str) -> str:
        """The device whose key this is, or for the passphrase the keyholder."""
        if device := await self._signed("key", password):
            return device
        guesses, lock = self._context.allowances.wrong_passphrases, self._lock
        # In turn, or a burst of guesses would all be tried before the first had been counted.
        async with self._guessing:
            guesses.check(address)
            if self._right is None or not _same(password, self._right):
                if not await _fits(password, lock):
                    guesses.spend(address)
                    raise Refused(WrongPassphrase())
                self._right = password if lock is self._lock else None
        return lock.keyholder

    async def _signed(self, purpose: Literal["cookie", "key"], text: str) -> str | None:
        device = text[:ID_LENGTH]
        is_ours = device.isalnum() and _same(text, self._sign(purpose, device))
        return device if is_ours and await self.is_welcome(device) else None

    def _sign(self, purpose: Literal["cookie", "key"], device: str) -> str:
        # The device that changes the passphrase stays in, but its earlier invitations do not.
        signed = f"{purpose} {device} {self._lock.keyholder if purpose == 'key' else ''}"
        signature = hmac.new(self._lock.secret.encode(), signed.encode(), "sha256").hexdigest()
        return device + signature[:_SIGNATURE_LENGTH]


async def _fits(password: str, lock: Lock) -> bool:
    try:
        return _same(await digest_of(password, lock.secret), lock.digest)
    except Refused:  # It is blank.
        return False


def _same(one: str, other: str) -> bool:
    return hmac.compare_digest(one.encode(errors="replace"), other.encode(errors="replace"))


def _watch_only(request: Request[Any]) -> Request[Any]:
    match request:
        case Hello(name=None, recovery=None):
            return replace(request, token=None)
        case Watch(key=str()) | Ping() | Sync() | Leave() | FollowCommentary():
            return request
    raise Refused(DoorShut())
