"""What a route answers."""

from typing import NamedTuple, TypeAlias

import msgspec

Json: TypeAlias = dict[str, object]


class Reply(NamedTuple):
    body: bytes
    content_type: str
    filename: str | None
    """Set for a download. It holds nothing that needs quoting."""


def as_json(body: Json) -> Reply:
    return Reply(msgspec.json.encode(body), "application/json", None)
