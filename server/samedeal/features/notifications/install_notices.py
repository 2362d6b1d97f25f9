"""Being told: what waits for a player, and Web Push. `notifier.py` is the way in for other features."""

from functools import partial

from samedeal.features.games.ledger import RaceArchive
from samedeal.features.notifications.challenges import tell_challengers
from samedeal.features.notifications.inbox import Inboxes
from samedeal.features.notifications.notifier import Notifier
from samedeal.features.notifications.outbox import Outbox
from samedeal.features.notifications.subscribing import PushHandlers
from samedeal.features.notifications.waiting import WaitingHandlers
from samedeal.transport.context import Context, PlayerChanged


def install(context: Context, race_archive: RaceArchive) -> Notifier:
    async def forget_the_deleted(change: PlayerChanged) -> None:
        if change.deleted:
            await Inboxes(context.database).forget(change.id)

    notifier = Notifier(context.database)
    context.serve(WaitingHandlers(context.database, notifier))
    context.serve(PushHandlers(context))
    context.node.every(1, Outbox(context).send)
    context.on_player_changed.append(forget_the_deleted)
    race_archive.on_recorded.append(partial(tell_challengers, notifier))
    return notifier
