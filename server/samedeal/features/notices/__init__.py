"""Being told: what waits for a player, and Web Push. `notifier.py` is the way in for other features."""

from samedeal.features.notices.notifier import Notifier
from samedeal.features.notices.waiting import WaitingHandlers
from samedeal.transport.context import Context


def install(context: Context) -> Notifier:
    notifier = Notifier(context.database)
    context.serve(WaitingHandlers(context.database, notifier))
    return notifier
