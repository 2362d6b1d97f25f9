"""From a request's path and query to one of the protocol's routes."""

import functools
from collections.abc import Mapping
from typing import Any

import msgspec
from msgspec import inspect

from samedeal.errors import Reason, Refused
from samedeal.protocol import errors
from samedeal.protocol.base import Route

_fields = functools.cache(msgspec.structs.fields)


def read_route(kind: type[Route[Any]], path: Mapping[str, str], query: Mapping[str, str]) -> Route[Any]:
    """The query's case and spacing do not count, and an empty value is left out, as a form's would be."""
    values = {}
    for field in _fields(kind):
        given = path.get(field.name) or query.get(field.name, "").strip().casefold() or None
        if given is None and not field.required:
            continue
        try:
            values[field.name] = msgspec.convert(given, field.type, strict=False)
        except msgspec.ValidationError:
            reason = errors.NoSuchRoute() if field.name in path else _error(field.name, field.type)
            raise Refused(reason) from None
    return kind(**values)


def _error(name: str, annotation: Any) -> Reason:
    expected = inspect.type_info(annotation)
    match expected.types[0] if isinstance(expected, inspect.UnionType) else expected:
        case inspect.LiteralType(values):
            return errors.BadChoice(name, ", ".join(map(str, values)))
        case inspect.IntType(ge=int(least), le=int(most)):
            return errors.BadNumber(name, least, most)
    return errors.BadParameter(name)
