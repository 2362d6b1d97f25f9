"""The server itself."""

from typing import Literal

from msgspec import Struct

from samedeal.protocol.base import Document, Request, Route


class Pong(Struct):
    now: int


class Ping(Request[Pong], tag="ping"):
    """For the clock, and to notice a dead connection. It overtakes other requests."""


class ServerInfo(Struct, omit_defaults=True):
    url: str | None
    """What invitations should start with; null if the address that you used serves as well as any."""
    key: str | None = None
    """What an invitation carries, after `#key=`, if the server has a passphrase. It works for 7 days."""


class ReadServer(Route[ServerInfo]):
    """Where this server can be reached."""

    path = "/api/server"


class ReadOpenApi(Route[Document]):
    """These routes, as OpenAPI 3.1."""

    path = "/api/openapi.json"


class Health(Struct):
    status: Literal["ok"] = "ok"


class CheckAlive(Route[Health]):
    """Answers while the process lives."""

    path = "/healthz"
    access = "public"
    limit = None


class CheckReady(Route[Health]):
    """Answers 503 while this node cannot store a move."""

    path = "/readyz"
    access = "public"
    limit = None


class ReadMetrics(Route[Document]):
    """This node's Prometheus metrics, for an owner or a direct local or private peer. Others get 404."""

    path = "/metrics"
    limit = None
