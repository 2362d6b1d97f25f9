"""Who may come in. Only handshakes and HTTP requests are checked, so the door costs a move nothing."""

import asyncio
import contextlib
import functools
from collections import deque
from collections.abc import Awaitable, Callable
from typing import Any, Final

from msgspec.structs import replace
from starlette.datastructures import Headers
from starlette.requests import cookie_parser

from samedeal.errors import Refused
from samedeal.features.accounts.door_lock import HOUR_MS, Invitation, Lock, same
from samedeal.features.accounts.door_store import Device, DoorStore
from samedeal.protocol.base import Request
from samedeal.protocol.commentary import FollowCommentary
from samedeal.protocol.door import DoorShut, KeysChanged, TooManyGuesses, WrongPassphrase
from samedeal.protocol.players import Hello
from samedeal.protocol.rooms import Leave, Sync, Watch
from samedeal.protocol.server import Ping
from samedeal.protocol.tournaments import FollowTournament
from samedeal.storage.database import UNAVAILABLE
from samedeal.transport.context import Context
from samedeal.transport.door import WATCH_COOKIE, Pass, password_in
from samedeal.transport.limits import RateLimiter
from samedeal.transport.session import Session

DEVICE_COOKIE: Final = "samedeal-door"
GUESSERS_PER_PROXY: Final = 20
"""A proxy that `--trusted-proxy` does not name may pass on forged addresses. So all its visitors together
get the guesses of this many."""
_WRONG_KEPT: Final = 256


