"""Who may stay connected."""

from collections import defaultdict

from websockets.frames import CloseCode

from samedeal.features.accounts.circles import ScopeStore
from samedeal.features.accounts.door_check import PassphraseCheck
from samedeal.protocol.clubs import NoSuchClub
from samedeal.protocol.players import Banned
from samedeal.runtime.results import STATE
from samedeal.transport.context import Context
from samedeal.transport.session import Session, Subscription


class AccessCheck:
    """Finds the open sockets that have lost access since they were let in, whichever process took it away.

    A run reads Redis a few times, plus once for each scope in use, however many sockets there are.
    """

    def __init__(self, context: Context, passphrase: PassphraseCheck, scopes: ScopeStore) -> None:
        self._context = context
        self._passphrase = passphrase
        self._scopes = scopes
        self._generation: bytes | None = None
        """Of the exclusions, when the bans were last checked. Every ban and its lifting changes it."""

    async def run(self) -> None:
        if not self._context.sessions:
            return
        for session in await self._passphrase.shut_out():
            session.socket.begin_close(CloseCode.POLICY_VIOLATION)
        await self._check_bans()
        await self._check_scopes()

    async def _check_bans(self) -> None:
        """A banned player's socket stays open, so that each request can be refused with the reason."""
        generation = await self._context.database.redis.hget(STATE, "edition")
        if generation == self._generation:
            return
        players = {session: session.player for session in self._context.sessions if session.player}
        banned = await self._context.node.results.excluded(players.values())
        for session, player in players.items():
            session.is_banned = player in banned
            if session.is_banned:
                for subscription in list(session.subscriptions.values()):
                    if evict := getattr(subscription, "evict", None) or getattr(
                        subscription, "removed", None
                    ):
                        evict(Banned())
                session.close()
        self._generation = generation

    async def _check_scopes(self) -> None:
        by_scope: defaultdict[str, list[tuple[Session, Subscription]]] = defaultdict(list)
        for session in self._context.sessions:
            for subscription in session.subscriptions.values():
                if (scope := getattr(subscription, "scope", None)) is not None:
                    by_scope[scope].append((session, subscription))
        for scope, subscribers in by_scope.items():
            members = await self._scopes.members(scope)
            for session, subscription in subscribers:
                # The subscription may have ended while Redis was read.
                if session.player not in members and subscription in session.subscriptions.values():
                    getattr(subscription, "evict")(NoSuchClub())  # noqa: B009
