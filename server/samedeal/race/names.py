"""Player names and ids: cleaning and comparing names, and replacing them in the events of a room's log."""

import re
import unicodedata
from collections.abc import Mapping
from typing import Final, TypeVar

from msgspec.structs import replace

from samedeal.errors import Refused
from samedeal.protocol.players import BlankName, LongName
from samedeal.race import events as ev
from samedeal.race.text import characters, one_line

LONGEST_NAME: Final = 24
DELETED_NAME: Final = "Deleted player"

ID_LETTERS: Final = "0123456789abcdefghjkmnpqrstvwxyz"
"""Crockford's base 32, which has no two letters that look alike."""
ID_LENGTH: Final = 10

_ID: Final = re.compile(f"[{ID_LETTERS}]{{{ID_LENGTH}}}")
_GHOST: Final = "ghost:"
# Unicode files these as letters and symbols, but they draw as a gap: Hangul fillers, an empty Braille cell.
_BLANKS: Final = re.compile("[\u115f\u1160\u3164\uffa0\u2800\U0001d159]")
# Joiners, variation selectors and the other marks that draw nothing by themselves.
_UNSEEN: Final = re.compile(
    "[\\s\u034f\u17b4\u17b5\u180b-\u180f\u200c\u200d\u2065\ufe00-\ufe0f\ufff0-\ufff8\U000e0000-\U000e0fff]"
)

_E = TypeVar("_E", bound=ev.Event)


def tidy_name(typed: str) -> str:
    """The name as it will be shown. Markup is left alone: it is text like any other."""
    name = one_line(_BLANKS.sub(" ", typed))
    if all(unicodedata.category(letter).startswith("M") for letter in name_key(name)):
        raise Refused(BlankName())
    if len(characters(name)) > LONGEST_NAME:
        raise Refused(LongName(LONGEST_NAME))
    return name


def name_key(name: str) -> str:
    """The form in which names are compared: without spacing, case, width or invisible characters."""
    folded = unicodedata.normalize("NFKC", one_line(_BLANKS.sub("", name))).casefold()
    return unicodedata.normalize("NFKC", _UNSEEN.sub("", folded))


def suffixed(name: str, number: int) -> str:
    suffix = f" #{number}"
    return "".join(characters(name)[: LONGEST_NAME - len(suffix)]).rstrip() + suffix


def is_player_id(text: str) -> bool:
    return _ID.fullmatch(text) is not None


def ghost_id(source: str) -> str:
    """The id of the ghost of the entrant whose id is `source`. A player can race their own ghost."""
    return _GHOST + source.removeprefix(_GHOST)


def player_behind(entrant: ev.Entrant) -> str | None:
    """The id of the player whom an entrant is or replays. None for a host's bot and for its ghost."""
    if entrant.script is None:
        return entrant.id
    source = entrant.id.removeprefix(_GHOST)
    return source if entrant.kind == "ghost" and is_player_id(source) else None


def renamed_entrant(entrant: ev.Entrant, names: Mapping[str, str]) -> ev.Entrant:
    """`names` maps player ids to new names. A player's ghosts are renamed too."""
    return replace(entrant, name=names.get(player_behind(entrant) or "", entrant.name))


def renamed(event: _E, names: Mapping[str, str]) -> _E:
    match event:
        case ev.Joined():
            return replace(event, entrant=renamed_entrant(event.entrant, names))
        case ev.Started():
            return replace(event, entrants=tuple(renamed_entrant(each, names) for each in event.entrants))
        case ev.Said() if names.get(event.player) == DELETED_NAME:
            return replace(event, name=DELETED_NAME, text="")
        case ev.Connected() | ev.Said() | ev.Renamed():
            return replace(event, name=names.get(event.player, event.name))
    return event
