"""What can be made of archived attempts: ghosts, and the whole round as one race."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from samedeal.features.clubs.rounds_model import SEAT, Round
from samedeal.protocol.occasions import WholeRound
from samedeal.race import events as ev
from samedeal.race.names import ghost_id


def ghost_of(attempt: Sequence[ev.Entry], name: str) -> ev.Entrant:
    """Read straight from the log, since folding a race would replay each of its own ghosts too."""
    script = tuple(
        (ms, move)
        for ms, event in _play(attempt)
        if isinstance(event, ev.Moved)
        for move in event.moves.split()
    )
    return ev.Entrant(ghost_id(_started(attempt).entrants[SEAT].id), name, "ghost", script)


def as_one_race(round: Round, attempts: Sequence[Sequence[ev.Entry]]) -> list[ev.Entry]:
    """As if everyone had begun together, when the round opened."""
    started = replace(
        _started(attempts[0]),
        race=round.id,
        settings=replace(round.settings, countdown=0),
        entrants=tuple(_started(attempt).entrants[SEAT] for attempt in attempts),
        occasion=WholeRound(round.id, round.club),
    )
    entries = [
        ev.Entry(round.opened + ms, replace(event, seat=seat))
        for seat, attempt in enumerate(attempts)
        for ms, event in _play(attempt)
    ]
    entries = [ev.Entry(round.opened, started), *sorted(entries, key=lambda entry: entry.at)]
    return [*entries, ev.Entry(entries[-1].at, ev.Finished())]


def _play(attempt: Sequence[ev.Entry]) -> Iterator[tuple[int, ev.Moved | ev.Retired]]:
    """What the player did, by the race clock."""
    starts = attempt[0].at + _started(attempt).settings.countdown * 1000
    for at, event in attempt:
        if isinstance(event, ev.Moved | ev.Retired) and event.seat == SEAT:
            yield max(at - starts, 0), event


def _started(attempt: Sequence[ev.Entry]) -> ev.Started:
    assert isinstance(attempt[0].event, ev.Started)
    return attempt[0].event
