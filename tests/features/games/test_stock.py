import asyncio

from samedeal.features.games.stock import Stock
from samedeal.rules.deals import LAST_DEAL
from samedeal.rules.games import GAMES

TRIGON = GAMES["trigon"]


async def test_a_deal_comes_back_exactly_and_only_from_its_own_shelf(database):
    stock = Stock(database)
    await stock.add(TRIGON, "easy", LAST_DEAL)
    assert await stock.take(TRIGON, "hard") is None
    assert await stock.take(GAMES["thoughtful"], "easy") is None
    assert await stock.count(TRIGON, "easy") == 1
    assert await stock.take(TRIGON, "easy") == LAST_DEAL
    assert await stock.count(TRIGON, "easy") == 0


async def test_nodes_that_take_at_once_never_get_the_same_deal(database):
    for number in range(1, 11):
        await Stock(database).add(TRIGON, "easy", number)
    taken = await asyncio.gather(*(Stock(database).take(TRIGON, "easy") for _ in range(12)))
    assert sorted(number or 0 for number in taken) == [0, 0, *range(1, 11)]
