"""What followers hear of a stage under way, and the organiser's way on from a stalled heat."""

import pytest

from samedeal.client import Refused
from samedeal.features.games import Sealed, SharedDeals
from samedeal.race.occasions import stage_deal
from samedeal.storage.memory import in_memory
from tests.support.nodes import running_node
from tests.support.samples import shortest_win
from tests.support.sockets import play_all

WIN = shortest_win()


@pytest.fixture
async def node():
    async with running_node(in_memory()) as node:
        yield node


async def create(organiser, name="Cup"):
    made = await organiser.request("create_tournament", name=name, settings={"countdown": 0})
    return made["tournament"]


async def test_a_heat_shows_how_each_racer_stands_and_its_organiser_can_end_a_stall(
    set_timers, node, player, wire
):
    organiser, follower = await player(node, "organiser"), await wire(node)
    cup = await create(organiser)
    await SharedDeals(node.context.database).propose(stage_deal(cup, 1), Sealed(int(WIN.deal), "5a17"))
    racers = [await player(node, name) for name in ("north", "south", "east", "west")]
    for racer in racers:
        await racer.request("enter_tournament", tournament=cup)
    await organiser.request("start_stage", tournament=cup)
    for racer in racers:
        await racer.join((await racer.request("heat", tournament=cup))["code"])
        await racer.started()
    north, south, *_ = racers
    await play_all(north, WIN.moves)
    await south.resign()

    await follower.ok("follow_tournament", tournament=cup)
    race = south.room["race"]
    assert (await follower.next("tournament"))["heats"] == [
        {
            "starts": race["starts"],
            "stalled": False,
            "status": ["won", "resigned", "racing", "racing"],
            "ms": [race["racers"][0]["ms"], race["retired"][1], None, None],
        }
    ]
    with pytest.raises(Refused, match="still playing"):
        await organiser.request("stop_heats", tournament=cup)

    set_timers(STALL_MS=0)
    await follower.next("tournament", where=lambda news: news["heats"][0]["stalled"])
    with pytest.raises(Refused, match="Only the organiser"):
        await north.request("stop_heats", tournament=cup)
    await organiser.request("stop_heats", tournament=cup)
    await follower.next("tournament", where=lambda news: news["phase"] == "finished")
    assert (await node.get(f"/api/tournaments/{cup}")).json()["winner"] == "north"


async def test_a_socket_keeps_following_its_latest_tournaments_if_it_asks_to(monkeypatch, node, player, wire):
    monkeypatch.setattr("samedeal.features.tournaments.news._MOST_FOLLOWED", 2)
    monkeypatch.setattr("samedeal.features.tournaments.news._TICK_S", 0.02)
    organiser, follower = await player(node, "organiser"), await wire(node)
    cups = [await create(organiser, name) for name in ("First", "Second", "Third")]

    async def heard_after(change, awaited):
        """Changes every tournament, and gives those of which there was news."""
        await follower.ok("sync")
        earlier = len(follower.all("tournament"))
        for cup in cups:
            await organiser.request(change, tournament=cup)
            if cup in awaited:
                await follower.next("tournament", where=lambda news, cup=cup: news["tournament"] == cup)
        return {news["tournament"] for news in follower.all("tournament")[earlier:]}

    for cup in cups:
        await follower.ok("follow_tournament", tournament=cup, keep=True)
        await follower.next("tournament")
    assert await heard_after("enter_tournament", cups[1:]) == set(cups[1:])
    await follower.ok("follow_tournament", tournament=cups[2])
    await follower.next("tournament")
    assert await heard_after("withdraw", cups[2:]) == {cups[2]}
