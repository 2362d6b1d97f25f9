"""A request's parameters, checked. An empty one counts as left out, as an empty form field would."""

import re
from collections.abc import Mapping, Sequence
from datetime import date
from typing import Final, NamedTuple, TypeVar

from samedeal.errors import Refused
from samedeal.rules.deals import typed_number
from samedeal.transport.reply import Json

_Choice = TypeVar("_Choice", bound=str)

_USUAL_SIZE: Final = 25
_LARGEST_SIZE: Final = 100
_LAST_PAGE: Final = 10**9 - 1


class Paging(NamedTuple):
    page: int
    size: int

    @property
    def skip(self) -> int:
        return (self.page - 1) * self.size

    def of(self, total: int) -> Json:
        return {"page": self.page, "size": self.size, "total": total}


class Query:
    def __init__(self, parameters: Mapping[str, str]) -> None:
        self._parameters = parameters

    def text(self, name: str) -> str | None:
        return self._parameters.get(name, "").strip().casefold() or None

    def choice(self, name: str, choices: Sequence[_Choice]) -> _Choice | None:
        given = self.text(name)
        chosen = next((choice for choice in choices if choice == given), None)
        if given is not None and chosen is None:
            raise Refused("malformed", f"'{name}' can be {', '.join(choices)}, or left out.")
        return chosen

    def day(self) -> str | None:
        given = self.text("day")
        try:
            return given and date.fromisoformat(given.upper()).isoformat()
        except ValueError:
            raise Refused("malformed", "A day is written like 2026-12-25.") from None

    def paging(self) -> Paging:
        return Paging(self._count("page", 1, _LAST_PAGE), self._count("size", _USUAL_SIZE, _LARGEST_SIZE))

    def _count(self, name: str, usual: int, most: int) -> int:
        given = self.text(name) or str(usual)
        if not re.fullmatch("[0-9]{1,9}", given) or not 1 <= int(given) <= most:
            raise Refused("malformed", f"'{name}' is a whole number from 1 to {most:,}.")
        return int(given)


def deal_number(typed: str) -> int:
    # A room moves on from a phrase to a winnable deal, so a phrase does not name one.
    if (number := typed_number(typed)) is None:
        raise Refused("malformed", "A deal is given by its number, such as 12345.")
    return number
