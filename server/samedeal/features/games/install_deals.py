"""Where deals come from: the stock of sealed ones, typed seeds, and those that several rooms share."""

from typing import Final

from prometheus_client import Gauge

from samedeal.features.games.dealer import Dealer
from samedeal.features.games.deals_handlers import DealHandlers
from samedeal.transport.context import Context

_STOCK: Final = Gauge("samedeal_deal_stock", "Sealed deals in stock.", ["game", "difficulty"])


def install(context: Context) -> Dealer:
    dealer = Dealer(context.database, context.node.workers)

    async def count_stock() -> None:
        for (game, difficulty), count in (await dealer.stocked()).items():
            _STOCK.labels(game.id, difficulty).set(count)

    context.before_metrics.append(count_stock)
    context.serve(DealHandlers())
    context.pages.paths.append("/record")
    if context.options.stock:
        context.node.every(1, dealer.keep_stocked)
    return dealer
