"""Real races over real sockets, read back over HTTP from another node."""

import asyncio
import json
import subprocess
import sys

import pytest

from samedeal.features.games import Sealed, SharedDeals
from samedeal.features.games.deals import DealPool
from samedeal.race.days import DAY_MS, day_of
from samedeal.rules.games import GAMES
from samedeal.storage.remote import connect
from tests.support.races import Run
from tests.support.samples import wins
from tests.support.server import two_nodes
from tests.support.site import Site
from tests.support.sockets import play_all, start_race
from tests.support.waiting import wait_until


class Fleet:
    def __init__(self, redis, database, nodes):
        self.redis, self.database, self.nodes = redis, database, nodes
        self.played_on, self.read_from = nodes

    async def json(self, path):
        reply = await self.read_from.get(f"/api/{path}")
        assert reply.status == 200, reply.text
        return reply.json()

    async def until(self, path, field):
        async def value():
            return (await self.json(path))[field]

        await wait_until(value, what=f"{field} in {path}")
        return await value()

    async def command(self, *args, input=None):
        command = [sys.executable, "-m", "samedeal", *args]
        done = await asyncio.to_thread(subprocess.run, command, input=input, capture_output=True, timeout=60)
        assert done.returncode == 0, done.stderr
        return done.stdout.decode()


@pytest.fixture(scope="module")
async def fleet(tmp_path_factory):
    async with two_nodes(tmp_path_factory) as (redis, nodes):
        database = await connect(redis.url)
        yield Fleet(redis, database, nodes)
        await database.aclose()


async def test_a_win_reaches_the_boards_live_and_the_operator_can_take_it_off(fleet, player, wire):
    win = wins("trigon")[0]
    await DealPool(fleet.database).add(GAMES["trigon"], "easy", int(win.deal))
    follower = await wire(fleet.read_from)
    await follower.ok("follow_results")
    north, south = await player(fleet.played_on, "north"), await player(fleet.read_from, "south")
    await start_race(north, south, seed=None)
    await play_all(north, win.moves)
    await south.resign()

    (entry,) = await fleet.until("leaderboards/trigon", "entries")
    await follower.next("results")
    assert (entry["player"], entry["ms"]) == (north.id, (await north.finished())[0]["ms"])
    assert (await fleet.json(f"leaderboards/trigon?board=rating&player={south.id}"))["me"]["rank"] == 2
    record = await fleet.read_from.get(f"/api/races/{entry['race']}/0/record")
    assert record.headers["Content-Disposition"] == f'attachment; filename="trigon-{win.deal}-0.txt"'
    assert json.loads(await fleet.command("verify", "--json", "-", input=record.body))["result"] == "won"
    assert (await fleet.json(f"races/{entry['race']}/1/review"))["verdict"] == "winnable"
    par = (await fleet.json(f"deals/{win.deal}/par?game=trigon"))["par"]
    (against_par,) = await fleet.until("leaderboards/trigon?board=par", "entries")
    assert against_par["over_par"] == len(win.moves) - par

    await fleet.command("admin", "void", entry["race"], "north", "--redis", fleet.redis.url)
    await follower.next("results")
    for board in ("board=fastest", "board=wins", "board=rating", "board=par", f"deal={win.deal}"):
        assert (await fleet.json(f"leaderboards/trigon?{board}"))["entries"] == []


async def test_a_ghost_race_counts_only_on_its_deal_and_follows_its_players_name(fleet, player):
    win = wins("thoughtful")[0]
    east = await player(fleet.played_on, "east")
    await start_race(east, game=win.game, seed=win.deal)
    await play_all(east, win.moves)
    (record,) = await fleet.until(f"leaderboards/thoughtful?deal={win.deal}", "entries")

    west = await player(fleet.read_from, "west")
    ghost = {"race": record["race"], "seat": record["seat"]}
    await west.join((await west.request("create", settings={"countdown": 0}, ghost=ghost))["code"])
    await west.ready()
    await west.started()
    await play_all(west, win.moves)
    await fleet.until(f"leaderboards/thoughtful?deal={win.deal}&player={west.id}", "me")
    await east.request("rename", name="far east")

    (race,) = (await fleet.json(f"players/{west.id}/races"))["races"]
    assert (race["origin"], race["rivals"][0]["kind"], race["rivals"][0]["name"]) == (
        "ghost",
        "ghost",
        "far east",
    )
    assert (await fleet.json(f"leaderboards/thoughtful?deal={win.deal}"))["total"] == 2
    assert (await fleet.json("leaderboards/thoughtful"))["total"] == 0


