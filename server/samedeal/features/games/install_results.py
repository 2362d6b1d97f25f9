"""Finished races: the archive, replays, records and histories."""

from samedeal.features.games.erasing import ERASE_JOB, RaceEraser
from samedeal.features.games.handlers import ResultHandlers
from samedeal.features.games.ledger import RaceArchive
from samedeal.features.games.previews import RacePreviews
from samedeal.transport.context import Context


def install(context: Context) -> RaceArchive:
    race_archive = RaceArchive(context.database, context.node.projections)
    eraser = RaceEraser(context.database, context.node.jobs, race_archive)
    context.node.jobs.define(ERASE_JOB, eraser.run_job)
    context.on_player_changed.append(eraser.player_changed)
    race_archive.on_recorded.append(eraser.recorded)
    context.serve(ResultHandlers(context.database, race_archive))
    context.pages.paths.append("/race/{race}")
    previews = RacePreviews(context.database)
    context.pages.previews |= {"/race/{race}": previews.replay, "/ghost/{race}/{seat}": previews.challenge}
    return race_archive
