"""Who may connect, and who may stay connected. No check runs for a message, so a move costs nothing more."""

import asyncio
import contextlib
import functools
from collections import defaultdict, deque
from collections.abc import Awaitable, Callable, Iterable
from typing import Any, Final

from msgspec.structs import replace
from starlette.datastructures import Headers
from starlette.requests import cookie_parser
from websockets.frames import CloseCode

from samedeal.errors import Refused
from samedeal.features.accounts.model import HOUR_MS, Device, Invitation, PassphraseState, secrets_match
from samedeal.features.accounts.passphrase import PassphraseStore
from samedeal.features.accounts.store import ScopeStore
from samedeal.protocol.avatars import FollowAvatars
from samedeal.protocol.base import Request
from samedeal.protocol.clubs import NoLongerInClub
from samedeal.protocol.commentary import FollowCommentary
from samedeal.protocol.passphrase import KeysChanged, PassphraseNeeded, WrongPassphrase
from samedeal.protocol.players import Banned, Hello
from samedeal.protocol.rooms import Leave, Sync, Watch
from samedeal.protocol.server import Ping
from samedeal.protocol.tournaments import FollowTournament
from samedeal.storage.database import UNAVAILABLE
from samedeal.transport.context import Service
from samedeal.transport.passes import WATCH_COOKIE, Pass, password_in
from samedeal.transport.session import Session, Subscription

DEVICE_COOKIE: Final = "samedeal-door"
_WRONG_GUESSES_KEPT: Final = 256


