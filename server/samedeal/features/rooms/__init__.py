"""Rooms: entering one, its lobby, its races, and telling everyone in it."""

from samedeal.features.accounts import AccountsFeature
from samedeal.features.games import GamesFeature
from samedeal.features.rooms.attempts import AttemptRoom, AttemptService
from samedeal.features.rooms.chores import RaceLifecycle, new_id
from samedeal.features.rooms.directory import RoomDirectory
from samedeal.features.rooms.entering import RoomService
from samedeal.features.rooms.in_room import InRoom
from samedeal.features.rooms.presence import Presence
from samedeal.features.rooms.subscription import Subscriptions, finish, move
from samedeal.protocol.moves import Finish, Move
from samedeal.runtime.rooms import RoomRevised
from samedeal.transport.context import Context
from samedeal.transport.previews import Preview, always

__all__ = [
    "AttemptRoom",
    "AttemptService",
    "RaceLifecycle",
    "RoomDirectory",
    "RoomService",
    "RoomsFeature",
    "new_id",
]


class RoomsFeature:
    def __init__(
        self, context: Context, directory: RoomDirectory, accounts: AccountsFeature, games: GamesFeature
    ) -> None:
        node = context.node
        self.directory = directory
        self.subscriptions = Subscriptions(context)
        self.lifecycle = RaceLifecycle(node, games.dealer, games.race_archive)
        self.service = RoomService(
            context, self.subscriptions, directory, self.lifecycle, games.dealer, games.race_archive
        )
        self.attempts = AttemptService(context, self.service)
        presence = Presence(node, directory)

        node.jobs.define(self.lifecycle.JOB, self.lifecycle.run_job)
        node.every(1, self.lifecycle.take_over)
        node.every(4, self.lifecycle.renew_leases)
        node.every(1, presence.list_rooms)
        node.every(4, presence.note_absences)
        node.every(1, self.subscriptions.show_out)
        node.bus.subscribe(RoomRevised, lambda event: self.lifecycle.start(event.live))
        context.serve(self.service)
        context.serve(InRoom(context, self.service))
        # These two are compiled, so they have no annotations for `serve` to read.
        context.handlers |= {Move: move, Finish: finish}
        context.pages.paths += ["/r/{code}", "/r/{code}/watch", "/r/{code}/tv", "/w/{key}", "/w/{key}/tv"]
        context.pages.paths.append("/ghost/{race}/{seat}")
        watch = always(Preview("Watch a race at solitaire", "Everyone has the same cards."))
        join = always(
            Preview("Join my race at solitaire", "Same cards. First to finish wins. No account needed.")
        )
        context.pages.previews |= {"/r/{code}": join, "/r/{code}/watch": watch, "/w/{key}": watch}
