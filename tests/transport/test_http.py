"""HTTP: pages, headers, and who is believed."""

import asyncio
import contextlib
import gzip
import re
from ipaddress import ip_network

import pytest
from starlette.datastructures import Headers
from websockets.exceptions import InvalidStatus

from samedeal.protocol.registry import REQUESTS, ROUTES
from samedeal.services import Services
from samedeal.storage.memory import in_memory
from samedeal.transport.http import application
from samedeal.transport.options import Options
from samedeal.transport.peers import Peers
from samedeal.transport.server import _KEEP_ALIVE_S
from tests.support.web import call, get

BEHIND_PROXY = Peers([ip_network("10.0.0.0/8")], ["https://cards.example"])


@pytest.mark.parametrize(
    ("path", "base"),
    [("/", "./"), ("/leaderboards", "./"), ("/r/ACDEFH", "../"), ("/r/ACDEFH/watch", "../../")],
)
async def test_each_page_is_the_client_with_a_way_back_to_the_root(server, path, base):
    page = await server.get(path)
    assert (page.status, f'<base href="{base}">' in page.text) == (200, True)
    policy = page.headers["Content-Security-Policy"]
    assert "default-src 'none'" in policy
    assert "unsafe" not in policy


@pytest.mark.parametrize(("path", "page"), [("/leaderboards.", "./leaderboards"), ("/)", "./")])
async def test_a_link_with_punctuation_stuck_to_it_leads_to_its_page(server, path, page):
    assert (await server.get(path)).headers["Location"] == page


async def test_scripts_are_compressed_and_cached(server):
    script = re.search(r'src="\.(/assets/[^"]+)"', (await server.get("/")).text)[1]
    plain, packed = await server.get(script), await server.get(script, {"Accept-Encoding": "gzip"})
    assert gzip.decompress(packed.body) == plain.body
    assert "immutable" in packed.headers["Cache-Control"]


@pytest.mark.parametrize("path", ["/nowhere", "/assets/../../errors.py", "/api/nothing", "/api/rooms/%00%ff"])
async def test_what_is_not_there_is_404(server, path):
    assert (await server.get(path)).status == 404


async def test_health_and_metrics(server):
    assert [(await server.get(path)).status for path in ("/healthz", "/readyz")] == [200, 200]
    text = (await server.get("/metrics")).text
    for name in (
        "connections",
        "rooms",
        "moves_total",
        "ack_seconds_count",
        "loop_lag_seconds_count",
        "deal_stock",
    ):
        assert f"\nsamedeal_{name}" in text


@pytest.mark.parametrize(
    ("peer", "headers", "status"),
    [
        ("127.0.0.1", {}, 200),
        ("::ffff:192.168.1.9", {}, 200),
        ("fd00::9", {}, 200),
        ("203.0.113.7", {}, 404),
        ("2001:db8::1", {}, 404),
        ("203.0.113.7", {"X-Forwarded-For": "127.0.0.1"}, 404),
        ("127.0.0.1", {"X-Forwarded-For": "192.168.1.9"}, 404),
        ("127.0.0.1", {"X-Real-IP": "203.0.113.7"}, 404),
        ("10.0.0.1", {"Forwarded": "for=203.0.113.7"}, 404),
    ],
)
async def test_metrics_are_for_direct_local_and_private_peers(peer, headers, status):
    app = application(Services(in_memory(), Options()).context)
    assert (await call(app, "/metrics", headers, peer)).status == status


def test_an_idle_connection_is_kept_for_longer_than_caddys_two_minutes():
    assert _KEEP_ALIVE_S > 120


async def test_another_site_s_page_cannot_open_a_socket(server, wire):
    await wire(server, options={"origin": server.url})
    with pytest.raises(InvalidStatus, match="403"):
        await wire(server, options={"origin": "https://elsewhere.example"})


@pytest.mark.parametrize(
    ("peer", "headers", "allowed"),
    [
        ("192.0.2.1", {"Origin": "http://host:8765", "Host": "host:8765"}, True),
        ("192.0.2.1", {"Origin": "https://host:8443", "Host": "host"}, True),
        ("192.0.2.1", {"Origin": "http://host:1", "Host": "host:8765"}, False),
        ("192.0.2.1", {"Origin": "null", "Host": "host"}, False),
        ("192.0.2.1", {"Origin": "https://cards.example", "Host": "inner:8765"}, True),
        ("10.0.0.1", {"Origin": "https://a.example", "Host": "inner", "X-Forwarded-Host": "a.example"}, True),
        (
            "192.0.2.1",
            {"Origin": "https://a.example", "Host": "inner", "X-Forwarded-Host": "a.example"},
            False,
        ),
    ],
)
def test_origins(peer, headers, allowed):
    assert BEHIND_PROXY.allows_origin(peer, Headers(headers)) is allowed


@pytest.mark.parametrize(
    ("peer", "forwarded", "address"),
    [
        ("192.0.2.1", "198.51.100.7", "192.0.2.1"),
        ("10.0.0.1", "203.0.113.9, 198.51.100.7, 10.0.0.2", "198.51.100.7"),
        ("::ffff:10.0.0.1", "2001:db8::1:2", "2001:db8::/64"),
        ("10.0.0.1", "203.0.113.7:51234", "203.0.113.7"),
        ("10.0.0.1", "[2001:db8::1]:51234", "2001:db8::/64"),
        ("10.0.0.1", "nonsense", "10.0.0.1"),
    ],
)
def test_forwarded_addresses_are_believed_only_from_our_proxies(peer, forwarded, address):
    assert BEHIND_PROXY.address(peer, Headers({"X-Forwarded-For": forwarded})) == address


