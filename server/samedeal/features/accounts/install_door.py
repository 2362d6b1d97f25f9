"""A passphrase that keeps strangers out, and the devices that it has let in."""

from samedeal.features.accounts.door_check import PassphraseCheck
from samedeal.features.accounts.door_handlers import DoorHandlers
from samedeal.transport.context import Context


def install(context: Context) -> None:
    check = PassphraseCheck(context)
    context.before_serving.append(check.start)
    context.node.every(0.5, check.poll)
    context.serve(handlers := DoorHandlers(context, check))
    context.on_player_changed.append(handlers.player_changed)
