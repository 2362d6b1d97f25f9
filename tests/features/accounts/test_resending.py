"""A request that is sent again, because its reply was lost, takes effect once."""

import pytest

from samedeal.errors import Refused
from samedeal.features.accounts.store import PlayerStore
from samedeal.storage.timekeeper import TTL_MARGIN_S
from tests.support.site import Site

ONCE = "c3a1f0d9be7748d2"


async def test_a_resent_hello_gives_the_same_player_with_secrets_that_work(server, wire):
    lost, resent = [await wire(server, name="twice", once=ONCE) for _ in range(2)]
    assert resent.me["player"] == lost.me["player"]
    assert (await wire(server, token=resent.me["token"])).me["player"] == lost.me["player"]
    checks = [await resent.ok("check_recovery", recovery=each.me["recovery"]) for each in (lost, resent)]
    assert [check["works"] for check in checks] == [False, True]
    assert (await wire(server, name="twice", once=ONCE[::-1])).me["player"] != lost.me["player"]


async def test_a_resent_create_gives_its_sender_the_same_room(server, wire):
    north, south = await wire(server, name="north"), await wire(server, name="south")
    again = await wire(server, token=north.me["token"])
    first, resent, other = [(await each.ok("create", once=ONCE))["code"] for each in (north, again, south)]
    assert first == resent != other
    assert (await north.ok("create"))["code"] != first


async def test_a_one_time_code_can_be_resent_by_its_first_user_alone_and_outlasts_a_ban(database):
    site = Site(database)
    players, north = PlayerStore(database), await site.join("north")
    code = await players.new_one_time_code(north.id)
    await site.moderation.ban(north.id, banned=True)
    with pytest.raises(Refused, match="banned"):
        await players.redeem(code, "while banned")
    await site.moderation.ban(north.id, banned=False)

    assert await players.redeem(code, ONCE) is not None
    assert [await players.redeem(code, other) for other in (ONCE[::-1], None)] == [None, None]
    player, token, recovery = await players.redeem(code, ONCE)
    assert player == await players.identify(token) == (await players.recover(recovery))[0] == north


async def test_a_one_time_code_lasts_a_day_of_the_servers_time_whatever_the_wall_clock_does(site):
    codes = [await site.players.new_one_time_code(site.north.id) for _ in range(2)]
    keys = await site.database.redis.keys("*:lent:*")
    assert [await site.database.redis.ttl(key) > TTL_MARGIN_S for key in keys] == [True, True]

    site.now += 86_400_000 - 1
    assert await site.players.redeem(codes[0]) is not None
    site.now += 1
    assert await site.players.redeem(codes[1]) is None
