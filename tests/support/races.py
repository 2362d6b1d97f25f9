"""Finished races, built from their events without a server."""

import itertools
from typing import NamedTuple

from samedeal.protocol.occasions import DailyAttempt, OpenRoom
from samedeal.protocol.settings import Settings
from samedeal.race.days import Calendar
from samedeal.race.events import Entrant, Entry, Finished, Moved, Retired, Started
from samedeal.race.race import Race
from tests.support.samples import shortest_win

NOON = 1_750_248_000_000
"""Wednesday 18 June 2025, 12:00 UTC."""

_serials = itertools.count(1)


class Run(NamedTuple):
    """A seat's moves, evenly spread so that the last comes at `ms`. None stands for the whole win."""

    player: object
    """Anything with an `id`, a `name` and `bot`."""
    ms: int
    moves: tuple[str, ...] | int | None = None
    """The moves, or how many to take from the start of the win. Whoever stops short resigns."""


def finished_race(
    *runs,
    at=NOON,
    win=None,
    origin="sealed",
    daily=None,
    occasion=None,
    scripted=(),
    placed_by="progress",
    **settings,
):
    """A race that starts at `at` on the deal of `win`. `scripted` holds further entrants."""
    win = win or shortest_win(settings.get("game", "trigon"))
    settings = Settings(**{"game": win.game, "countdown": 0, "grace": None, **settings})
    entrants = [
        Entrant(run.player.id, run.player.name, "bot" if run.player.bot else "person") for run in runs
    ]
    if daily:
        origin, occasion = "daily", DailyAttempt(daily, Calendar().day_ends(daily))
    salt = "5a17" * 8 if origin in ("sealed", "daily") else None
    started = Started(
        f"race{next(_serials)}",
        settings,
        origin,
        win.deal,
        salt,
        (*entrants, *scripted),
        occasion or OpenRoom(),
        placed_by=placed_by,
    )
    entries = []
    for seat, (_, ms, moves) in enumerate(runs):
        moves = moves if isinstance(moves, tuple) else win.moves[:moves]
        entries += [
            Entry(at + when, Moved(seat, n, move)) for n, (when, move) in enumerate(paced(moves, ms), 1)
        ]
        if moves != win.moves:
            entries.append(Entry(at + ms, Retired(seat, "resigned")))
    entries.sort(key=lambda entry: entry.at)
    return Race.folded([Entry(at, started), *entries, Entry(entries[-1].at, Finished())])


def paced(moves, ms):
    """A script whose last move comes at `ms`."""
    return tuple((ms * number // len(moves), move) for number, move in enumerate(moves, 1))
