import asyncio
import contextlib
import functools
import re
from urllib.parse import quote

import pytest
from websockets.exceptions import InvalidStatus
from websockets.headers import build_authorization_basic

from samedeal.client import connect
from samedeal.errors import Refused
from samedeal.features.accounts import PassphraseStore
from samedeal.features.accounts.model import HOUR_MS
from samedeal.features.notifications.store import PushStore
from samedeal.protocol.notices import RoundResult
from samedeal.protocol.passphrase import KEY_DAYS
from samedeal.protocol.registry import ROUTES
from samedeal.storage.memory import in_memory
from samedeal.transport.limits import Limits
from tests.support.nodes import running_node
from tests.support.push import PushService
from tests.support.waiting import wait_until

TYPED = " ROSIE'S bluedoor "
OPEN = {"/healthz", "/readyz", "/door", "/robots.txt"}
ICONS = "/icon.svg", "/icon-192.png", "/icon-512.png"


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


def everything_private(node):
    pages = node.context.pages
    asked = [(route.method, route.path) for route in ROUTES if route.path not in OPEN]
    asked += [
        ("GET", path) for path in (*pages.paths, *pages.files) if not path.startswith(("/door/", *ICONS))
    ]
    asked += [("GET", "/no/such"), ("GET", "/door/no-such"), ("PUT", "/api/rooms"), ("GET", "/index.html")]
    return [(method, re.sub(r"{\w+}", "1", path)) for method, path in asked]


async def test_a_stranger_gets_nothing_but_the_form_even_with_a_players_token(start_node, wire, player):
    node = await start_node()
    north = await player(node, "north", passphrase=TYPED)
    headers = {"Authorization": f"Bearer {north.token}"}

    assert {route.path for route in ROUTES if route.access == "public"} == OPEN
    for method, path in everything_private(node):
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
    for passphrase, error in ((None, "needs its passphrase"), ("red door", "not the passphrase")):
        with pytest.raises(Refused, match=error):
            async with connect(node.url, passphrase=passphrase):
                pass


async def test_a_revoked_device_and_its_invitations_stop_working_on_every_node(start_node, database, wire):
    here, there = await start_node(), await start_node()
    host = await device_at(here)
    key = await key_of(here, host)
    guest = await device_at(there, key)
    socket = await wire(there, options={"additional_headers": host})
    assert await status(there, {"Cookie": f"samedeal-door={key}"}) == 401

    devices = await PassphraseStore(database).devices()
    await PassphraseStore(database).revoke(*(id for id, device in devices.items() if not device.invited))

    assert [await status(there, shown) for shown in (host, basic(key), guest)] == [401, 401, 200]
    await asyncio.wait_for(socket.socket.wait_closed(), 10)


async def test_a_new_passphrase_shuts_everyone_out_and_outlasts_a_restart(start_node, database, wire):
    node = await start_node()
    device = await device_at(node)
    socket = await wire(node, options={"additional_headers": basic(TYPED)})

    await start_node(passphrase="second")
    assert [await status(node, shown) for shown in (device, basic(TYPED), basic("second"))] == [401, 401, 200]
    await asyncio.wait_for(socket.socket.wait_closed(), 10)

    await PassphraseStore(database).change("third", kept="")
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
    for method, path in everything_private(node):
        expected = 200 if path in node.context.pages.files else 401
        assert (await node.get(path, watcher, method)).status == expected, path

    socket = await wire(node, options={"additional_headers": watcher}, token=north.token)
    assert socket.me["player"] is None
    assert (await socket.ok("watch", key=key))["code"] is None
    await socket.ok("follow_commentary")
    await socket.ok("follow_avatars", players=[])
    assert await socket.refusal("choose_avatar", avatar={"colour": "sky", "picture": "owl"}) == "passphrase"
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
        await PassphraseStore(database).revoke(*await PassphraseStore(database).devices())
        again = await wire(
            node, options={"additional_headers": await device_at(node)}, token=north.me["token"]
        )
        await again.ok("subscribe_push", **kept.subscription)
        player = north.me["player"]["id"]

        await node.services.notifications.notifier.tell(
            "1", [player], RoundResult(path="rounds/1", club="Tuesdays")
        )

        async def is_dropped():
            return len(await PushStore(database).devices(player)) == 1

        await wait_until(is_dropped)
        await wait_until(lambda: kept.posts)
        assert lost.posts == []


