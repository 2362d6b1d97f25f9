import asyncio
import functools
import re

import pytest
from websockets.exceptions import InvalidStatus
from websockets.headers import build_authorization_basic

from samedeal.client import connect
from samedeal.errors import Refused
from samedeal.features.door.store import DoorStore
from samedeal.features.moderation.acts import Moderation
from samedeal.features.notices.devices import Devices
from samedeal.features.notices.notifier import Notifier
from samedeal.protocol.notices import RoundResult
from samedeal.protocol.registry import ROUTES
from samedeal.transport.limits import Limits
from tests.support.push import PushService
from tests.support.waiting import wait_until

TYPED = " ROSIE'S bluedoor "
OPEN = {"/healthz", "/readyz", "/door", "/robots.txt"}


@pytest.fixture
def start_node(start_node):
    return functools.partial(start_node, passphrase="Rosie\u2019s Blue Door")


def basic(password):
    return {"Authorization": build_authorization_basic("", password)}


def cookie_in(reply):
    return {"Cookie": reply.headers["Set-Cookie"].partition(";")[0]}


async def device_at(node, password=TYPED):
    return cookie_in(await node.get("/door", basic(password), "POST"))


async def key_of(node, device):
    return (await node.get("/api/server", device)).json()["key"]


async def status(node, headers):
    return (await node.get("/api/rooms", headers)).status


def everything_behind_the_door(node):
    pages = node.context.pages
    asked = [(route.method, route.path) for route in ROUTES if route.path not in OPEN]
    asked += [("GET", path) for path in (*pages.paths, *pages.files) if not path.startswith("/door/")]
    asked += [("GET", "/no/such"), ("GET", "/door/no-such"), ("PUT", "/api/rooms"), ("GET", "/index.html")]
    return [(method, re.sub(r"{\w+}", "1", path)) for method, path in asked]


async def test_a_stranger_gets_nothing_but_the_door_even_with_a_players_token(start_node, wire, player):
    node = await start_node()
    north = await player(node, "north", passphrase=TYPED)
    headers = {"Authorization": f"Bearer {north.token}"}

    assert {route.path for route in ROUTES if route.access == "public"} == OPEN
    for method, path in everything_behind_the_door(node):
        reply = await node.get(f"{path}?key=1", headers, method)
        assert (reply.status, reply.json()["error"]) == (401, "passphrase"), path
    with pytest.raises(InvalidStatus, match="401"):
        await wire(node)
    assert [(await node.get(path)).status for path in OPEN] == [200] * len(OPEN)
    assert "Disallow: /\n" in (await node.get("/robots.txt")).text

    page = await node.get("/r/AAAAAA", {"Accept": "text/html"})
    assert (page.status, page.headers["X-Robots-Tag"]) == (401, "noindex, nofollow")
    files = re.findall(r'(?:src|href)="\.(/door/[^"]+)', page.text)
    assert {(await node.get(file)).status for file in files} == {200}


async def test_a_program_is_told_at_once_what_is_wrong(start_node):
    node = await start_node()
    for passphrase, complaint in ((None, "needs its passphrase"), ("red door", "not the passphrase")):
        with pytest.raises(Refused, match=complaint):
            async with connect(node.url, passphrase=passphrase):
                pass


async def test_a_revoked_device_and_its_invitations_stop_working_on_every_node(start_node, database, wire):
    here, there = await start_node(), await start_node()
    host = await device_at(here)
    key = await key_of(here, host)
    guest = await device_at(there, key)
    socket = await wire(there, options={"additional_headers": host})
    assert await status(there, {"Cookie": f"samedeal-door={key}"}) == 401

    devices = await DoorStore(database).devices()
    await DoorStore(database).revoke(*(id for id, device in devices.items() if not device.invited))

    assert [await status(there, shown) for shown in (host, basic(key), guest)] == [401, 401, 200]
    await asyncio.wait_for(socket.socket.wait_closed(), 10)


