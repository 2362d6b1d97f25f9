"""Rooms: entering one, its lobby, its races, and telling everyone in it."""

from samedeal.features.games.dealer import Dealer
from samedeal.features.games.ledger import RaceArchive
from samedeal.features.rooms.chores import RaceLifecycle
from samedeal.features.rooms.directory import RoomDirectory
from samedeal.features.rooms.entering import RoomService
from samedeal.features.rooms.in_room import InRoom
from samedeal.features.rooms.presence import Presence
from samedeal.features.rooms.subscription import Subscriptions, finish, move
from samedeal.protocol.moves import Finish, Move
from samedeal.transport.context import Context
from samedeal.transport.previews import Preview, always


def install(context: Context, dealer: Dealer, race_archive: RaceArchive) -> RoomService:
    node, directory = context.node, RoomDirectory(context.database)
    lifecycle, presence = RaceLifecycle(node, dealer, race_archive), Presence(node, directory)
    room_service = RoomService(context, Subscriptions(context), directory, lifecycle, dealer, race_archive)
    node.rooms.on_revised.append(lifecycle.start)
    node.jobs.define(lifecycle.JOB, lifecycle.run_job)
    node.every(1, lifecycle.take_over)
    node.every(4, lifecycle.renew_leases)
    node.every(1, presence.list_rooms)
    node.every(4, presence.note_absences)
    node.every(1, room_service.subscriptions.show_out)
    context.serve(room_service)
    context.serve(InRoom(context, room_service))
    context.handlers |= {Move: move, Finish: finish}  # Compiled, so with no annotations for `serve` to read.
    context.pages.paths += ["/r/{code}", "/r/{code}/watch", "/w/{key}", "/ghost/{race}/{seat}"]
    watch = always(Preview("Watch a race at solitaire", "Everyone has the same cards."))
    join = always(
        Preview("Join my race at solitaire", "Same cards. First to finish wins. No account needed.")
    )
    context.pages.previews |= {"/r/{code}": join, "/r/{code}/watch": watch, "/w/{key}": watch}
    return room_service