async def test_a_ban_revokes_the_players_devices_and_tells_them_why(start_node, database, wire):
    node = await start_node()
    device = await device_at(node)
    socket = await wire(node, options={"additional_headers": device}, name="north")
    await wait_until(PassphraseStore(database).players)

    await node.services.admin.moderation.ban(socket.me["player"]["id"], banned=True)

    assert await status(node, device) == 401
    assert (await node.get("/door", device)).json() == {"inside": False, "banned": True}
    assert (await node.get("/door")).json() == {"inside": False}

    await node.services.admin.moderation.ban(socket.me["player"]["id"], banned=False)
    assert (await node.get("/door", device)).json() == {"inside": False}


@pytest.mark.parametrize("way", ["shut out", "banned", "banned program"])
async def test_a_guest_who_is_put_out_cannot_return_by_their_invitation(start_node, database, wire, way):
    here, there, store = await start_node(), await start_node(), PassphraseStore(database)
    host, other_host = await device_at(here), await device_at(here)
    lobby = await wire(here, options={"additional_headers": host})
    key, other_key = await key_of(here, host), await key_of(here, other_host)
    friend = await device_at(there, key)
    shown = basic(key) if way == "banned program" else await device_at(there, key)
    guest = await wire(there, options={"additional_headers": shown}, name="north")
    await there.services.accounts.access.run()

    if way == "shut out":
        await store.revoke(*await store.players())
    else:
        await here.services.admin.moderation.ban(guest.me["player"]["id"], banned=True)

    assert (await there.get("/door", basic(key), "POST")).status == 401
    await asyncio.wait_for(guest.socket.wait_closed(), 10)
    await lobby.next("keys_changed")
    unharmed = host, friend, basic(other_key), basic(await key_of(here, host))
    assert [await status(there, each) for each in unharmed] == [200] * 4