async def test_a_new_passphrase_shuts_everyone_out_and_outlasts_a_restart(start_node, database, wire):
    node = await start_node()
    device = await device_at(node)
    socket = await wire(node, options={"additional_headers": basic(TYPED)})

    await start_node(passphrase="second")
    assert [await status(node, shown) for shown in (device, basic(TYPED), basic("second"))] == [401, 401, 200]
    await asyncio.wait_for(socket.socket.wait_closed(), 10)

    await DoorStore(database).change("third", kept="")
    restarted = await start_node(passphrase="second")
    assert [await status(restarted, basic(typed)) for typed in ("second", "third")] == [401, 200]


async def test_guesses_are_limited_even_in_a_burst_and_lock_no_device_out(start_node):
    node = await start_node(limits=Limits(wrong_passphrases_per_hour=2))
    device = await device_at(node)

    statuses = await asyncio.gather(*(status(node, basic(f"guess {number}")) for number in range(5)))

    assert sorted(statuses) == [401, 401, 429, 429, 429]
    assert [await status(node, shown) for shown in (basic(TYPED), device)] == [429, 200]


async def test_a_watch_only_link_opens_its_room_and_nothing_else(start_node, wire, player):
    node = await start_node()
    north = await player(node, "north", passphrase=TYPED)
    code = await north.create_room()
    key = (await north.request("join", room=code))["key"]

    page = await node.get(f"/w/{key}?overlay")
    assert page.status == 200
    watcher = cookie_in(page)
    for method, path in everything_behind_the_door(node):
        expected = 200 if path in node.context.pages.files else 401
        assert (await node.get(path, watcher, method)).status == expected, path

    socket = await wire(node, options={"additional_headers": watcher}, token=north.token)
    assert socket.me["player"] is None
    assert (await socket.ok("watch", key=key))["code"] is None
    await socket.ok("follow_commentary")
    assert await socket.refusal("watch", room=code) == "passphrase"
    assert await socket.refusal("hello", name="south") == "passphrase"
    assert await socket.refusal("follow_results") == "passphrase"


async def test_a_calendar_link_opens_its_calendar_and_nothing_else(start_node, wire):
    node = await start_node()
    device = await device_at(node)
    north = await wire(node, options={"additional_headers": device}, name="north")
    club = (await north.ok("create_club", name="Tuesdays", timezone="UTC", game="trigon"))["club"]
    token = {"Authorization": f"Bearer {north.me['token']}"}
    key = (await node.get(f"/api/clubs/{club}", device | token)).json()["calendar_key"]

    assert "Tuesdays" in (await node.get(f"/api/clubs/{club}/calendar.ics?key={key}")).text
    for path in ("/calendar.ics", "/calendar.ics?key=1", f"?key={key}", f"/results.csv?key={key}"):
        assert (await node.get(f"/api/clubs/{club}{path}", token)).status == 401, path


async def test_a_device_that_is_shut_out_gets_no_more_pushes(start_node, database, wire):
    with PushService() as service:
        node = await start_node(push_services=[service.url])
        lost, kept = service.device(), service.device()
        north = await wire(node, options={"additional_headers": await device_at(node)}, name="north")
        await north.ok("subscribe_push", **lost.subscription)
        await DoorStore(database).revoke(*await DoorStore(database).devices())
        again = await wire(
            node, options={"additional_headers": await device_at(node)}, token=north.me["token"]
        )
        await again.ok("subscribe_push", **kept.subscription)
        player = north.me["player"]["id"]

        await Notifier(database).tell("1", [player], RoundResult(path="rounds/1", club="Tuesdays"))

        async def is_dropped():
            return len(await Devices(database).of(player)) == 1

        await wait_until(is_dropped)
        await wait_until(lambda: kept.posts)
        assert lost.posts == []


async def test_a_ban_revokes_the_players_devices(start_node, database, wire):
    node = await start_node()
    device = await device_at(node)
    socket = await wire(node, options={"additional_headers": device}, name="north")
    await wait_until(DoorStore(database).players)

    await Moderation(node.context).ban(socket.me["player"]["id"], banned=True)

    assert await status(node, device) == 401
