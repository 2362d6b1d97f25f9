"""HTTP: pages, headers, and who is believed."""

import gzip
import re
from ipaddress import ip_network

import pytest
from websockets.datastructures import Headers
from websockets.exceptions import InvalidStatus

from samedeal.transport.peers import Peers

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
        ("10.0.0.1", "nonsense", "10.0.0.1"),
    ],
)
def test_forwarded_addresses_are_believed_only_from_our_proxies(peer, forwarded, address):
    assert BEHIND_PROXY.address(peer, Headers({"X-Forwarded-For": forwarded})) == address
