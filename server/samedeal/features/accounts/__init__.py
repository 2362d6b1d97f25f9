"""Who someone is and what they may enter: players, the passphrase, and access scopes."""

from collections.abc import Awaitable, Callable

from samedeal.features.accounts.access import AccessCheck
from samedeal.features.accounts.changes import PlayerChanged, PlayerService
from samedeal.features.accounts.circles import ScopeStore, scope_key
from samedeal.features.accounts.door_check import PassphraseCheck
from samedeal.features.accounts.door_handlers import DoorHandlers
from samedeal.features.accounts.door_lock import spellings
from samedeal.features.accounts.door_store import DoorStore
from samedeal.features.accounts.handlers import PlayerHandlers
from samedeal.features.accounts.store import Player, PlayerStore, Profile, random_letters
from samedeal.transport.context import Context, ServerStarting

__all__ = [
    "AccountsFeature",
    "DoorStore",
    "Player",
    "PlayerChanged",
    "PlayerService",
    "PlayerStore",
    "Profile",
    "ScopeStore",
    "random_letters",
    "scope_key",
    "spellings",
]


class AccountsFeature:
    def __init__(self, context: Context, room_of_watch_key: Callable[[str], Awaitable[str | None]]) -> None:
        node = context.node
        self.players = PlayerStore(context.database)
        self.scopes = ScopeStore(context.database)
        self.door = DoorStore(context.database)
        self.service = PlayerService(context)
        check = PassphraseCheck(context, room_of_watch_key)
        door_handlers = DoorHandlers(context, check)

        context.identify = self.players.behind
        node.jobs.define(self.service.JOB, self.service.run_job)
        node.jobs.define(self.service.COMPACTION, self.service.compact)
        node.every(0.5, check.refresh)
        node.every(0.5, AccessCheck(context, check, self.scopes).run)
        node.bus.subscribe(ServerStarting, lambda _: check.start())
        node.bus.subscribe(PlayerChanged, door_handlers.player_changed)
        context.serve(PlayerHandlers(context, self.players))
        context.serve(door_handlers)
        context.pages.paths.append("/me")
