import asyncio

import pytest

from samedeal.errors import Refused
from samedeal.features.games import Sealed
from samedeal.race.days import DAY_MS, daily_deal
from tests.support.clubs import ask
from tests.support.races import NOON

DAY, NEXT_DAY = "2025-06-18", "2025-06-19"
MIDNIGHT = NOON + DAY_MS // 2


@pytest.fixture
async def daily(site_with_rooms):
    site = site_with_rooms
    for game, day in (("trigon", DAY), ("trigon", NEXT_DAY), ("thoughtful", DAY)):
        await site.services.games.shared_deals.propose(daily_deal(game, day), Sealed(1, "5a17" * 8))

    async def daily(player, game="trigon", **fields):
        return (await ask(site, player, "daily", game=game, **fields)).code

    return daily


async def test_a_player_gets_one_room_for_each_game_and_day(site, daily):
    [code] = set(await asyncio.gather(*(daily(site.north) for _ in range(3))))
    others = [await daily(site.south), await daily(site.north, "thoughtful")]
    site.now = MIDNIGHT
    assert len({code, *others, await daily(site.north)}) == 4
    assert await daily(site.north, day=DAY) == code
    with pytest.raises(Refused, match="Only today's"):
        await daily(site.east, day=DAY)