class PassphraseCheck:
    """Admits requests to a private server. It is `context.door` for as long as a passphrase is stored."""

    def __init__(self, context: Context, room_of_watch_key: Callable[[str], Awaitable[str | None]]) -> None:
        self._context = context
        self._store = DoorStore(context.database)
        self._room_of_watch_key = room_of_watch_key
        self._lock = Lock({})
        self._welcome: set[str] = set()
        """Devices found since the lock last changed."""
        self._right: str | None = None
        """The passphrase as it last came, which need not be digested again."""
        self._wrong: deque[int] = deque(maxlen=_WRONG_KEPT)
        """Hashes of recent wrong guesses. A sign-in proxy sends its own password with every request."""
        self._players: dict[str, str] = {}
        self._guests: dict[str, str] = {}
        self._guessing = asyncio.Lock()
        per_proxy = context.limits.wrong_passphrases_per_hour * GUESSERS_PER_PROXY
        self._proxied_guesses = RateLimiter(per_proxy, 3600, TooManyGuesses)

    async def start(self) -> None:
        options = self._context.options
        if options.passphrase is not None:
            await self._store.take_option(options.passphrase)
        elif options.no_passphrase:
            await self._store.remove_passphrase()
        await self._read_lock()

    async def admit(self, address: str, headers: Headers) -> Pass | None:
        # In an outage nobody can be shut out either, so known devices still get the page.
        if self._context.node.heartbeat.ready:
            with contextlib.suppress(*UNAVAILABLE):
                await self._read_lock()
        if device := await self._device_in(headers):
            return Pass(device)
        try:
            if (password := password_in(headers)) is not None:
                return await self._check_password(address, headers, password)
        except Refused:
            if watcher := await self._watcher_in(headers):
                return watcher
            raise
        return await self._watcher_in(headers)

    async def enter(self, address: str, headers: Headers, browser: str) -> str:
        """Gives the cookie of a device that is in already, or of a new one."""
        lock = await self._read_lock()
        device = await self._device_in(headers)
        if device is None and (password := password_in(headers)) is not None:
            while device is None:  # Again if the lock changed meanwhile, since that may have ended the key.
                lock = await self._read_lock()
                shown = await self._check_password(address, headers, password)
                self._context.rate_limiters.names.spend(address)
                inviter = (shown.key and shown.device) or ""
                now = await self._context.database.now()
                device = await self._store.add(Device(now, browser, bool(inviter), inviter), lock)
        if device is None:
            raise Refused(DoorShut())
        return lock.cookie(device)

    async def is_welcome(self, device: str) -> bool:
        welcome = self._welcome  # An answer from before a change of the lock must not outlive it.
        if device not in welcome and await self._store.has(device):
            welcome.add(device)
        return device in welcome

    async def is_banned(self, headers: Headers) -> bool:
        """Whether the request is from a device that was shut out by its player's ban."""
        return any([await self._store.is_banned(device) for device in self._signed_devices(headers)])

    async def watcher(self, key: str) -> Pass | None:
        if tournament := self._lock.read_tv_key(key):
            return Pass(None, functools.partial(_watch_only, tournament), tournament=tournament)
        if key.isalnum() and await self._room_of_watch_key(key) is not None:
            return Pass(None, functools.partial(_watch_only, None))
        return None

    def key_from(self, shown: Pass) -> str | None:
        # A program that came by a key gets that key back, or it could put off the expiry for ever.
        if shown.key or shown.device is None:
            return shown.key
        return self._lock.key(Invitation(shown.device, self._context.node.clock.now() // HOUR_MS))

    def tv_key(self, tournament: str) -> str:
        return self._lock.tv_key(tournament)

    async def refresh(self) -> None:
        """Follows the stored lock, which another process may have changed."""
        await self._read_lock()

    async def shut_out(self) -> list[Session]:
        """The open sockets that the lock no longer admits. It records who plays on the others."""
        if not self._lock.digest:
            return []
        players, guests, lapsed = {}, {}, []
        for session, shown in list(self._context.sessions.items()):
            if shown is None or not await self._still_admits(shown):
                lapsed.append(session)
            elif session.player is None or shown.device is None:
                continue
            elif shown.key:
                guests[session.player] = shown.device
            elif shown.device != self._lock.keyholder:
                players[shown.device] = session.player
        if news := dict(players.items() - self._players.items()):
            await self._store.note_players(news)
        if news := dict(guests.items() - self._guests.items()):
            await self._store.note_guests(news)
        self._players, self._guests = players, guests
        return lapsed

    async def _still_admits(self, shown: Pass) -> bool:
        if shown.key and self._invitation(shown.key) is None:
            return False
        return shown.device is None or await self.is_welcome(shown.device)

    async def _read_lock(self) -> Lock:
        lock, context = await self._store.lock(), self._context
        if not lock.fields and self._lock.digest:  # Redis has lost its data, which must not open the server.
            await self._store.put_back(self._lock)
            lock = await self._store.lock()
        if lock != self._lock:
            self._lock, self._welcome, self._right = lock, {lock.keyholder}, None
            self._players, self._guests = {}, {}
            self._wrong.clear()
            context.door = self if lock.digest else None
            context.cookie_suffix = lock.cookie_suffix
            for session, shown in context.sessions.items():
                if shown is not None and shown.device is not None:
                    session.send(KeysChanged())
        return self._lock

    async def _check_password(self, address: str, headers: Headers, password: str) -> Pass:
        """Refuses anything but a live key or the passphrase."""
        if (invitation := self._invitation(password)) and await self.is_welcome(invitation.device):
            return Pass(invitation.device, key=password)
        limits = [(self._context.rate_limiters.wrong_passphrases, address)]
        if self._context.options.peers.may_be_forged(headers):
            limits.append((self._proxied_guesses, ""))
        # One at a time, or a burst of guesses would all be tried before the first had been counted.
        async with self._guessing:
            lock, guess = self._lock, hash((address, password))
            for limit, who in limits:
                limit.check(who)
            if guess in self._wrong:
                raise Refused(WrongPassphrase())
            if self._right is None or not same(password, self._right):
                if not await lock.fits(password):
                    for limit, who in limits:
                        limit.spend(who)
                    if lock is self._lock:
                        self._wrong.append(guess)
                    raise Refused(WrongPassphrase())
                self._right = password if lock is self._lock else None
        return Pass(lock.keyholder)

    def _invitation(self, key: str) -> Invitation | None:
        return self._lock.read_key(key, self._context.node.clock.now())

    async def _device_in(self, headers: Headers) -> str | None:
        for device in self._signed_devices(headers):
            if await self.is_welcome(device):
                return device
        return None

    def _signed_devices(self, headers: Headers) -> list[str]:
        cookies = _cookies(headers)
        # Release 1.1 set its cookie without the suffix.
        names = DEVICE_COOKIE + self._lock.cookie_suffix, DEVICE_COOKIE
        return [device for name in names if (device := self._lock.read_cookie(cookies.get(name, "")))]

    async def _watcher_in(self, headers: Headers) -> Pass | None:
        return await self.watcher(_cookies(headers).get(WATCH_COOKIE + self._lock.cookie_suffix, ""))


def _cookies(headers: Headers) -> dict[str, str]:
    return cookie_parser("; ".join(headers.getlist("Cookie")))


def _watch_only(tournament: str | None, request: Request[Any]) -> Request[Any]:
    match request:
        case Hello(name=None, recovery=None):
            return replace(request, token=None)
        case Watch(key=str()) | Ping() | Sync() | Leave() | FollowCommentary():
            return request
        case FollowTournament() if request.tournament == tournament:
            return request
    raise Refused(DoorShut())
