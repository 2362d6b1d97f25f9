"""The protocol as JSON Schema, described by its own docstrings."""

import ast
import functools
import inspect
from collections.abc import Iterable
from itertools import pairwise
from typing import Any, Final, TypeAlias

import msgspec
from msgspec import Struct

Schema: TypeAlias = dict[str, Any]

REFERENCE: Final = "#/components/schemas/"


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
    for shape in _structs(Struct):
        if shape.__name__ in found:
            _describe(shape, found[shape.__name__])
    return found


def _structs(kind: type[Struct]) -> Iterable[type[Struct]]:
    for child in kind.__subclasses__():
        if child.__module__.startswith(f"{__package__}."):
            yield child
        yield from _structs(child)


def _describe(shape: type[Struct], schema: Schema) -> None:
    notes = {name: note for base in reversed(shape.__mro__) for name, note in _field_notes(base).items()}
    for field in msgspec.structs.fields(shape):
        if field.name in notes:
            schema["properties"][field.encode_name]["description"] = notes[field.name]


@functools.cache
def _field_notes(shape: type) -> dict[str, str]:
    """Python keeps no docstring of an attribute, so they are read from the source."""
    if not shape.__module__.startswith(f"{__package__}."):
        return {}
    (definition,) = ast.parse(inspect.getsource(shape)).body
    assert isinstance(definition, ast.ClassDef)
    return {
        ast.unparse(field.target): inspect.cleandoc(ast.literal_eval(note.value))
        for field, note in pairwise(definition.body)
        if isinstance(field, ast.AnnAssign) and isinstance(note, ast.Expr)
    }
