"""Replaces players' names in the events of a room's log."""

from collections.abc import Mapping
from typing import TypeVar

from msgspec.structs import replace

from samedeal.race import events as ev
from samedeal.race.names import player_behind

_E = TypeVar("_E", bound=ev.Event)


def renamed_entrant(entrant: ev.Entrant, names: Mapping[str, str]) -> ev.Entrant:
    """`names` maps player ids to new names. A player's ghosts are renamed too."""
    return replace(entrant, name=names.get(player_behind(entrant) or "", entrant.name))


def renamed(event: _E, names: Mapping[str, str]) -> _E:
    match event:
        case ev.Joined():
            return replace(event, entrant=renamed_entrant(event.entrant, names))
        case ev.Started():
            return replace(event, entrants=tuple(renamed_entrant(each, names) for each in event.entrants))
        case ev.Connected() | ev.Said() | ev.Renamed():
            return replace(event, name=names.get(event.player, event.name))
    return event
