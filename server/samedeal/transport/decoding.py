"""Decodes a client's message into one of the protocol's requests."""

from functools import reduce
from operator import or_
from typing import Any, Final

import msgpack
import msgspec

from samedeal.errors import Reason, Refused
from samedeal.protocol import errors
from samedeal.protocol.base import MAX_ID, Request
from samedeal.protocol.moves import Move
from samedeal.protocol.registry import REQUESTS
from samedeal.transport.limits import Limits


class Unusable:
    """A message that is not a valid request. It is queued like one, so that replies stay in order."""

    def __init__(self, id: int, refusal: Refused) -> None:
        self.order: Final = "in_turn"
        self.id: Final = id
        self.refusal: Final = refusal


PlainMove: Final[Any] = msgspec.defstruct(
    "PlainMove", [], bases=(Move,), tag="move", forbid_unknown_fields=True, gc=False
)
"""A move with no unknown fields. Nothing can be nested in it, so it needs no check of its depth."""

_decode_plain_move: Final = msgspec.msgpack.Decoder(PlainMove).decode
# msgspec analyses a union type at every call but caches a struct, so the union is wrapped in one.
_Envelope: Final[Any] = msgspec.defstruct("Envelope", [("request", reduce(or_, REQUESTS))])


def decode(data: bytes, limits: Limits) -> Request[Any] | Unusable:
    if len(data) <= limits.message_bytes:
        try:
            move: Move = _decode_plain_move(data)
            return move
        except (ValueError, RecursionError):
            pass
    try:
        fields = msgpack.unpackb(data)
    except (ValueError, TypeError, msgpack.UnpackException):
        return _unusable(None, errors.NotMsgpack())
    if len(data) > limits.message_bytes:
        return _unusable(fields, errors.MessageTooLarge(limits.message_bytes))
    try:
        request: Request[Any] = msgspec.convert({"request": fields}, _Envelope).request
    except msgspec.ValidationError as error:
        return _unusable(fields, errors.BadMessage(str(error).replace("$.request", "$")[:200]))
    if _deeper_than(limits.message_depth, fields):
        return _unusable(fields, errors.MessageTooDeep(limits.message_depth))
    return request


def _unusable(fields: object, reason: Reason) -> Unusable:
    claimed = fields.get("id") if isinstance(fields, dict) else None
    return Unusable(claimed if type(claimed) is int and 0 < claimed <= MAX_ID else 0, Refused(reason))


def _deeper_than(depth: int, value: object) -> bool:
    if not isinstance(value, (dict, list)):
        return False
    items = value.values() if isinstance(value, dict) else value
    return depth == 0 or any(_deeper_than(depth - 1, item) for item in items)
