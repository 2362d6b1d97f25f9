"""Who someone is and what they may enter: players, the passphrase, and access scopes."""

from collections.abc import Awaitable, Callable

from samedeal.features.accounts.access import AccessCheck, PassphraseCheck
from samedeal.features.accounts.avatars import AvatarService, AvatarStore
from samedeal.features.accounts.handlers import PassphraseHandlers, PlayerHandlers
from samedeal.features.accounts.model import PassphraseState, Player, PlayerChanged, Profile, spellings
from samedeal.features.accounts.passphrase import PassphraseStore
from samedeal.features.accounts.service import PlayerService
from samedeal.features.accounts.sign_in import SignInService
from samedeal.features.accounts.store import PlayerStore, ScopeStore, player_key, random_letters, scope_key
from samedeal.transport.context import Context, ServerStarting

__all__ = [
    "AccountsFeature",
    "PassphraseState",
    "PassphraseStore",
    "Player",
    "PlayerChanged",
    "PlayerService",
    "PlayerStore",
    "Profile",
    "ScopeStore",
    "player_key",
    "random_letters",
    "scope_key",
    "spellings",
]


class AccountsFeature:
    """Builds the stores and services of accounts, and connects them to the node."""

    def __init__(self, context: Context, room_of_watch_key: Callable[[str], Awaitable[str | None]]) -> None:
        node = context.node
        self.players = PlayerStore(context.database)
        self.scopes = ScopeStore(context.database)
        self.passphrase = PassphraseStore(context.database)
        self.service = PlayerService(context, self.players)
        check = PassphraseCheck(context, self.passphrase, room_of_watch_key)
        self.access = AccessCheck(context, check, self.scopes)
        passphrase_handlers = PassphraseHandlers(context, check, self.passphrase)
        avatars = AvatarService(context, AvatarStore(context.database))

        context.identify = self.players.id_of_token
        node.jobs.define(self.service.JOB, self.service.run_job)
        node.jobs.define(self.service.COMPACTION_JOB, self.service.compact)
        node.every(0.5, check.refresh)
        node.every(0.5, self.access.run)
        node.every(1, avatars.poll)
        node.bus.subscribe(ServerStarting, lambda _: check.start())
        node.bus.subscribe(PlayerChanged, passphrase_handlers.player_changed)
        context.serve(PlayerHandlers(context, self.players, self.service))
        context.serve(passphrase_handlers)
        context.serve(avatars)
        context.serve(SignInService(context, self.players))
        context.pages.paths.append("/me")