class PassphraseCheck(Service):
    """Admits requests to a private server. It is `context.pass_check` while a passphrase is stored."""

    _store: PassphraseStore
    _room_of_watch_key: Callable[[str], Awaitable[str | None]]

    def __post_init__(self) -> None:
        self._state = PassphraseState({})
        self._guess_lock = asyncio.Lock()
        # The rest is cached, and is cleared whenever the state changes.
        self._admitted: set[str] = set()
        self._passphrase: str | None = None
        """The passphrase as it was last typed, which saves computing its slow digest again."""
        self._wrong_guesses: deque[int] = deque(maxlen=_WRONG_GUESSES_KEPT)
        """Their hashes. A sign-in proxy sends its own password with every request, which must count once."""
        self._players: dict[str, str] = {}
        self._guests: dict[str, str] = {}

    async def start(self) -> None:
        options = self._context.options
        if options.passphrase is not None:
            await self._store.apply_option(options.passphrase)
        elif options.no_passphrase:
            await self._store.remove_passphrase()
        await self.refresh()

    async def refresh(self) -> None:
        """Reads the stored state, which another process may have changed."""
        state, context = await self._store.state(), self._context
        if not state.fields and self._state.digest:  # Redis lost its data, which must not open the server.
            await self._store.restore(self._state)
            state = await self._store.state()
        if state != self._state:
            self._state, self._admitted, self._passphrase = state, {state.program_device}, None
            self._players, self._guests = {}, {}
            self._wrong_guesses.clear()
            context.pass_check = self if state.digest else None
            context.cookie_suffix = state.cookie_suffix
            for session, granted in context.sessions.items():
                if granted is not None and granted.device is not None:
                    session.send(KeysChanged())

    async def admit(self, address: str, headers: Headers) -> Pass | None:
        # During an outage of Redis nobody can be shut out, so the cached devices still get the page.
        if self._node.heartbeat.ready:
            with contextlib.suppress(*UNAVAILABLE):
                await self.refresh()
        if device := await self._device_in(headers):
            return Pass(device)
        try:
            if (password := password_in(headers)) is not None:
                return await self._check_password(address, password)
        except Refused:
            if watcher := await self._watcher_in(headers):
                return watcher
            raise
        return await self._watcher_in(headers)

    async def enter(self, address: str, headers: Headers, browser: str) -> str:
        """Returns the cookie of the request's device, which is added first if it is new."""
        await self.refresh()
        device = await self._device_in(headers)
        if device is None and (password := password_in(headers)) is not None:
            while device is None:  # Repeat if the state changed meanwhile, since that may have ended the key.
                await self.refresh()
                state = self._state
                granted = await self._check_password(address, password)
                self._context.rate_limiters.names.spend(address)
                inviter = (granted.key and granted.device) or ""
                now = await self._database.now()
                device = await self._store.add(Device(now, browser, bool(inviter), inviter), state)
        if device is None:
            raise Refused(PassphraseNeeded())
        return self._state.cookie(device)

    async def is_welcome(self, device: str) -> bool:
        return device in await self._look_up([device])

    async def is_banned(self, headers: Headers) -> bool:
        """Whether the request is from a device that was shut out by its player's ban."""
        return any([await self._store.is_banned(device) for device in self._signed_devices(headers)])

    async def watcher(self, key: str) -> Pass | None:
        if tournament := self._state.read_tv_key(key):
            return Pass(None, functools.partial(_watch_only, tournament), tournament=tournament)
        if key.isalnum() and await self._room_of_watch_key(key) is not None:
            return Pass(None, functools.partial(_watch_only, None))
        return None

    def key_from(self, granted: Pass) -> str | None:
        # A program that came with a key gets that key back, or it could put off the expiry for ever.
        if granted.key or granted.device is None:
            return granted.key
        return self._state.key(Invitation(granted.device, self._node.clock.now() // HOUR_MS))

    def tv_key(self, tournament: str) -> str:
        return self._state.tv_key(tournament)

    async def shut_out(self) -> list[Session]:
        """The open sockets whose device or key no longer works, or that predate the passphrase."""
        if not self._state.digest:
            return []
        sessions = dict(self._context.sessions)
        passes = {granted for granted in sessions.values() if granted is not None}
        admitted = await self._look_up(granted.device for granted in passes if granted.device is not None)
        valid = {
            granted
            for granted in passes
            if (granted.device is None or granted.device in admitted)
            and (not granted.key or self._invitation(granted.key))
        }
        return [session for session, granted in sessions.items() if granted not in valid]

    async def record_players(self) -> None:
        """Stores who plays on which device or with whose key, so that a ban can shut those out."""
        if not self._state.digest:
            return
        players, guests = {}, {}
        for session, granted in self._context.sessions.items():
            if session.player is None or granted is None or granted.device not in self._admitted:
                continue
            if not granted.key:
                players[granted.device] = session.player
            elif self._invitation(granted.key):
                guests[session.player] = granted.device
        players.pop(self._state.program_device, None)
        if new := dict(players.items() - self._players.items()):
            await self._store.record_players(new)
        if new := dict(guests.items() - self._guests.items()):
            await self._store.record_guests(new)
        self._players, self._guests = players, guests

    async def _look_up(self, devices: Iterable[str]) -> set[str]:
        """Adds those of the devices that are admitted to the cache, and returns the whole cache."""
        admitted = self._admitted  # If the state changes meanwhile, the answer goes to the discarded cache.
        if unknown := list(set(devices) - admitted):
            admitted |= await self._store.admitted(unknown)
        return admitted

    async def _check_password(self, address: str, password: str) -> Pass:
        """Refuses anything but a valid key or the passphrase."""
        if (invitation := self._invitation(password)) and await self.is_welcome(invitation.device):
            return Pass(invitation.device, key=password)
        limiter = self._context.rate_limiters.wrong_passphrases
        # One guess at a time, or a burst of guesses would all be tried before the first had been counted.
        async with self._guess_lock:
            state, guess = self._state, hash((address, password))
            limiter.check(address)
            if guess in self._wrong_guesses:
                raise Refused(WrongPassphrase())
            if self._passphrase is None or not secrets_match(password, self._passphrase):
                if not await asyncio.to_thread(state.matches, password):
                    limiter.spend(address)
                    if state is self._state:
                        self._wrong_guesses.append(guess)
                    raise Refused(WrongPassphrase())
                self._passphrase = password if state is self._state else None
        return Pass(state.program_device)

    def _invitation(self, key: str) -> Invitation | None:
        return self._state.read_key(key, self._node.clock.now())

    async def _device_in(self, headers: Headers) -> str | None:
        for device in self._signed_devices(headers):
            if await self.is_welcome(device):
                return device
        return None

    def _signed_devices(self, headers: Headers) -> list[str]:
        cookies = _cookies(headers)
        # Devices that release 1.1 admitted have a cookie without the suffix.
        names = DEVICE_COOKIE + self._state.cookie_suffix, DEVICE_COOKIE
        return [device for name in names if (device := self._state.read_cookie(cookies.get(name, "")))]

    async def _watcher_in(self, headers: Headers) -> Pass | None:
        return await self.watcher(_cookies(headers).get(WATCH_COOKIE + self._state.cookie_suffix, ""))


class AccessCheck(Service):
    """Finds the open sockets that have lost access since they were let in, whichever process took it away.

    A run reads Redis a few times, plus once for each scope in use, however many sockets there are.
    """

    _passphrase: PassphraseCheck
    _scopes: ScopeStore

    def __post_init__(self) -> None:
        self._generation = 0
        """The results' generation when the bans were last checked. Every ban or unban changes it."""

    async def run(self) -> None:
        if not self._context.sessions:
            return
        for session in await self._passphrase.shut_out():
            session.socket.begin_close(CloseCode.POLICY_VIOLATION)
        await self._passphrase.record_players()
        await self._check_bans()
        await self._check_scopes()

    async def _check_bans(self) -> None:
        """A banned player's socket stays open, so that each request can be refused with the reason."""
        generation = await self._results.generation()
        if generation == self._generation:
            return
        players = {session: session.player for session in self._context.sessions if session.player}
        banned = await self._results.excluded(players.values())
        for session, player in players.items():
            session.is_banned = player in banned
            if session.is_banned:
                for subscription in list(session.subscriptions.values()):
                    subscription.evict(Banned())
                session.close()
        self._generation = generation

    async def _check_scopes(self) -> None:
        by_scope: defaultdict[str, list[tuple[Session, Subscription]]] = defaultdict(list)
        for session in self._context.sessions:
            for subscription in session.subscriptions.values():
                if subscription.scope is not None:
                    by_scope[subscription.scope].append((session, subscription))
        for scope, subscribers in by_scope.items():
            members = await self._scopes.members(scope)
            for session, subscription in subscribers:
                # The subscription may have ended while Redis was read.
                if session.player not in members and subscription in session.subscriptions.values():
                    subscription.evict(NoLongerInClub())


def _cookies(headers: Headers) -> dict[str, str]:
    return cookie_parser("; ".join(headers.getlist("Cookie")))


def _watch_only(tournament: str | None, request: Request[Any]) -> Request[Any]:
    """Refuses whatever a stranger with a watch-only link or a tournament's TV link may not send."""
    match request:
        case Hello(name=None, recovery=None):
            return replace(request, token=None)
        case Watch(key=str()) | Ping() | Sync() | Leave() | FollowCommentary() | FollowAvatars():
            return request
        case FollowTournament() if request.tournament == tournament:
            return request
    raise Refused(PassphraseNeeded())