async def test_a_key_works_for_the_stated_days_and_cannot_renew_itself(start_node, database):
    node = await start_node()
    device = await device_at(node)
    lock, now = await PassphraseStore(database).state(), node.context.node.clock.now()
    invitation = lock.read_key(await key_of(node, device), now)

    def made(hours_ago):
        return lock.key(invitation._replace(hour=now // HOUR_MS - hours_ago))

    last_day, expired, future = made(KEY_DAYS * 24), made(KEY_DAYS * 24 + 2), made(-24)
    assert [await status(node, basic(key)) for key in (last_day, expired, future)] == [200, 401, 401]
    assert await key_of(node, basic(last_day)) == last_day
    redated = expired[:10] + last_day[10:16] + expired[16:]
    assert await status(node, basic(redated)) == 401


async def test_a_tournaments_tv_link_watches_it_and_nothing_else(start_node, database, wire):
    node = await start_node()
    device = await device_at(node)
    north = await wire(node, options={"additional_headers": device}, name="north")
    cup, other = [(await north.ok("create_tournament", name=name))["tournament"] for name in ("Cup", "Other")]
    key = (await node.get(f"/api/tournaments/{cup}/tv-key", device)).json()["key"]

    watcher = cookie_in(await node.get(f"/t/{cup}/tv?key={key}"))
    assert (await node.get(f"/api/tournaments/{cup}", watcher)).json()["name"] == "Cup"
    shut = [f"/t/{cup}/tv", f"/t/{cup}?key={key}", f"/t/{other}/tv?key={key}", f"/api/tournaments/{other}"]
    for path in (*shut, f"/api/tournaments/{cup}/tv-key", "/api/server"):
        assert (await node.get(path, watcher)).status == 401, path
    assert (await node.get("/door", watcher | basic(key), "POST")).status == 401

    socket = await wire(node, options={"additional_headers": watcher}, token=north.me["token"])
    await socket.ok("follow_tournament", tournament=cup)
    assert await socket.refusal("follow_tournament", tournament=other) == "passphrase"
    assert await socket.refusal("enter_tournament", tournament=cup) == "passphrase"

    await PassphraseStore(database).change("another", kept="")
    assert (await node.get(f"/t/{cup}/tv?key={key}", watcher)).status == 401


async def test_two_servers_on_one_host_keep_their_own_cookies(start_node, wire):
    async with contextlib.aclosing(in_memory()) as apart, running_node(apart, passphrase=TYPED) as second:
        nodes, jar, players = [await start_node(), second], {}, []

        def cookies():
            return {"Cookie": "; ".join(f"{name}={value}" for name, value in jar.items())}

        async def visit(node, path, headers=None, method="GET"):
            jar.update([cookie_in(await node.get(path, headers, method))["Cookie"].split("=")])

        for node in nodes:
            await visit(node, "/door", basic(TYPED), "POST")
            north = await wire(node, options={"additional_headers": cookies()}, name="north")
            players.append(north.me["player"]["id"])
            await visit(
                node, "/session", cookies() | {"Authorization": f"Bearer {north.me['token']}"}, "POST"
            )
            await visit(node, f"/t/cup/tv?key={node.context.pass_check.tv_key('cup')}")

        assert len(jar) == 6
        assert [(await node.get("/session", cookies())).json()["player"]["id"] for node in nodes] == players


async def test_a_device_that_is_in_has_its_cookie_renewed(start_node, database):
    node = await start_node()
    device = await device_at(node)

    renewed = await node.get("/door", device | {"Origin": "https://127.0.0.1", "Host": "127.0.0.1"}, "POST")

    assert cookie_in(renewed) == device
    assert {f"Max-Age={400 * 86400}", "Secure"} <= set(renewed.headers["Set-Cookie"].split("; "))
    assert len(await PassphraseStore(database).devices()) == 1


async def test_a_sign_in_proxys_password_counts_once_and_hides_nothing(start_node, player):
    node = await start_node(limits=Limits(wrong_passphrases_per_hour=2))
    north = await player(node, "north", passphrase=TYPED)
    key = (await north.request("join", room=await north.create_room()))["key"]
    proxys = basic("the proxy's")

    for _ in range(3):
        assert (await node.get("/door", proxys)).json() == {"inside": False}
    watcher = cookie_in(await node.get(f"/w/{key}", proxys))
    assert (await node.get("/manifest.webmanifest", proxys | watcher)).status == 200
    entered = await node.get(
        "/door", proxys | {"Samedeal-Passphrase": quote("rosie\u2019s blue door")}, "POST"
    )
    assert await status(node, proxys | cookie_in(entered)) == 200


async def test_forged_addresses_through_an_unnamed_proxy_do_not_give_endless_guesses(start_node, monkeypatch):
    monkeypatch.setattr("samedeal.transport.limits.VISITORS_PER_PROXY", 2)
    node = await start_node(limits=Limits(wrong_passphrases_per_hour=1))

    forged = [basic("guess") | {"X-Forwarded-For": f"203.0.113.{number}"} for number in range(3)]

    assert [await status(node, headers) for headers in (*forged, basic(TYPED))] == [401, 401, 429, 200]


async def test_a_stranger_gets_the_icons_and_a_page_names_its_address(start_node):
    node = await start_node(public_url="https://cards.example")
    assert [(await node.get(icon)).status for icon in ICONS] == [200] * 3
    page = await node.get("/daily", basic(TYPED))
    assert '<meta property="og:url" content="https://cards.example/daily">' in page.text
