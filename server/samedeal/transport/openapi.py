"""The routes, as an OpenAPI document."""

import functools
import inspect
from importlib.metadata import version
from typing import Any

from samedeal.protocol.base import Document, Route, reply_of
from samedeal.protocol.errors import HttpError
from samedeal.protocol.registry import ROUTES
from samedeal.protocol.schema import REFERENCE, Schema, components


@functools.cache
def openapi() -> Schema:
    replies = {reply_of(route) for route in ROUTES} - {Document}
    parameters = components(taken=ROUTES, given=())
    paths: dict[str, Schema] = {}
    for route in ROUTES:
        paths.setdefault(route.path, {})[route.method.lower()] = _operation(route, parameters[route.__name__])
    return {
        "openapi": "3.1.0",
        "info": {"title": "Same Deal", "version": version("samedeal")},
        "servers": [{"url": ".."}],
        "paths": paths,
        "components": {
            "schemas": components(taken=(), given=[*replies, HttpError]),
            "securitySchemes": {"token": {"type": "http", "scheme": "bearer"}},
        },
    }


def _operation(route: type[Route[Any]], fields: Schema) -> Schema:
    reply = reply_of(route)
    return {
        "operationId": route.__name__,
        "description": inspect.getdoc(route),
        "security": [{"token": []}, *([{}] if route.access in ("public", "link", "anyone") else [])],
        "parameters": [
            {
                "name": name,
                "in": "path" if f"{{{name}}}" in route.path else "query",
                "required": name in fields["required"],
                "schema": schema,
            }
            for name, schema in fields["properties"].items()
        ],
        "responses": {
            "200": {"description": "A document."} if reply is Document else _json("The answer.", reply),
            "default": _json("A refusal.", HttpError),
        },
    }


def _json(description: str, shape: type) -> Schema:
    content = {"application/json": {"schema": {"$ref": REFERENCE + shape.__name__}}}
    return {"description": description, "content": content}