async def exchange(server, *requests):
    """Sends raw requests down one connection, all at once, and gives each answer's status."""
    reader, writer = await asyncio.open_connection("127.0.0.1", server.port)
    with contextlib.closing(writer):
        writer.write(b"".join(requests) + b"GET /healthz HTTP/1.1\r\nHost: h\r\nConnection: close\r\n\r\n")
        return list(map(int, re.findall(rb"HTTP/1.1 (\d+) ", await reader.read())))


async def test_a_connection_is_kept_through_bodies_and_pipelined_requests(server):
    post = b"POST /api/rooms HTTP/1.1\r\nHost: h\r\nContent-Length: 3\r\n\r\na=1"
    assert await exchange(server, post, b"HEAD /api/rooms/ HTTP/1.1\r\nHost: h\r\n\r\n") == [405, 200, 200]
    assert await exchange(server, "GET /é HTTP/1.1\r\nHost: h\r\n\r\n".encode()) == [400]


async def test_a_wrong_method_is_told_the_right_ones(server):
    reply = await get(f"{server.url}/api/rooms", method="DELETE")
    assert (reply.status, reply.json()["error"]) == (405, "get_only")
    assert set(reply.headers["Allow"].split(", ")) == {"GET", "HEAD"}


async def test_pages_and_sockets_work_with_32_kb_of_cookies(server, wire):
    cookies = {"Cookie": "; ".join(f"crumb{number}={'x' * 1000}" for number in range(32))}
    assert (await server.get("/", cookies)).status == 200
    assert (await wire(server, name="north", options={"additional_headers": cookies})).me["player"]


@pytest.mark.parametrize(
    ("accepted", "encoding"),
    [("gzip;q=0", None), ("br, GZIP; q=0.5", "gzip"), ("*", "gzip"), ("*, gzip;q=0.0", None), ("br", None)],
)
async def test_compression_follows_the_weights(server, accepted, encoding):
    reply = await server.get("/api/openapi.json", {"Accept-Encoding": accepted})
    assert reply.headers["Content-Encoding"] == encoding


@pytest.mark.parametrize("path", ["/", "/icon.svg", "/api/deals/1"])
async def test_what_has_not_changed_is_not_sent_again(server, path):
    tag = (await server.get(path)).headers["ETag"]
    again = await server.get(path, {"If-None-Match": tag})
    assert (again.status, again.body) == (304, b"")
    assert (await server.get("/api/deals/2", {"If-None-Match": tag})).status == 200


async def test_the_routes_are_offered_as_openapi(server):
    reply = await server.get("/api/openapi.json")
    offered = reply.json()
    referred_to = set(re.findall(r'"#/components/schemas/(\w+)"', reply.text))
    assert referred_to == set(offered["components"]["schemas"])
    assert set(offered["paths"]) == {route.path for route in ROUTES}


async def test_a_refusal_has_its_reason_and_parameters_over_http_and_the_socket(server, wire):
    reply = (await server.get("/api/leaderboards/trigon?size=101")).json()
    assert (reply["reason"], reply["params"]) == ("bad_number", {"name": "size", "least": 1, "most": 100})
    north = await wire(server, name="north")
    _, race = await north.race_alone()
    error = await north.ask("move", race=race, seq=1, move="AS:W>F")
    assert (error["code"], error["reason"], error["params"]) == ("illegal", "not_on_waste", {"card": 3})
    assert error["text"] == "The Ace of spades is not on top of the waste."


async def test_a_token_or_its_cookie_makes_a_viewer_and_no_other_site_can_use_the_cookie(server, wire):
    me = (await wire(server, name="north")).me
    url, ours = f"{server.url}/session", {"Origin": server.url}
    assert (await get(url, ours, "POST")).status == 401
    kept = await get(url, {"Authorization": f"Bearer {me['token']}"}, "POST")
    cookie, *attributes = kept.headers["Set-Cookie"].split("; ")
    assert {"HttpOnly", "SameSite=lax"} <= set(attributes)

    remembered = await get(url, {"Cookie": cookie})
    assert remembered.json() == {"player": me["player"], "token": me["token"], "owner": False}
    assert remembered.headers["Cache-Control"] == "no-store"
    assert (await get(url, {"Cookie": cookie + "x"})).json() == {
        "player": None,
        "token": None,
        "owner": False,
    }
    origins = (ours, {}, {"Origin": "null"}, {"Origin": "https://elsewhere.example"})
    statuses = [(await get(url, {"Cookie": cookie} | origin, "POST")).status for origin in origins]
    assert statuses == [200, 401, 403, 403]


@pytest.mark.parametrize(
    ("peer", "public_url", "url"),
    [
        ("127.0.0.1", None, "http://192.0.2.5:8765"),
        ("192.0.2.1", None, None),
        ("127.0.0.1", "https://cards.example", "https://cards.example"),
    ],
)
async def test_invitations_name_the_public_url_and_never_a_container_s_address(peer, public_url, url):
    context = Services(in_memory(), Options(lan_url="http://192.0.2.5:8765", public_url=public_url)).context
    assert (await call(application(context), "/api/server", peer=peer)).json()["url"] == url


@pytest.mark.fast  # So that it also runs on the compiled build, whose methods have no annotations.
async def test_every_request_and_route_has_a_handler():
    assert set(Services(in_memory(), Options()).context.handlers) == {*REQUESTS, *ROUTES}
