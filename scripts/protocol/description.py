"""The whole protocol as plain data."""

from typing import Any

from msgspec import Struct

from samedeal.protocol.base import Document, reply_of
from samedeal.protocol.errors import HttpError
from samedeal.protocol.registry import PUSHES, REASONS, REQUESTS, ROUTES
from samedeal.transport.openapi import REFERENCE, Schema, components


class Exchange(Struct):
    """A request or a route. Both fields name shapes."""

    asked: str
    reply: str | None
    access: str | None = None
    limit: str | None = None


class ReasonText(Struct):
    code: str
    text: str
    params: list[str]


class Protocol(Struct):
    requests: dict[str, Exchange]
    """By type."""
    pushes: dict[str, str]
    routes: dict[str, Exchange]
    """By method and path."""
    reasons: dict[str, ReasonText]
    shapes: dict[str, Schema]

    def resolved(self, schema: Schema) -> Schema:
        return self.shapes[name_in(schema)] if "$ref" in schema else schema


def describe() -> Protocol:
    replies = {reply_of(asked) for asked in (*REQUESTS, *ROUTES)} - {type(None), Document}

    def reply_name(asked: type[Struct]) -> str | None:
        return reply_of(asked).__name__ if reply_of(asked) in replies else None

    shapes = components(taken=[*REQUESTS, *ROUTES], given=[*replies, *PUSHES, HttpError])
    return Protocol(
        requests={_tag(request): Exchange(request.__name__, reply_name(request)) for request in REQUESTS},
        pushes={_tag(push): push.__name__ for push in PUSHES},
        routes={
            f"{route.method} {route.path}": Exchange(
                route.__name__, reply_name(route), route.access, route.limit
            )
            for route in ROUTES
        },
        reasons={
            _tag(each): ReasonText(each.code, each.text, list(each.__struct_fields__)) for each in REASONS
        },
        shapes=dict(sorted(shapes.items())),
    )


def name_in(reference: Schema) -> str:
    return str(reference["$ref"]).removeprefix(REFERENCE)


def alternatives(schema: Schema) -> list[Schema]:
    """A schema that allows several things, as a flat list of them."""
    options = schema.get("anyOf") or schema.get("oneOf")
    return [each for option in options for each in alternatives(option)] if options else [schema]


def _tag(shape: Any) -> str:
    return str(shape.__struct_config__.tag)
