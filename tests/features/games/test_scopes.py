"""A race within an access scope does not exist for anyone else."""

import pytest

from samedeal.errors import Refused
from samedeal.features.accounts import scope_key
from samedeal.features.games import SharedDeals
from samedeal.protocol.occasions import OpenRoom
from samedeal.race.days import day_of
from tests.support.races import NOON, Run


async def test_a_race_within_a_scope_is_on_no_route_of_an_outsider_and_on_no_board(site):
    await site.database.redis.sadd(scope_key("pair"), site.north.id, site.south.id)
    race = await site.race(Run(site.north, 60_000), Run(site.south, 70_000), occasion=OpenRoom("pair"))
    for path in (f"races/{race.id}", f"races/{race.id}/0/record", f"races/{race.id}/0/review"):
        await site.fetch(path, site.south)
        for outsider in (None, site.east):
            with pytest.raises(Refused, match="no such race"):
                await site.fetch(path, outsider)
    for board in ({}, {"board": "wins"}, {"board": "rating"}, {"deal": race.started.deal}):
        assert await site.board("name", **board) == []
    assert (await site.get(f"players/{site.north.id}"))["games"] == {}


async def test_a_history_pages_through_what_its_viewer_may_see(site):
    await site.database.redis.sadd(scope_key("a"), site.north.id, site.south.id)
    await site.database.redis.sadd(scope_key("b"), site.north.id)
    within = [None, "a", "b", "a", None, "b", "a"]
    races = [await site.race(Run(site.north, 5000, 3), occasion=OpenRoom(scope)) for scope in within]
    for viewer, seen in ((site.north, {None, "a", "b"}), (site.south, {None, "a"}), (None, {None})):
        expected = [race.id for race in reversed(races) if race.policy.scope in seen]
        path = f"players/{site.north.id}/races"
        pages = [await site.get(path, viewer, page=page, size=3) for page in (1, 2, 3)]
        assert [past["race"] for page in pages for past in page["races"]] == expected
        assert {page["total"] for page in pages} == {len(expected)}
    assert len([each async for each in site.moderation.history(site.north.id)]) == len(races)


async def test_a_shared_deal_can_be_revealed_early(site):
    race = await site.race(Run(site.north, 60_000), daily=day_of(NOON))
    with pytest.raises(Refused, match="secret"):
        await site.get(f"races/{race.id}")
    await SharedDeals(site.database).reveal(race.policy.shared_deal)
    assert (await site.get(f"races/{race.id}"))["deal"] == race.started.deal
