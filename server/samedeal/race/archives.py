"""The stored form of a finished race, in which a game that was played elsewhere is only a reference.

Two kinds of seat repeat an earlier game: a ghost, and each player's seat in the replay of a whole round.
In the stored form, a seat whose entrant has a `source` has no moves of its own.
"""

from collections.abc import Container, Iterable, Mapping, Sequence
from operator import attrgetter

from msgspec.structs import replace

from samedeal.protocol.occasions import WholeRound
from samedeal.race.events import Entrant, Entry, Event, Finished, Moved, Retired, Script, Started
from samedeal.race.names import ghost_id, player_behind


def start_of(entries: Sequence[Entry]) -> Started:
    started = entries[0].event
    assert isinstance(started, Started)
    return started


def with_entrants(entries: Sequence[Entry], entrants: Iterable[Entrant]) -> list[Entry]:
    return [Entry(entries[0].at, replace(start_of(entries), entrants=tuple(entrants))), *entries[1:]]


def stored_form(entries: Sequence[Entry], deleted: Container[str]) -> list[Entry]:
    """Leaves out players' names, and the moves of each seat that has a source.

    The games of `deleted` players stay as copies, because their own races may be erased.
    """

    def stored(entrant: Entrant) -> Entrant:
        if (player := player_behind(entrant)) is None:
            return entrant
        if entrant.source is None or player in deleted:
            return replace(entrant, name="", source=None)
        return replace(entrant, name="", script=None if entrant.script is None else ())

    entrants = [stored(entrant) for entrant in start_of(entries).entrants]
    own = [
        entry
        for entry in entries
        if not (isinstance(entry.event, Moved | Retired) and _is_in_whole_round(entrants[entry.event.seat]))
    ]
    return with_entrants(own, entrants)


def with_games(stored: Sequence[Entry], games: Mapping[int, Sequence[Entry]]) -> list[Entry]:
    """Puts back the moves of some seats. `games` has a `game_in` its source for each of them."""
    entrants, borrowed = list(start_of(stored).entrants), list[Entry]()
    for seat, game in games.items():
        if _is_in_whole_round(entrants[seat]):
            borrowed += (Entry(stored[0].at + ms, _in_seat(event, seat)) for ms, event in game)
        else:
            entrants[seat] = replace(entrants[seat], script=script_of(game))
    if borrowed:
        # Sorting twice puts the moves of one instant in the order of their seats.
        moves = sorted(sorted([*stored[1:-1], *borrowed], key=attrgetter("event.seat")), key=attrgetter("at"))
        stored = [stored[0], *moves, Entry(moves[-1].at, Finished())]
    return with_entrants(stored, entrants)


def game_in(entries: Sequence[Entry], seat: int) -> list[Entry]:
    """What one player did in a race, with times on the race clock."""
    starts = entries[0].at + start_of(entries).settings.countdown * 1000
    return [
        Entry(max(at - starts, 0), event)
        for at, event in entries
        if isinstance(event, Moved | Retired) and event.seat == seat
    ]


def whole_round(attempt: Started, occasion: WholeRound, at: int, entrants: Iterable[Entrant]) -> list[Entry]:
    """The stored form of a round's replay, in which everyone begins at the time `at`.

    `attempt` starts any attempt at the round, and each entrant has their own attempt as their source.
    """
    settings = replace(attempt.settings, countdown=0)
    started = replace(
        attempt, race=occasion.round, settings=settings, entrants=tuple(entrants), occasion=occasion
    )
    return [Entry(at, started), Entry(at, Finished())]


def ghost_of(entries: Sequence[Entry], seat: int, name: str) -> Entrant:
    """A ghost that repeats one player's game. It reads the entries, since folding them would take longer."""
    started = start_of(entries)
    script = script_of(game_in(entries, seat))
    return Entrant(ghost_id(started.entrants[seat].id), name, "ghost", script, source=(started.race, seat))


def script_of(game: Iterable[Entry]) -> Script:
    return tuple((ms, move) for ms, event in game if isinstance(event, Moved) for move in event.moves.split())


def _is_in_whole_round(entrant: Entrant) -> bool:
    return entrant.source is not None and entrant.script is None


def _in_seat(event: Event, seat: int) -> Event:
    assert isinstance(event, Moved | Retired)
    return replace(event, seat=seat)
