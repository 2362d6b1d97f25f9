"""What `--redis` accepts."""

from dataclasses import dataclass, field
from typing import Any, Final, Literal
from urllib.parse import parse_qsl, unquote, urlsplit

from samedeal.errors import SameDealError

Kind = Literal["server", "sentinel", "cluster", "private"]

_SOCKETS: Final[dict[str, Kind]] = {"unix": "server", "private": "private"}
"""`private://` is how our own processes tell each other of the private Redis, whose files they look after."""

_SCHEMES: Final[dict[str, tuple[Kind, bool]]] = {
    f"{name}{'s' * tls}{suffix}": (kind, tls)
    for name in ("redis", "valkey")
    for tls in (False, True)
    for suffix, kind in dict[str, Kind](
        {"": "server", "+sentinel": "sentinel", "+cluster": "cluster"}
    ).items()
}
_TLS_FILES: Final = ("ssl_ca_certs", "ssl_certfile", "ssl_keyfile")
_OPTIONS: Final = ("db", "password", "sentinel_password", "ssl_cert_reqs", *_TLS_FILES)


@dataclass(frozen=True)
class RedisUrl:
    kind: Kind
    hosts: tuple[tuple[str, int], ...] = ()
    socket: str | None = None
    service: str = ""
    """The name under which Sentinel knows the primary."""
    db: int = 0
    username: str | None = None
    password: str | None = field(default=None, repr=False)
    sentinel_password: str | None = field(default=None, repr=False)
    tls: dict[str, Any] | None = None
    """redis-py's `ssl_*` arguments, or None without TLS."""

    @property
    def place(self) -> str:
        """The socket or hosts, without credentials, for use in messages."""
        return self.socket or ", ".join(
            f"[{host}]:{port}" if ":" in host else f"{host}:{port}" for host, port in self.hosts
        )


def read_url(text: str) -> RedisUrl:
    """Parses a URL. Errors never quote it, because a mistyped URL can have its password anywhere."""
    scheme, separator, rest = text.strip().partition("://")
    if not separator:
        scheme, rest = "unix" if scheme.startswith("/") else "redis", scheme
    scheme = scheme.lower()
    if scheme not in _SOCKETS and scheme not in _SCHEMES:
        raise _bad("it must start with redis://, rediss://, redis+sentinel://, redis+cluster:// or unix://")

    # Splitting at the last @ lets a pasted password hold / ? # and @ unescaped.
    login, _, rest = ("", "", rest) if rest.startswith("/") else rest.rpartition("@")
    username, _, password = login.partition(":") if ":" in login else ("", "", login)
    rest, _, query = rest.partition("?")
    options = dict(parse_qsl(query))
    if not options.keys() <= set(_OPTIONS):
        raise _bad(f"the options after ? can be {', '.join(_OPTIONS)}")
    account: dict[str, Any] = {
        "username": unquote(username) or None,
        "password": unquote(password) or options.get("password"),
    }
    if scheme in _SOCKETS:
        if not rest:
            raise _bad("it names no socket, as in unix:///run/redis.sock")
        return RedisUrl(_SOCKETS[scheme], socket=unquote(rest), db=_db(options.get("db", "0")), **account)

    kind, secure = _SCHEMES[scheme]
    hosts, *path = rest.rstrip("/").split("/")
    if kind == "sentinel" and not path:
        raise _bad("it must name the primary, as in redis+sentinel://host1,host2,host3/mymaster")
    if kind == "server" and "," in hosts:
        raise _bad("several hosts need redis+sentinel:// or redis+cluster://")
    tls = {name: value for name, value in options.items() if name.startswith("ssl_")}
    if tls and not secure:
        raise _bad("the ssl_ options need rediss://")
    if tls.get("ssl_cert_reqs", "required") not in ("required", "none"):
        raise _bad("ssl_cert_reqs is either required or none")
    return RedisUrl(
        kind,
        hosts=tuple(_address(host, 26379 if kind == "sentinel" else 6379) for host in hosts.split(",")),
        service=unquote(path.pop(0)) if kind == "sentinel" else "",
        db=_db("/".join(path) or options.get("db", "0")),
        sentinel_password=options.get("sentinel_password"),
        tls=tls if secure else None,
        **account,
    )


def _address(text: str, default_port: int) -> tuple[str, int]:
    try:
        parts = urlsplit(f"//{text.strip()}")
        if parts.hostname and parts.hostname.encode("idna"):
            return parts.hostname, parts.port or default_port
    except ValueError:
        pass
    raise _bad("each address must be a host or host:port, as in redis://localhost:6379")


def _db(text: str) -> int:
    if not (text.isdecimal() and len(text) < 10):
        raise _bad("the database must be a number, as in redis://localhost/0")
    return int(text)


def _bad(reason: str) -> SameDealError:
    return SameDealError(f"The Redis URL cannot be read: {reason}.")
