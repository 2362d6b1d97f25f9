"""Commentary over real sockets, and in replays."""

import asyncio

import psutil
import pytest

from samedeal.errors import Refused
from samedeal.race.events import Entrant
from tests.features.analysis.games import BLUNDER, LOST, SETTINGS, SOUND, CountingWorkers
from tests.support.races import Run, paced
from tests.support.samples import MISTAKE_101, UNLUCKY_83, Win, shortest_win
from tests.support.site import Site
from tests.support.sockets import play_all, start_race


async def slip_heard_by(spectator):
    def slips(push):
        return [moment for moment in push["story"]["moments"] if moment["kind"] == "slip"]

    return slips(await spectator.next("commentary", where=slips))[0]


async def test_it_reaches_those_who_ask_and_never_someone_who_is_racing(server, player, wire):
    north, south = await player(server, "north"), await wire(server, name="south")
    assert await south.refusal("follow_commentary") == "not_in_room"
    code = await north.create_room(**SETTINGS)
    await south.ok("join", room=code)
    second_tab = await wire(server, token=south.me["token"])
    eager, old = await wire(server), await wire(server)
    for spectator in (second_tab, eager, old):
        await spectator.ok("watch", room=code)
    for listener in (south, second_tab, eager):
        await listener.ok("follow_commentary")
    await south.ok("ready")
    await north.ready()
    await north.started()
    await play_all(north, LOST)

    slip = await slip_heard_by(eager)
    assert (slip["seat"], slip["number"], slip["move"]) == (0, len(SOUND) + 1, BLUNDER)
    assert slip["blame"]["chance"] < 100
    for deaf in (south, second_tab, old):
        await deaf.ok("sync")
        assert deaf.all("commentary") == []

    await south.ok("resign")
    assert await slip_heard_by(south) == slip
    assert south.all("commentary")[0]["whole"]


async def test_a_second_node_tells_what_the_first_found_and_asks_no_solver(
    start_server, redis_url, player, wire
):
    one, other = await asyncio.gather(start_server(redis=redis_url), start_server(redis=redis_url))
    north = await player(one, "north")
    code = await start_race(north, **SETTINGS)
    await play_all(north, LOST)
    slips = []
    for node in (one, other):
        spectator = await wire(node)
        await spectator.ok("watch", room=code)
        await spectator.ok("follow_commentary")
        slips.append(await slip_heard_by(spectator))
    assert slips[0] == slips[1]
    assert (has_solver(one), has_solver(other)) == (True, False)


def has_solver(server):
    return any("spawn_main" in " ".join(child.cmdline()) for child in psutil.Process(server.pid).children())


async def test_a_replays_story_is_worked_out_once_for_all_its_readers(database):
    solver = CountingWorkers()
    site = await Site.founded(database, solver)
    wander = (*LOST, "U", "U", "U", "U", "D", "R")
    race = await site.race(Run(site.north, 60_000, wander), win=Win("thoughtful", "113", ()))
    stories = await asyncio.gather(*(site.get(f"races/{race.id}/commentary") for _ in range(5)))
    assert [(m["kind"], m["move"]) for m in stories[0]["moments"]][:2] == [
        ("slip", BLUNDER),
        ("recovery", None),
    ]
    assert [m["kind"] for m in stories[0]["moments"]][-2:] == ["restart", "resigned"]
    assert stories == [stories[0]] * 5
    assert len(solver.asked) == len(set(solver.asked)) < len(wander) / 2

    other_node = Site(database, CountingWorkers())
    assert await other_node.get(f"races/{race.id}/commentary") == stories[0]
    assert other_node.context.node.workers.asked == []


@pytest.mark.parametrize(
    ("deal", "moves", "verdict"), [(83, UNLUCKY_83, "unlucky"), (101, MISTAKE_101, "mistake")]
)
async def test_the_story_and_the_review_judge_a_losing_move_alike(site, deal, moves, verdict):
    race = await site.race(Run(site.north, 60_000, tuple(moves)), win=Win("trigon", str(deal), ()))
    review = await site.get(f"races/{race.id}/0/review")
    [slip] = [m for m in (await site.get(f"races/{race.id}/commentary"))["moments"] if m["kind"] == "slip"]
    better = review["better"] and next(move for move in review["line"] if move != "D")
    assert (review["verdict"], bool(better)) == (verdict, verdict == "mistake")
    assert slip["blame"] == {"verdict": verdict, "chance": review["chance"], "better": better}


async def test_only_so_many_slips_of_a_race_are_judged(site):
    moves = (*UNLUCKY_83, *["U", UNLUCKY_83[-1]] * 14)
    race = await site.race(Run(site.north, 60_000, moves), win=Win("trigon", "83", ()))
    slips = [m for m in (await site.get(f"races/{race.id}/commentary"))["moments"] if m["kind"] == "slip"]
    assert [slip["blame"] is not None for slip in slips] == [True] * 12 + [False] * 3


async def test_a_ghost_that_wins_after_the_race_has_its_line(site):
    ghost = Entrant("ghost", "south", "ghost", paced(shortest_win().moves, 90_000))
    race = await site.race(Run(site.north, 5000, 2), origin="ghost", scripted=[ghost])
    last = (await site.get(f"races/{race.id}/commentary"))["moments"][-1]
    assert (last["ms"], last["seat"], last["kind"]) == (90_000, 1, "won")


async def test_a_secret_deals_replay_has_no_story(site):
    race = await site.race(Run(site.north, 60_000), daily="2025-06-18")
    with pytest.raises(Refused, match="secret"):
        await site.get(f"races/{race.id}/commentary")
