"""Everything that the modules of this package define, found by its kind."""

import importlib
import pkgutil
import sys
from collections.abc import Iterator
from typing import Any, Final, TypeVar

from msgspec import Struct

from samedeal import protocol
from samedeal.errors import Reason
from samedeal.protocol.base import Push, Request, Route
from samedeal.protocol.errors import Error

_T = TypeVar("_T")

for _module in pkgutil.iter_modules(protocol.__path__, f"{protocol.__name__}."):
    importlib.import_module(_module.name)


def descendants(kind: type[_T]) -> Iterator[type[_T]]:
    for child in sorted(kind.__subclasses__(), key=lambda child: child.__module__):
        yield child
        yield from descendants(child)


def _place_in_source(kind: type) -> tuple[str, int]:
    return kind.__module__, list(vars(sys.modules[kind.__module__])).index(kind.__name__)


REQUESTS: Final[list[type[Request[Any]]]] = list(descendants(Request))
PUSHES: Final[list[type[Struct]]] = [Error, *descendants(Push)]
ROUTES: Final[list[type[Route[Any]]]] = [route for route in descendants(Route) if hasattr(route, "path")]
REASONS: Final = sorted((each for each in descendants(Reason) if hasattr(each, "text")), key=_place_in_source)
