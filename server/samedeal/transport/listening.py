"""Opens the port, and works out the addresses that reach it."""

import contextlib
import errno
import ipaddress
import socket

from samedeal.errors import SameDealError


def listen(host: str | None, port: int) -> list[socket.socket]:
    """One listener for each address that `host` stands for. None is every address, of IPv4 and of IPv6."""
    listeners: list[socket.socket] = []
    try:
        name = host and host.strip("[]")
        found = socket.getaddrinfo(name, port, type=socket.SOCK_STREAM, flags=socket.AI_PASSIVE)
        if host is None:
            found.sort(key=lambda each: each[0] != socket.AF_INET)  # The first gives the link for friends.
        for family, address in dict.fromkeys((family, address[0]) for family, *_, address in found):
            everywhere = address == "::" and host is not None and socket.has_dualstack_ipv6()
            try:
                listener = socket.create_server((address, port), family=family, dualstack_ipv6=everywhere)
            except OSError as error:
                # "localhost" often names ::1 on machines that have no IPv6.
                if len(found) > 1 and error.errno in (errno.EADDRNOTAVAIL, errno.EAFNOSUPPORT):
                    continue
                raise
            listeners.append(listener)
            port = listener.getsockname()[1]
    except (OSError, UnicodeError) as error:
        raise SameDealError(_error(host, port, error)) from None
    if not listeners:
        raise SameDealError(f"Cannot listen on {host}: it is not an address of this machine.")
    return listeners


def local_url(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    return _url("127.0.0.1" if ipaddress.ip_address(host).is_unspecified else host, port)


def lan_url(listener: socket.socket) -> str | None:
    """Where others on the network can reach this listener."""
    host, port = listener.getsockname()[:2]
    if ipaddress.ip_address(host).is_unspecified:
        host = _outward_address()
    return None if ipaddress.ip_address(host).is_loopback else _url(host, port)


def _outward_address() -> str:
    # Connecting a datagram socket sends nothing. It only asks the system which address it would use.
    with contextlib.suppress(OSError), socket.socket(type=socket.SOCK_DGRAM) as probe:
        probe.connect(("192.0.2.1", 9))
        return str(probe.getsockname()[0])
    with contextlib.suppress(OSError):
        return socket.gethostbyname(socket.gethostname())
    return "127.0.0.1"


def _url(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def _error(host: str | None, port: int, error: Exception) -> str:
    code = getattr(error, "errno", None)
    if code == errno.EADDRINUSE:
        return f"Port {port} is taken. Stop what is using it, or choose another with --port."
    if code == errno.EACCES:
        return f"You may not listen on port {port}. Choose one above 1023 with --port."
    return f"Cannot listen on {host}: it is not an address of this machine."
