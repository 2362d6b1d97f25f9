"""Deals before they are played, races after they end, and practice without a clock."""

from typing import Final

from prometheus_client import Gauge

from samedeal.features.accounts import AccountsFeature, PlayerChanged
from samedeal.features.games.archive import ArchiveStore, RaceArchive, RaceErased, RaceRecorded, game_at
from samedeal.features.games.deals import Dealer, DealPool, Sealed, SharedDeals
from samedeal.features.games.erasing import ERASE_JOB, RaceEraser
from samedeal.features.games.handlers import DealHandlers, RaceHandlers, deal_number
from samedeal.features.games.history import RaceHistory
from samedeal.transport.context import Context, MetricsRequested

__all__ = [
    "ERASE_JOB",
    "ArchiveStore",
    "Dealer",
    "GamesFeature",
    "RaceArchive",
    "RaceErased",
    "RaceEraser",
    "RaceHistory",
    "RaceRecorded",
    "Sealed",
    "SharedDeals",
    "deal_number",
    "game_at",
]


_POOL_SIZE: Final = Gauge("samedeal_deal_stock", "Sealed deals in stock.", ["game", "difficulty"])


class GamesFeature:
    """Builds the dealer and the race archive, and plugs them into the node."""

    def __init__(self, context: Context, accounts: AccountsFeature) -> None:
        node, database = context.node, context.database
        players, scopes = accounts.players, accounts.scopes
        self.shared_deals = SharedDeals(database)
        self.dealer = Dealer(DealPool(database), self.shared_deals, node.workers)
        self.archive_store = ArchiveStore(database)
        self.race_archive = RaceArchive(context, self.archive_store, self.shared_deals, players, scopes)
        self.history = RaceHistory(context, self.shared_deals, players)
        self.eraser = RaceEraser(context, self.archive_store, players, scopes)

        node.jobs.define(ERASE_JOB, self.eraser.run_job)
        if context.options.stock:
            node.every(1, self.dealer.fill_pool)
        node.bus.subscribe(PlayerChanged, self.eraser.player_changed)
        node.bus.subscribe(RaceRecorded, self.eraser.race_recorded)
        node.bus.subscribe(MetricsRequested, self._measure_pool)
        context.serve(DealHandlers(context, self.dealer))
        context.serve(RaceHandlers(context, self.race_archive, self.history, players, scopes))
        context.pages.paths += ["/record", "/race/{race}", "/race/{race}/{seat}/{move}"]
        context.pages.paths += ["/learn", "/practise", "/challenge"]
        context.pages.paths += ["/relaxed/{game}", "/relaxed/{game}/{deal}"]
        context.pages.previews |= {
            "/race/{race}": self.history.replay_preview,
            "/ghost/{race}/{seat}": self.history.ghost_preview,
        }

    async def _measure_pool(self, _: MetricsRequested) -> None:
        for (game, difficulty), count in (await self.dealer.pool_sizes()).items():
            _POOL_SIZE.labels(game.id, difficulty).set(count)
