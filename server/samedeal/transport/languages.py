"""Words the server's few phrases in any of the client's languages, from a file that its build makes."""

from datetime import date
from functools import cache

import msgspec

from samedeal.errors import Refused
from samedeal.protocol.sharing import Phrase, UnknownLanguage
from samedeal.transport.pages import STATIC


class Language(msgspec.Struct, frozen=True):
    phrases: dict[str, list[str | tuple[str]]]
    """By their English. Each is a list of pieces of text and names of values."""
    days: list[str]
    """For each month, a date in it with `{day}` for the number."""
    months: list[str]
    """Each month with `{year}` for the year."""

    def say(self, phrase: Phrase, **values: object) -> str:
        pieces = self.phrases[phrase]
        return "".join(piece if isinstance(piece, str) else str(values[piece[0]]) for piece in pieces)

    def day(self, day: date) -> str:
        return self.days[day.month - 1].format(day=day.day)

    def month(self, day: date) -> str:
        return self.months[day.month - 1].format(year=day.year)


def language_named(code: str) -> Language:
    if code not in _languages():
        raise Refused(UnknownLanguage(", ".join(sorted(_languages()))))
    return _languages()[code]


@cache
def _languages() -> dict[str, Language]:
    return msgspec.json.decode((STATIC / "phrases.json").read_bytes(), type=dict[str, Language])
