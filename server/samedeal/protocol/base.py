"""The base classes and field types of the protocol, and how a socket's address picks a node."""

import zlib
from typing import Annotated, ClassVar, Final, Generic, Literal, TypeAlias, TypeVar, get_args

from msgspec import Meta, Struct

SUBPROTOCOL: Final = "samedeal.v1"

MAX_ID: Final = 2**32 - 1
Id: TypeAlias = Annotated[int, Meta(ge=1, le=MAX_ID)]
Count: TypeAlias = Annotated[int, Meta(ge=0, le=MAX_ID)]
Word: TypeAlias = Annotated[str, Meta(max_length=64)]
Text: TypeAlias = Annotated[str, Meta(max_length=500)]
Nonce: TypeAlias = Annotated[str, Meta(min_length=16, max_length=64)]
"""Random text that identifies a request, so that a resend on another socket is recognised."""

Access: TypeAlias = Literal["public", "link", "anyone", "player", "owner"]
"""Who may read a route. A passphrase keeps strangers from all but the first two kinds.

- `public`: the health checks, and the passphrase form.
- `link`: the route has a `key`, which its handler checks. A stranger who brings one is a nameless viewer.
- `anyone`: every visitor who has passed the passphrase check.
- `player`: those of them who have a name.
- `owner`: the server's owners. Others get 404.
"""

Reply = TypeVar("Reply", bound=Struct | None)

BUCKETS: Final = 256
"""A socket's address ends up in access logs, so there are few buckets: some 440,000 codes share each."""


class Request(Struct, Generic[Reply]):
    """What a client asks over the socket. Its `ok` adds the fields of `Reply`."""

    order: ClassVar[Literal["in_turn", "pipelined", "aside"]] = "in_turn"
    """A `pipelined` request does not wait for earlier pipelined ones. No request waits for one `aside`."""

    id: Id


class Push(Struct):
    """What the server sends unasked."""


class Route(Struct, Generic[Reply], kw_only=True):
    """What a client asks over HTTP. Its fields come from the path and the query. A struct answers as JSON."""

    path: ClassVar[str]
    method: ClassVar[Literal["GET", "POST"]] = "GET"
    access: ClassVar[Access] = "anyone"
    limit: ClassVar[Literal["reads", "replays"] | None] = "reads"
    """The rate limit that a request counts against, for the client's address."""
    cache: ClassVar[str] = "private, no-cache"


class Document(Struct):
    """A route's answer that is not JSON."""

    body: bytes
    content_type: str
    filename: str | None = None
    """Set for a download."""


class Paged(Route[Reply], kw_only=True):
    page: Annotated[int, Meta(ge=1, le=999_999_999)] = 1
    size: Annotated[int, Meta(ge=1, le=100)] = 25

    @property
    def skip(self) -> int:
        return (self.page - 1) * self.size


class Page(Struct, kw_only=True):
    page: int
    size: int
    total: int


def reply_of(asked: type[Struct]) -> type:
    """What a request or a route is answered with."""
    reply: type = get_args(asked.__orig_bases__[0])[0]  # type: ignore[attr-defined]
    return reply


def bucket_of(room: str) -> int:
    """Lets a balancer send everyone in a room to one node. `room` is a code, or a watch-only key."""
    return zlib.crc32(room.encode()) % BUCKETS
