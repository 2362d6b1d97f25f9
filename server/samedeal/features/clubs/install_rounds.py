"""Rounds: one sealed deal, played apart before a deadline, by a club's members or by two friends."""

from samedeal.features.clubs.rounds_erasing import RoundEraser
from samedeal.features.clubs.rounds_handlers import RoundHandlers
from samedeal.features.clubs.rounds_pages import RoundPages
from samedeal.features.clubs.rounds_rhythm import Rhythms
from samedeal.features.clubs.rounds_steward import Steward
from samedeal.features.clubs.store import Clubs
from samedeal.features.games.dealer import Dealer
from samedeal.features.games.ledger import Ledger
from samedeal.features.notifications.notifier import Notifier
from samedeal.features.rooms.entering import Entrance
from samedeal.transport.context import Context
from samedeal.transport.previews import Preview, always


def install(
    context: Context, clubs: Clubs, entrance: Entrance, dealer: Dealer, ledger: Ledger, notifier: Notifier
) -> RoundPages:
    jobs, pages = context.node.jobs, RoundPages(context.database, clubs)
    steward = Steward(context, clubs, entrance, dealer, notifier)
    rhythms = Rhythms(context, clubs, steward)
    eraser = RoundEraser(context.database, notifier)
    jobs.define(steward.JOB, steward.see_to)
    jobs.define(rhythms.JOB, rhythms.see_to)
    ledger.on_recorded.append(steward.recorded)
    ledger.on_erased.append(eraser.attempt_erased)
    context.on_player_changed.append(eraser.player_changed)
    clubs.on_deleted.append(eraser.club_deleted)
    clubs.on_change += [steward.club_changed, rhythms.club_changed]
    notifier.sources.append(pages.to_play)
    context.serve(RoundHandlers(context, clubs, entrance, steward))
    context.serve(pages)
    context.pages.paths.append("/round/{round}")
    turn = Preview("Your turn", "One deal of solitaire, and one attempt each. Play it when you like.")
    context.pages.previews["/round/{round}"] = always(turn)
    return pages
