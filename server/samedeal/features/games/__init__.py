"""Deals before they are played, races after they end, and practice without a clock."""

from typing import Final

from prometheus_client import Gauge

from samedeal.features.accounts import AccountsFeature, PlayerChanged
from samedeal.features.games.archive import ArchiveStore
from samedeal.features.games.dealer import Dealer
from samedeal.features.games.deals_handlers import DealHandlers, deal_number
from samedeal.features.games.erasing import ERASE_JOB, RaceEraser, deleted_among
from samedeal.features.games.handlers import ResultHandlers, game_at
from samedeal.features.games.history import past_races
from samedeal.features.games.ledger import RaceArchive, RaceErased, RaceRecorded
from samedeal.features.games.previews import RacePreviews
from samedeal.features.games.relaxed_handlers import RelaxedHandlers
from samedeal.features.games.shared import Sealed, SharedDeals
from samedeal.transport.context import Context, MetricsRequested

__all__ = [
    "ERASE_JOB",
    "ArchiveStore",
    "Dealer",
    "GamesFeature",
    "RaceArchive",
    "RaceErased",
    "RaceRecorded",
    "Sealed",
    "SharedDeals",
    "deal_number",
    "deleted_among",
    "game_at",
    "past_races",
]


_STOCK: Final = Gauge("samedeal_deal_stock", "Sealed deals in stock.", ["game", "difficulty"])


class GamesFeature:
    def __init__(self, context: Context, accounts: AccountsFeature) -> None:
        node, database = context.node, context.database
        self.shared_deals = SharedDeals(database)
        self.dealer = Dealer(database, node.workers)
        self.archive_store = ArchiveStore(database)
        self.race_archive = RaceArchive(database, node.projections, node.bus)
        eraser = RaceEraser(database, node.jobs, node.bus)
        previews = RacePreviews(database)

        node.jobs.define(ERASE_JOB, eraser.run_job)
        if context.options.stock:
            node.every(1, self.dealer.keep_stocked)
        node.bus.subscribe(PlayerChanged, eraser.player_changed)
        node.bus.subscribe(RaceRecorded, lambda event: eraser.recorded(event.result))
        node.bus.subscribe(MetricsRequested, self._count_stock)
        context.serve(DealHandlers())
        context.serve(ResultHandlers(database, self.race_archive))
        context.serve(RelaxedHandlers(context, self.dealer))
        context.pages.paths += ["/record", "/race/{race}", "/race/{race}/{seat}/{move}"]
        context.pages.paths += ["/learn", "/relaxed/{game}", "/relaxed/{game}/{deal}"]
        context.pages.previews |= {
            "/race/{race}": previews.replay,
            "/ghost/{race}/{seat}": previews.challenge,
        }

    async def _count_stock(self, _: MetricsRequested) -> None:
        for (game, difficulty), count in (await self.dealer.stocked()).items():
            _STOCK.labels(game.id, difficulty).set(count)
