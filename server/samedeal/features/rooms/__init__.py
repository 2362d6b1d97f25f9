"""Rooms: entering one, its lobby, its races, and the messages to everyone in it."""

from samedeal.features.accounts import AccountsFeature
from samedeal.features.games import GamesFeature
from samedeal.features.rooms.attempts import AttemptRoom, AttemptService
from samedeal.features.rooms.directory import Presence, RoomDirectory
from samedeal.features.rooms.handlers import RoomHandlers
from samedeal.features.rooms.service import RaceLifecycle, RoomService, VoidMarker, new_id
from samedeal.features.rooms.subscription import (
    RacerIdle,
    RoomSubscription,
    SubscriptionEnded,
    Subscriptions,
    finish,
    move,
    seated,
    subscription_of,
)
from samedeal.protocol.moves import Finish, Move
from samedeal.runtime.jobs import RACE_JOB
from samedeal.runtime.rooms import RoomRevised
from samedeal.transport.context import Context
from samedeal.transport.pages import Preview

__all__ = [
    "AttemptRoom",
    "AttemptService",
    "RaceLifecycle",
    "RacerIdle",
    "RoomDirectory",
    "RoomService",
    "RoomSubscription",
    "RoomsFeature",
    "SubscriptionEnded",
    "new_id",
    "seated",
    "subscription_of",
]


class RoomsFeature:
    """Builds the services of rooms, and plugs them into the node."""

    def __init__(
        self, context: Context, directory: RoomDirectory, accounts: AccountsFeature, games: GamesFeature
    ) -> None:
        node = context.node
        self.directory = directory
        subscriptions = Subscriptions(context)
        self.lifecycle = RaceLifecycle(context, games.dealer, games.race_archive)
        self.service = RoomService(context, self.lifecycle, accounts.players, accounts.scopes)
        self.attempts = AttemptService(context, self.service)
        presence = Presence(context, directory)

        node.jobs.define(RACE_JOB, self.lifecycle.run_job)
        node.every(1, self.lifecycle.take_over)
        node.every(4, self.lifecycle.renew_leases)
        node.every(1, presence.list_rooms)
        node.every(4, presence.record_absences)
        node.every(1, VoidMarker(context, games.history).poll)
        node.bus.subscribe(RoomRevised, lambda event: self.lifecycle.start(event.live))
        context.serve(
            RoomHandlers(context, self.service, subscriptions, directory, games.dealer, games.race_archive)
        )
        # These two are compiled, so they have no annotations for `serve` to read.
        context.handlers |= {Move: move, Finish: finish}
        context.pages.paths += ["/r/{code}", "/r/{code}/watch", "/r/{code}/tv", "/w/{key}", "/w/{key}/tv"]
        context.pages.paths.append("/ghost/{race}/{seat}")
        watch = Preview("Watch a race at solitaire", "Everyone has the same cards.")
        join = Preview("Join my race at solitaire", "Same cards. First to finish wins. No account needed.")
        context.pages.previews |= {"/r/{code}": join, "/r/{code}/watch": watch, "/w/{key}": watch}
