"""Rounds: one sealed deal, played apart before a deadline, by a club's members or by two friends."""

from samedeal.features.clubs.rounds_erasing import RoundEraser
from samedeal.features.clubs.rounds_handlers import RoundHandlers
from samedeal.features.clubs.rounds_pages import RoundPages
from samedeal.features.clubs.rounds_rhythm import Rhythms
from samedeal.features.clubs.rounds_steward import RoundService
from samedeal.features.clubs.store import ClubStore
from samedeal.features.games.dealer import Dealer
from samedeal.features.games.ledger import RaceArchive
from samedeal.features.notifications.notifier import Notifier
from samedeal.features.rooms.entering import RoomService
from samedeal.transport.context import Context
from samedeal.transport.previews import Preview, always


def install(
    context: Context,
    clubs: ClubStore,
    room_service: RoomService,
    dealer: Dealer,
    race_archive: RaceArchive,
    notifier: Notifier,
) -> RoundPages:
    jobs, pages = context.node.jobs, RoundPages(context.database, clubs)
    round_service = RoundService(context, clubs, room_service, dealer, notifier)
    rhythms = Rhythms(context, clubs, round_service)
    eraser = RoundEraser(context.database, notifier)
    jobs.define(round_service.JOB, round_service.run_job)
    jobs.define(rhythms.JOB, rhythms.run_job)
    race_archive.on_recorded.append(round_service.recorded)
    race_archive.on_erased.append(eraser.attempt_erased)
    context.on_player_changed.append(eraser.player_changed)
    clubs.on_deleted.append(eraser.club_deleted)
    clubs.on_change += [round_service.club_changed, rhythms.club_changed]
    notifier.sources.append(pages.to_play)
    context.serve(RoundHandlers(context, clubs, room_service, round_service))
    context.serve(pages)
    context.pages.paths.append("/round/{round}")
    turn = Preview("Your turn", "One deal of solitaire, and one attempt each. Play it when you like.")
    context.pages.previews["/round/{round}"] = always(turn)
    return pages
