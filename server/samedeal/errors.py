"""The errors that a person is meant to read."""

import re
from typing import ClassVar

from msgspec import Struct
from msgspec.structs import asdict


class Reason(
    Struct, frozen=True, tag_field="reason", tag=lambda name: re.sub(r"\B(?=[A-Z])", "_", name).lower()
):
    """Why a request was turned down. With its name and fields, a client can say so in any language."""

    code: ClassVar[str]
    """The broad kind, which is all that most programs need."""
    text: ClassVar[str]
    """In English, with each field's name in braces."""

    def __str__(self) -> str:
        return self.text.format_map({name: self.spelled(value) for name, value in asdict(self).items()})

    def spelled(self, value: object) -> object:
        return f"{value:,}" if isinstance(value, int) else value


class Forbidden(Reason, frozen=True):
    code = "forbidden"


class Malformed(Reason, frozen=True):
    code = "malformed"


class NotFound(Reason, frozen=True):
    code = "not_found"


class OverLimit(Reason, frozen=True):
    code = "limit"


class TryAgain(Reason, frozen=True):
    code = "unavailable"


class SameDealError(Exception):
    """Something went wrong that one clear line can explain."""


class Refused(SameDealError):
    """A request was turned down and changed nothing. `code` is for programs, the text for people.

    The server gives a Reason. A client, which has only been told of one, gives the code and the text.
    """

    def __init__(self, code: Reason | str, text: str = "") -> None:
        super().__init__(code, text)
        self.reason = code if isinstance(code, Reason) else None
        self.code = code.code if isinstance(code, Reason) else code
        self.text = text or str(code)

    def __str__(self) -> str:
        return self.text


class IllegalMove(Refused):
    """The rules, or the state of the race, do not allow the move."""

    def __init__(self, text: Reason | str, code: str = "illegal") -> None:
        super().__init__(text if isinstance(text, Reason) else code, str(text))
        self.args = (text, code)


class Unreadable(Refused):
    """Text is not the card, move, seed, game or record that it should be."""

    def __init__(self, text: Reason | str) -> None:
        super().__init__(text if isinstance(text, Reason) else "unreadable", str(text))
        self.args = (text,)
