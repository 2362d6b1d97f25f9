import asyncio

import pytest

from samedeal.features.daily.attempts import Daily
from samedeal.features.deals.dealer import Dealer
from samedeal.features.deals.stock import Stock
from samedeal.rules.games import GAMES

TRIGON, THOUGHTFUL = GAMES["trigon"], GAMES["thoughtful"]
DAY, NEXT_DAY = "2025-06-18", "2025-06-19"


@pytest.fixture
def nodes(database):
    return [Daily(database, Dealer(database, workers=None)) for _ in range(3)]


async def test_every_node_deals_the_same_sealed_deal_until_the_next_day(nodes, database):
    sealed = range(101, 105)
    for number in sealed:
        await Stock(database).add(TRIGON, "medium", number)
    (deal,) = set(await asyncio.gather(*(node.deal(TRIGON, DAY) for node in nodes)))
    assert deal[0] in sealed
    assert set(deal).isdisjoint(await nodes[0].deal(TRIGON, NEXT_DAY))
    assert await nodes[1].deal(TRIGON, DAY) == deal


async def test_a_player_gets_one_room_for_each_game_and_day(nodes):
    claims = (node.claim(TRIGON, DAY, "north", f"ROOM{n}") for n, node in enumerate(nodes))
    (code,) = set(await asyncio.gather(*claims))
    assert await nodes[0].claim(TRIGON, DAY, "north", "AGAIN") == code
    for other in ((TRIGON, DAY, "south"), (TRIGON, NEXT_DAY, "north"), (THOUGHTFUL, DAY, "north")):
        assert await nodes[0].claim(*other, "FRESH") == "FRESH"
