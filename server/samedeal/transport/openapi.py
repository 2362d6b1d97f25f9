"""The protocol as JSON Schema, described by its own docstrings, and the routes as an OpenAPI document."""

import ast
import functools
import inspect
from collections.abc import Iterable
from importlib.metadata import version
from itertools import pairwise
from typing import Any, Final, TypeAlias

import msgspec
from msgspec import Struct

from samedeal.protocol.base import Document, Route, reply_of
from samedeal.protocol.errors import HttpError
from samedeal.protocol.registry import ROUTES, descendants

Schema: TypeAlias = dict[str, Any]

REFERENCE: Final = "#/components/schemas/"
_PROTOCOL: Final = "samedeal.protocol."


def components(taken: Iterable[type], given: Iterable[type]) -> dict[str, Schema]:
    """By name, the shapes that the server takes and those that it gives, with all that they are made of."""
    found: dict[str, Schema] = {}
    for shapes, is_given in ((taken, False), (given, True)):
        _, schemas = msgspec.json.schema_components(list(shapes), ref_template=REFERENCE + "{name}")
        for schema in schemas.values() if is_given else ():
            # The server leaves out no field that has a default.
            defaults = [name for name, field in schema["properties"].items() if "default" in field]
            schema["required"] = [*schema["required"], *defaults]
        found |= schemas
    for shape in descendants(Struct):
        if shape.__name__ in found and shape.__module__.startswith(_PROTOCOL):
            _describe(shape, found[shape.__name__])
    return found


def _describe(shape: type[Struct], schema: Schema) -> None:
    notes = {name: note for base in reversed(shape.__mro__) for name, note in _field_notes(base).items()}
    for field in msgspec.structs.fields(shape):
        if field.name in notes:
            schema["properties"][field.encode_name]["description"] = notes[field.name]


@functools.cache
def _field_notes(shape: type) -> dict[str, str]:
    """Python keeps no docstring of an attribute, so they are read from the source."""
    if not shape.__module__.startswith(_PROTOCOL):
        return {}
    (definition,) = ast.parse(inspect.getsource(shape)).body
    assert isinstance(definition, ast.ClassDef)
    return {
        ast.unparse(field.target): inspect.cleandoc(ast.literal_eval(note.value))
        for field, note in pairwise(definition.body)
        if isinstance(field, ast.AnnAssign) and isinstance(note, ast.Expr)
    }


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
