"""A passphrase that keeps strangers out, and the devices that it has let in."""

from samedeal.features.door.handlers import DoorHandlers
from samedeal.features.door.keeper import Keeper
from samedeal.transport.context import Context


def install(context: Context) -> None:
    keeper = None
    if context.options.passphrase is not None:
        keeper = context.door = Keeper(context, context.options.passphrase)
        context.before_serving.append(keeper.take_up)
        context.node.every(0.5, keeper.tend)
    context.serve(handlers := DoorHandlers(context, keeper))
    context.on_player_changed.append(handlers.follow)
