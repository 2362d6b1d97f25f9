"""Rooms: entering one, its lobby, its races, and telling everyone in it."""

from samedeal.features.games.dealer import Dealer
from samedeal.features.games.ledger import Ledger
from samedeal.features.rooms.chores import Chores
from samedeal.features.rooms.directory import Directory
from samedeal.features.rooms.entering import Entrance
from samedeal.features.rooms.in_room import InRoom
from samedeal.features.rooms.presence import Presence
from samedeal.features.rooms.subscription import Subscriptions, finish, move
from samedeal.protocol.moves import Finish, Move
from samedeal.transport.context import Context
from samedeal.transport.previews import Preview, always


def install(context: Context, dealer: Dealer, ledger: Ledger) -> Entrance:
    node, directory = context.node, Directory(context.database)
    chores, presence = Chores(node, dealer, ledger), Presence(node, directory)
    entrance = Entrance(context, Subscriptions(context), directory, chores, dealer, ledger)
    node.rooms.on_revised.append(chores.start)
    node.jobs.define(chores.JOB, chores.see_to)
    node.every(1, chores.take_over)
    node.every(4, chores.vouch)
    node.every(1, presence.list_rooms)
    node.every(4, presence.note_absences)
    node.every(1, entrance.subscriptions.show_out)
    context.serve(entrance)
    context.serve(InRoom(context, entrance))
    context.handlers |= {Move: move, Finish: finish}  # Compiled, so with no annotations for `serve` to read.
    context.pages.paths += ["/r/{code}", "/r/{code}/watch", "/w/{key}", "/ghost/{race}/{seat}"]
    watch = always(Preview("Watch a race at solitaire", "Everyone has the same cards."))
    join = always(
        Preview("Join my race at solitaire", "Same cards. First to finish wins. No account needed.")
    )
    context.pages.previews |= {"/r/{code}": join, "/r/{code}/watch": watch, "/w/{key}": watch}
    return entrance
