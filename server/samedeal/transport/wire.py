"""The shapes of clients' messages, as docs/protocol.md gives them."""

import re
from typing import Annotated, Any, Final, TypeAlias

import msgpack
import msgspec
from msgspec import Meta, Struct

from samedeal.errors import Refused
from samedeal.race.events import Speed
from samedeal.transport.limits import Limits

SUBPROTOCOL: Final = "samedeal.v1"

_MAX_ID: Final = 2**32 - 1
Id: TypeAlias = Annotated[int, Meta(ge=1, le=_MAX_ID)]
Count: TypeAlias = Annotated[int, Meta(ge=0, le=_MAX_ID)]
Word: TypeAlias = Annotated[str, Meta(max_length=64)]
Text: TypeAlias = Annotated[str, Meta(max_length=500)]


def _snake_case(name: str) -> str:
    return re.sub("(?<!^)(?=[A-Z])", "_", name).lower()


class _Request(Struct, tag=_snake_case):
    id: Id


class Move(_Request, gc=False):
    race: Word
    seq: Id
    move: Word
    after: Count = 0


class Finish(_Request):
    race: Word
    seq: Id
    after: Count = 0


class Hello(_Request):
    name: Text | None = None
    token: Text | None = None
    recovery: Text | None = None
    bot: bool = False


class Ping(_Request):
    pass


class Rename(_Request):
    name: Text


class NewRecovery(_Request):
    pass


class Ghost(Struct):
    race: Word
    seat: Count


class Create(_Request):
    settings: dict[str, Any] = msgspec.field(default_factory=dict)
    ghost: Ghost | None = None


class Daily(_Request):
    game: Word


class Appraise(_Request):
    game: Word
    seed: Text


class Have(Struct):
    race: Word
    boards: list[tuple[Count, Count, Count]]


class Join(_Request):
    room: Text
    tab: Word | None = None
    resume: bool = False
    have: Have | None = None


class Watch(_Request):
    room: Text | None = None
    key: Word | None = None
    have: Have | None = None


class Sync(_Request):
    pass


class Leave(_Request):
    pass


class Ready(_Request):
    ready: bool = True


class Configure(_Request):
    settings: dict[str, Any]


class Start(_Request):
    pass


class AddBot(_Request):
    speed: Speed


class Kick(_Request):
    member: Word


class Promote(_Request):
    member: Word


class Resign(_Request):
    race: Word | None = None


class Rematch(_Request):
    race: Word
    ready: bool = True


class Hint(_Request):
    race: Word


class Chat(_Request):
    text: Text
    reaction: bool = False


class FollowResults(_Request):
    pass


Request: TypeAlias = (
    Move
    | Finish
    | Hello
    | Ping
    | Rename
    | NewRecovery
    | Create
    | Daily
    | Appraise
    | Join
    | Watch
    | Sync
    | Leave
    | Ready
    | Configure
    | Start
    | AddBot
    | Kick
    | Promote
    | Resign
    | Rematch
    | Hint
    | Chat
    | FollowResults
)


class Unusable(Struct):
    """A message that is no request. It keeps its turn, so that answers stay in order."""

    id: int
    refusal: Refused


class _Envelope(Struct):
    """msgspec studies a union afresh at each call, but a struct only once."""

    request: Request


class _PlainMove(Move, tag="move", forbid_unknown_fields=True, gc=False):
    """With no other field there is nothing nested, so the commonest message is checked in one pass."""


_decode_plain_move: Final = msgspec.msgpack.Decoder(_PlainMove).decode


def decode(data: bytes, limits: Limits) -> Request | Unusable:
    if len(data) <= limits.message_bytes:
        try:
            return _decode_plain_move(data)
        except (ValueError, RecursionError):
            pass
    try:
        fields = msgpack.unpackb(data)
    except (ValueError, TypeError, msgpack.UnpackException):
        return _unusable(None, "malformed", "A message is one msgpack map, in a binary frame.")
    if len(data) > limits.message_bytes:
        return _unusable(fields, "limit", f"A message may have {limits.message_bytes:,} bytes at most.")
    try:
        request = msgspec.convert({"request": fields}, _Envelope).request
    except msgspec.ValidationError as error:
        return _unusable(fields, "malformed", f"Bad message: {str(error).replace('$.request', '$')[:200]}")
    if _deeper_than(limits.message_depth, fields):
        return _unusable(fields, "limit", f"A message may nest {limits.message_depth} deep at most.")
    return request


def ok(request_id: int, /, **fields: Any) -> dict[str, Any]:
    return {"type": "ok", "id": request_id, **fields}


def error(request_id: int, refusal: Refused) -> dict[str, Any]:
    return {"type": "error", "id": request_id, "code": refusal.code, "text": refusal.text}


def out_of_reach() -> Refused:
    return Refused("unavailable", "The server cannot reach its data. Try again.")


def _unusable(fields: object, code: str, text: str) -> Unusable:
    claimed = fields.get("id") if isinstance(fields, dict) else None
    return Unusable(claimed if type(claimed) is int and 0 < claimed <= _MAX_ID else 0, Refused(code, text))


def _deeper_than(depth: int, value: object) -> bool:
    if not isinstance(value, dict | list):
        return False
    items = value.values() if isinstance(value, dict) else value
    return depth == 0 or any(_deeper_than(depth - 1, item) for item in items)
