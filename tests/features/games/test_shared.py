import asyncio

from samedeal.features.games.dealer import Dealer
from samedeal.features.games.stock import Stock
from samedeal.rules.games import GAMES

TRIGON = GAMES["trigon"]


async def test_every_node_seals_the_same_deal_under_one_name_and_another_under_the_next(database):
    nodes = [Dealer(database, workers=None) for _ in range(3)]
    sealed = range(101, 105)
    for number in sealed:
        await Stock(database).add(TRIGON, "medium", number)
    (deal,) = set(await asyncio.gather(*(node.seal(TRIGON, "medium", "today") for node in nodes)))
    assert deal.number in sealed
    assert set(deal).isdisjoint(await nodes[0].seal(TRIGON, "medium", "tomorrow"))
    assert await nodes[1].seal(TRIGON, "medium", "today") == deal
