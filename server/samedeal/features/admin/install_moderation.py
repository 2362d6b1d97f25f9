"""What an operator does about players, rooms and results, by command or on the owner's page."""

from samedeal.features.admin.connections import Bans
from samedeal.features.admin.rooms import PlayersInRooms
from samedeal.transport.context import Context


def install(context: Context) -> None:
    context.on_player_changed.insert(0, PlayersInRooms(context).follow)  # People are waiting there.
    context.node.every(0.5, Bans(context).enforce)
