"""What a node must not do on the wrong side of a split."""

import asyncio
import contextlib

import pytest

from samedeal.errors import SameDealError
from samedeal.features.games import Sealed, SharedDeals
from samedeal.race.days import Calendar
from samedeal.rules.games import GAMES
from samedeal.storage import database as databases
from samedeal.storage.database import Unavailable
from samedeal.storage.once import Once
from samedeal.storage.remote import connect
from tests.support.clubs import DAY, Club, ask, round_service_of
from tests.support.nodes import running_node
from tests.support.proxy import Proxy
from tests.support.site import Site
from tests.support.sockets import start_race
from tests.support.waiting import wait_until


@pytest.fixture(autouse=True)
def impatient(monkeypatch):
    monkeypatch.setattr(databases, "_REPLICA_TIMEOUT_MS", 1)


@pytest.fixture
async def site(redis_url):
    async with contextlib.aclosing(await connect(redis_url)) as database:
        yield await Site.founded(database)


async def is_put_off(site, work):
    """All that is stored so far lies on a primary that no replica follows, and which may be replaced."""
    site.database.replicas = 1
    with pytest.raises(Unavailable):
        await asyncio.wait_for(work, 5)


async def test_a_resend_is_not_told_of_a_club_that_may_be_lost(site):
    request = {"id": 7, "name": "Owls", "timezone": "UTC"}
    await ask(site, site.north, "create_club", **request)
    await is_put_off(site, ask(site, site.north, "create_club", **request))


async def test_a_resend_is_not_told_of_a_round_that_may_be_lost(site):
    club, closes = await Club.of(site, site.north), await site.database.now() + DAY
    await ask(site, site.north, "open_round", id=7, club=club.id, closes=closes)
    await is_put_off(site, ask(site, site.north, "open_round", id=7, club=club.id, closes=closes))


async def test_a_daily_attempt_is_not_begun_on_a_claim_that_may_be_lost(site):
    today = Calendar().day_of(await site.database.now())
    await site.claim_daily(site.north, today, "ACDEFH")
    await is_put_off(site, ask(site, site.north, "daily", game="trigon", day=today))


async def test_a_job_is_not_dropped_on_the_word_of_such_a_primary(site):
    await is_put_off(site, round_service_of(site).run_job("0123456789abcdef"))


async def test_a_club_is_not_erased_on_the_word_of_such_a_primary(site):
    await is_put_off(site, site.services.clubs.service.run_job("0123456789"))


async def test_a_resend_is_not_told_of_an_entry_that_may_be_lost(site):
    made = await ask(site, site.north, "create_tournament", name="Cup")
    await ask(site, site.south, "enter_tournament", tournament=made.tournament)
    await is_put_off(site, ask(site, site.south, "enter_tournament", tournament=made.tournament))


async def test_nobody_is_dealt_a_shared_deal_that_may_be_picked_anew(site):
    await SharedDeals(site.database).propose("round:1", Sealed(1, "5a17"))
    await is_put_off(site, site.services.games.dealer.seal(GAMES["trigon"], "any", "round:1"))


async def test_a_request_is_not_taken_for_remembered(site):
    await is_put_off(site, Once(site.database, "create").settle("ACDEFH"))


async def test_a_token_that_it_does_not_know_is_not_turned_away(site):
    """A browser would forget its player, whom the next primary may well know."""
    await is_put_off(site, site.players.identify(site.north.id + "issued-on-the-other-side"))


@pytest.fixture
async def node_on():
    async with contextlib.AsyncExitStack() as stack:

        async def start(url):
            database = await stack.enter_async_context(contextlib.aclosing(await connect(url)))
            return await stack.enter_async_context(running_node(database))

        yield start


async def test_an_end_is_not_shown_until_the_replicas_have_it(redis_url, node_on, player):
    near, far = await node_on(redis_url), await node_on(redis_url)
    north, watcher = await player(near, "north"), await player(far)
    await watcher.watch(code := await start_race(north))
    far.context.database.replicas = 1

    await north.resign()
    await north.finished()
    await watcher.request("ping")
    assert far.context.node.rooms.loaded[code].room.race.ended is None

    far.context.database.replicas = 0
    await watcher.finished()


@pytest.fixture
async def to_redis(redis_url, shared_redis, set_timers):
    set_timers(CUT_OFF_MS=0)
    async with Proxy(shared_redis.port) as proxy:
        yield proxy


async def test_players_leave_a_node_that_is_cut_off(redis_url, to_redis, node_on, player):
    sound, doomed = await node_on(redis_url), await node_on(f"redis://127.0.0.1:{to_redis.port}")
    await wait_until(lambda: not doomed.context.node.heartbeat.alone)
    # Entering the room takes a second socket.
    async with Proxy(doomed.port, doomed.port, sound.port) as balancer:
        north = await player(balancer, "north")
        await start_race(north)
        assert not sound.context.sessions

        to_redis.offline = True
        to_redis.cut()
        await asyncio.wait_for(north.play("D"), 20)
        with pytest.raises(SameDealError, match="HTTP 503"):
            await player(doomed, "south")


async def test_players_wait_on_a_node_that_is_the_only_one(to_redis, node_on, player):
    node = await node_on(f"redis://127.0.0.1:{to_redis.port}")
    await start_race(await player(node, "north"))
    to_redis.offline = True
    to_redis.cut()
    await wait_until(lambda: not node.context.node.heartbeat.ready)
    assert not node.context.node.heartbeat.cut_off
