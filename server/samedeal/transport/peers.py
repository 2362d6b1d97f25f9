"""Who is at the other end of a request, and whether the page that made it is ours."""

import ipaddress
import re
from collections.abc import Sequence
from ipaddress import IPv4Address, IPv4Network, IPv6Address, IPv6Network
from typing import Final
from urllib.parse import urlsplit

from starlette.datastructures import Headers

_WITH_PORT: Final = re.compile(r"(\[.*\]|[\d.]+)(?::\d+)?")
_LOOPBACK: Final = tuple(map(ipaddress.ip_network, ("127.0.0.0/8", "::1")))
_PRIVATE: Final = tuple(
    map(
        ipaddress.ip_network,
        ("10.0.0.0/8", "172.16.0.0/12", "192.168.0.0/16", "100.64.0.0/10", "fc00::/7", "fe80::/10"),
    )
)
_PROXY_HEADERS: Final = ("x-forwarded-", "forwarded", "x-real-ip", "via")


class UnverifiedAddress(str):
    """An address from a proxy that `--trusted-proxy` does not name, which may pass on a forged header."""

    __slots__ = ()


class Peers:
    """Works out a request's client. With no proxies named, one on this machine is believed."""

    def __init__(self, proxies: Sequence[IPv4Network | IPv6Network], origins: Sequence[str]) -> None:
        self._proxies = proxies or _LOOPBACK
        self._are_named = bool(proxies)
        self._origins = {_site(origin if "//" in origin else f"//{origin}") for origin in origins}

    def address(self, peer: str, headers: Headers) -> str:
        """The client, as limits count it. One IPv6 subscriber has a whole /64."""
        client, kind = _parsed(peer), str
        hops = ",".join(headers.getlist("X-Forwarded-For")).split(",")
        # A client can write anything on the left, so read from the right, while the writer is our proxy.
        while self._is_proxy(client) and hops and (hop := _parsed(hops.pop())):
            client, kind = hop, str if self._are_named else UnverifiedAddress
        if isinstance(client, IPv6Address) and not client.is_loopback:
            return kind(ipaddress.ip_network((int(client), 64), strict=False))
        return kind(client)

    def allows_origin(self, peer: str, headers: Headers) -> bool:
        """Browsers always send an Origin. Other programs could send any, so they need send none."""
        origins = headers.getlist("Origin")
        if not origins:
            return True
        origin = _site(origins[0])
        hosts = headers.getlist("Host")
        if self._is_proxy(_parsed(peer)):
            hosts = hosts + headers.getlist("X-Forwarded-Host")
        if origin is None or origin in self._origins:
            return origin is not None
        # nginx's usual `Host $host` drops the port, so a host without one matches any.
        return any(_site(f"//{host}") in (origin, (origin[0], None)) for host in hosts)

    def _is_proxy(self, address: IPv4Address | IPv6Address | None) -> bool:
        return address is not None and any(address in network for network in self._proxies)


def is_direct_and_private(peer: str, headers: Headers) -> bool:
    """Whether a request comes from this machine or a private network, and not through a proxy there."""
    address = _parsed(peer)
    is_private = address is not None and any(address in network for network in (*_LOOPBACK, *_PRIVATE))
    return is_private and not any(name.startswith(_PROXY_HEADERS) for name in headers)


def _parsed(text: str) -> IPv4Address | IPv6Address | None:
    """Some proxies add the port, as in 203.0.113.7:51234 or [2001:db8::1]:51234."""
    with_port = _WITH_PORT.fullmatch(text.strip())
    try:
        address = ipaddress.ip_address(with_port[1].strip("[]") if with_port else text.strip())
    except ValueError:
        return None
    return (address.ipv4_mapped or address) if isinstance(address, IPv6Address) else address


def _site(url: str) -> tuple[str, int | None] | None:
    try:
        parts = urlsplit(url.strip())
        return (parts.hostname, None if parts.port in (80, 443) else parts.port) if parts.hostname else None
    except ValueError:
        return None