async def test_the_daily_deal_is_withheld_on_every_route(fleet, wire):
    game, salt = "thoughtful-split", "5ec4e7" * 5
    # A short number could turn up by chance, so this one is long, and its attempt is a short one.
    number = 71_938_246_501_928_374_655
    now = await fleet.database.now()
    for day in (day_of(now), day_of(now + DAY_MS)):
        await SharedDeals(fleet.database).propose(f"daily:{game}:{day}", Sealed(number, salt))
    racer, stranger = await wire(fleet.played_on, name="early"), await wire(fleet.read_from, name="curious")
    me = racer.me["player"]["id"]
    code = (await racer.ok("daily", game=game))["code"]
    key = (await racer.ok("join", room=code))["key"]
    race = (await racer.next("board"))["race"]
    day = racer.all("room")[-1]["occasion"]["day"]
    await racer.send("move", race=race, seq=1, after=0, move="D")
    await racer.next("ack")
    bodies = []

    async def statuses(*paths):
        replies = [await node.get(path) for node in fleet.nodes for path in paths]
        bodies.extend(reply.text for reply in replies)
        return {reply.status for reply in replies}

    async def try_every_route(replay_status):
        routes = [f"/api/races/{race}{tail}" for tail in ("", "/0/record", "/0/review")]
        assert await statuses(*routes) == {replay_status}
        assert await statuses(f"/api/rooms/{code}") == {403}
        assert await statuses(
            "/api/rooms",
            f"/api/daily/{game}?day={day}&player={me}",
            f"/api/leaderboards/{game}?player={me}",
            f"/api/leaderboards/{game}?deal={number}&player={me}",
            f"/api/players/{me}",
            f"/api/players/{me}/races",
            "/metrics",
        ) == {200}
        for kind, fields in (("watch", {"room": code}), ("watch", {"key": key}), ("join", {"room": code})):
            assert await stranger.refusal(kind, **fields) == "forbidden"

    await try_every_route(404)
    await racer.ok("resign", race=race)
    await fleet.until(f"daily/{game}?day={day}&player={me}", "attempt")
    await try_every_route(403)
    for anyone in (racer, stranger):
        assert await anyone.refusal("create", settings={}, ghost={"race": race, "seat": 0}) == "forbidden"
    assert await racer.refusal("rematch", race=race) == "forbidden"
    await racer.ok("join", room=code)

    assert racer.all("room")[-1]["race"]["ended"]
    assert all(room["race"] is None or room["race"]["cards"] is None for room in racer.all("room"))
    public = repr([bodies, stranger.heard, [node.log for node in fleet.nodes]])
    for secret in (str(number), salt):
        assert secret not in public + repr(racer.heard)
    assert race not in repr(bodies)
    assert f'"{code}"' not in repr(bodies)


async def test_a_past_daily_deal_is_open_to_all(fleet, wire):
    at = await fleet.database.now() - 2 * DAY_MS
    site = Site(fleet.database)
    race = await site.race(Run(await site.join("past"), 60_000), at=at, daily=day_of(at))
    (entry,) = (await fleet.json(f"daily/trigon?day={day_of(at)}"))["entries"]
    assert (await fleet.json(f"races/{entry['race']}"))["deal"] == race.started.deal
    challenger = await wire(fleet.played_on, name="challenger")
    await challenger.ok("create", settings={}, ghost={"race": race.id, "seat": 0})


async def test_a_ban_reaches_a_player_who_is_already_connected(fleet, wire):
    cheat = await wire(fleet.played_on, name="cheat")
    await Site(fleet.database).moderation.ban(cheat.me["player"]["id"], banned=True)
    assert await cheat.refusal("create", settings={}) == "banned"
    again = await wire(fleet.read_from, hello=False)
    assert await again.refusal("hello", token=cheat.me["token"]) == "banned"


async def test_errors_have_a_status_and_a_reason(fleet):
    for path, status, code in [
        ("races/%00%ff%7B", 404, "not_found"),
        ("players/%7D%7B", 404, "not_found"),
        ("leaderboards/chess", 404, "not_found"),
        ("leaderboards/trigon?page=-1", 400, "malformed"),
    ]:
        reply = await fleet.read_from.get(f"/api/{path}")
        assert (reply.status, reply.json()["error"]) == (status, code)
