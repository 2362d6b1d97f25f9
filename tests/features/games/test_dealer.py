import asyncio
from contextlib import asynccontextmanager

import pytest

from samedeal.errors import Unreadable
from samedeal.features.games import deals
from samedeal.features.games.deals import Dealer, DealPool, SharedDeals
from samedeal.rules.board import Board
from samedeal.rules.deals import LAST_DEAL, deal_numbered
from samedeal.rules.games import GAMES
from samedeal.runtime.background import Background
from samedeal.runtime.workers import Workers
from samedeal.solver.dealing import Appraisal
from samedeal.solver.difficulty import DIFFICULTIES, is_graded
from samedeal.solver.search import Budget, decide
from samedeal.storage.memory import in_memory
from samedeal.storage.remote import connect
from samedeal.storage.steps import STEPS
from tests.solver.verdicts import start
from tests.support.waiting import wait_until

TRIGON, DRAW_ONE = GAMES["trigon"], GAMES["thoughtful-draw1-split"]


@pytest.fixture(scope="module")
async def workers():
    async with Workers(1) as workers:
        yield workers


@pytest.fixture
def two_easy_deals(monkeypatch):
    monkeypatch.setattr(deals, "_KINDS", [(TRIGON, "easy"), (DRAW_ONE, "easy")])
    monkeypatch.setattr(deals, "_IN_USE", 2)
    monkeypatch.setattr(deals, "_RESERVE", 0)
    monkeypatch.setattr(deals, "_RETRY_SECONDS", 0.01)


def dealer_on(database, workers):
    return Dealer(DealPool(database), SharedDeals(database), workers)


@asynccontextmanager
async def stocking(dealer):
    """Stops as a node does, which cancels again if Redis's client has swallowed a cancellation."""
    background = Background()
    task = background.start(dealer.fill_pool())
    try:
        yield
        assert not task.done()
    finally:
        await background.stop()


async def filled(dealer, game=TRIGON):
    async def is_full():
        return (await dealer.pool_sizes())[game, "easy"] >= 2

    await wait_until(is_full)


@pytest.mark.parametrize("difficulty", DIFFICULTIES)
async def test_an_empty_stock_still_gives_a_winnable_deal_of_the_right_grade(workers, difficulty):
    number = await dealer_on(in_memory(), workers).sealed(DRAW_ONE, difficulty)
    assert number > 2**32
    assert decide(DRAW_ONE, start(DRAW_ONE, number), Budget()) == "winnable"
    assert is_graded(DRAW_ONE, deal_numbered(number), difficulty)


async def test_a_stocked_deal_needs_no_solver(database):
    await DealPool(database).add(TRIGON, "hard", 12345)
    assert await dealer_on(database, workers=None).sealed(TRIGON, "hard") == 12345


async def test_two_nodes_refill_what_they_take_and_repeat_no_deal(database, workers, two_easy_deals):
    north, south = dealer_on(database, workers), dealer_on(database, workers)
    async with stocking(north), stocking(south):
        await filled(north)
        numbers = await asyncio.gather(*(node.sealed(TRIGON, "easy") for node in (north, south) * 2))
        assert len(set(numbers)) == 4
        await filled(south)
        assert await DealPool(database).count(TRIGON, "easy") <= 3


async def test_stocking_goes_on_after_redis_was_away(own_redis, workers, two_easy_deals):
    database = await connect(own_redis.url)
    dealer = dealer_on(database, workers)
    own_redis.kill()
    async with stocking(dealer):
        with pytest.raises(deals.UNAVAILABLE):
            await dealer.sealed(TRIGON, "easy")
        await asyncio.to_thread(own_redis.start)
        await filled(dealer)
    await database.aclose()


async def test_a_kind_of_deal_has_a_small_reserve_until_it_is_used(workers, two_easy_deals, monkeypatch):
    monkeypatch.setattr(deals, "_RESERVE", 1)
    dealer = dealer_on(in_memory(), workers)
    async with stocking(dealer):
        await filled(dealer)
        assert await dealer.pool_sizes() == {(TRIGON, "easy"): 2, (DRAW_ONE, "easy"): 1}
        await dealer.sealed(DRAW_ONE, "easy")
        await filled(dealer, DRAW_ONE)


async def test_every_game_and_difficulty_is_kept_ready():
    sizes = await dealer_on(in_memory(), None).pool_sizes()
    assert set(sizes) == {(game, each) for game in GAMES.values() for each in DIFFICULTIES}


async def test_the_migration_drops_the_deals_that_were_not_checked_for_fairness(database):
    await database.redis.sadd("samedeal:stock:trigon:hard", "12345")
    assert await DealPool(database).count(TRIGON, "hard") == 1
    shared = await SharedDeals(database).propose("daily:2027-01-01", deals.Sealed(54321, "salt"))
    await STEPS[2](database)
    assert await DealPool(database).count(TRIGON, "hard") == 0
    assert await SharedDeals(database).get("daily:2027-01-01") == shared


async def test_seeds_are_appraised_and_bots_given_a_line(workers):
    dealer = dealer_on(in_memory(), workers)
    assert await dealer.appraise(TRIGON, "2") == Appraisal(2, "unwinnable", 3)
    assert Board.dealt(TRIGON, deal_numbered(3)).play_all(await dealer.bot_line(TRIGON, 3)).position.won
    with pytest.raises(Unreadable):
        await dealer.appraise(TRIGON, "0")


async def test_every_node_seals_the_same_deal_under_one_name_and_another_under_the_next(database):
    nodes = [dealer_on(database, workers=None) for _ in range(3)]
    sealed = range(101, 105)
    for number in sealed:
        await DealPool(database).add(TRIGON, "medium", number)
    (deal,) = set(await asyncio.gather(*(node.seal(TRIGON, "medium", "today") for node in nodes)))
    assert deal.number in sealed
    assert set(deal).isdisjoint(await nodes[0].seal(TRIGON, "medium", "tomorrow"))
    assert await nodes[1].seal(TRIGON, "medium", "today") == deal


async def test_a_deal_comes_back_exactly_and_only_from_its_own_game_and_difficulty(database):
    pool = DealPool(database)
    await pool.add(TRIGON, "easy", LAST_DEAL)
    assert await pool.take(TRIGON, "hard") is None
    assert await pool.take(GAMES["thoughtful"], "easy") is None
    assert await pool.count(TRIGON, "easy") == 1
    assert await pool.take(TRIGON, "easy") == LAST_DEAL
    assert await pool.count(TRIGON, "easy") == 0


async def test_nodes_that_take_at_once_never_get_the_same_deal(database):
    for number in range(1, 11):
        await DealPool(database).add(TRIGON, "easy", number)
    taken = await asyncio.gather(*(DealPool(database).take(TRIGON, "easy") for _ in range(12)))
    assert sorted(number or 0 for number in taken) == [0, 0, *range(1, 11)]
