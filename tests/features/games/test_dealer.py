import asyncio
from contextlib import asynccontextmanager

import pytest

from samedeal.errors import Unreadable
from samedeal.features.games import dealer as dealing
from samedeal.features.games.dealer import Appraisal, Dealer
from samedeal.features.games.stock import Stock
from samedeal.rules.board import Board
from samedeal.rules.deals import deal_numbered
from samedeal.rules.games import GAMES
from samedeal.runtime.workers import Workers
from samedeal.solver.difficulty import DIFFICULTIES, is_graded
from samedeal.solver.search import Budget, decide
from samedeal.storage.memory import in_memory
from samedeal.storage.remote import connect
from tests.solver.verdicts import start
from tests.support.waiting import wait_until

TRIGON, DRAW_ONE = GAMES["trigon"], GAMES["thoughtful-draw1-split"]


@pytest.fixture(scope="module")
async def workers():
    async with Workers(1) as workers:
        yield workers


@pytest.fixture
def one_shelf(monkeypatch):
    monkeypatch.setattr(dealing, "_SHELVES", {(TRIGON, "easy"): 2})
    monkeypatch.setattr(dealing, "_RETRY_SECONDS", 0.01)


@asynccontextmanager
async def stocking(dealer):
    task = asyncio.create_task(dealer.keep_stocked())
    try:
        yield
        assert not task.done()
    finally:
        task.cancel()
        await asyncio.wait([task])


async def filled(dealer):
    async def is_full():
        return (await dealer.stocked())[TRIGON, "easy"] >= 2

    await wait_until(is_full)


@pytest.mark.parametrize("difficulty", DIFFICULTIES)
async def test_an_empty_stock_still_gives_a_winnable_deal_of_the_right_grade(workers, difficulty):
    number = await Dealer(in_memory(), workers).sealed(DRAW_ONE, difficulty)
    assert number > 2**32
    assert decide(DRAW_ONE, start(DRAW_ONE, number), Budget()) == "winnable"
    assert is_graded(DRAW_ONE, deal_numbered(number), difficulty)


async def test_a_stocked_deal_needs_no_solver(database):
    await Stock(database).add(TRIGON, "hard", 12345)
    assert await Dealer(database, workers=None).sealed(TRIGON, "hard") == 12345


async def test_two_nodes_refill_what_they_take_and_repeat_no_deal(database, workers, one_shelf):
    north, south = Dealer(database, workers), Dealer(database, workers)
    async with stocking(north), stocking(south):
        await filled(north)
        numbers = await asyncio.gather(*(node.sealed(TRIGON, "easy") for node in (north, south) * 2))
        assert len(set(numbers)) == 4
        await filled(south)
        assert await Stock(database).count(TRIGON, "easy") <= 3


async def test_stocking_goes_on_after_redis_was_away(own_redis, workers, one_shelf):
    database = await connect(own_redis.url)
    dealer = Dealer(database, workers)
    own_redis.kill()
    async with stocking(dealer):
        with pytest.raises(dealing.UNAVAILABLE):
            await dealer.sealed(TRIGON, "easy")
        await asyncio.to_thread(own_redis.start)
        await filled(dealer)
    await database.aclose()


async def test_every_kind_of_deal_has_a_shelf(workers):
    shelves = list(await Dealer(in_memory(), workers).stocked())
    assert len(set(shelves)) == len(GAMES) * len(DIFFICULTIES)
    assert shelves[0] == (TRIGON, "easy")


async def test_seeds_are_appraised_and_bots_given_a_line(workers):
    dealer = Dealer(in_memory(), workers)
    assert await dealer.appraise(TRIGON, "2") == Appraisal(2, "unwinnable", 3)
    assert Board.dealt(TRIGON, deal_numbered(3)).play_all(await dealer.bot_line(TRIGON, 3)).position.won
    with pytest.raises(Unreadable):
        await dealer.appraise(TRIGON, "0")
