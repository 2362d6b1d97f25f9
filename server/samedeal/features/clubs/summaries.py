"""Tells a round or a season in a few lines. Share and the club's webhook both use these words.

Nothing here may name a card, a move or a deal's number, since others may still be playing the deal.
"""

import re
from collections.abc import Iterable, Iterator
from datetime import date
from typing import Final

from samedeal.features.clubs.model import Club
from samedeal.protocol.league import Season
from samedeal.protocol.rounds import Honour, Person, RoundPage, RoundStanding
from samedeal.protocol.sharing import Phrase
from samedeal.transport.languages import Language

_MEDALS: Final = {1: "🥇", 2: "🥈", 3: "🥉"}
_ROWS: Final = 6
_NAMES: Final = 4
_CLOSE_FINISH_MS: Final = 3000
_RIGHT_TO_LEFT: Final = re.compile("[\u0590-\u08ff]")


def opening_summary(club: Club, round: RoundPage, language: Language) -> str:
    closes = club.local(round.closes)
    call = language.say(Phrase.ROUND_OPEN, day=language.day(closes), time=f"{closes:%H:%M}")
    return f"{_heading(club, round, language)}\n{call}"


def greeting(club: Club, language: Language) -> str:
    return f"🃏 {_isolated(club.name)}\n{language.say(Phrase.TEST)}"


def round_summary(club: Club, round: RoundPage, language: Language, me: str | None = None) -> str:
    """An open round has no winners yet, so it tells the story of `me`, and who has still to play."""
    finished = [row for row in round.standings if row.place is not None]
    shown = [row for at, row in enumerate(finished) if at < _ROWS or row.player == me]
    lines = [_heading(club, round, language), *(_result_line(row, language) for row in shown)]
    if round.closed:
        if winners := _holders(finished, "against_usual"):
            lines.append(f"🎯 {language.say(Phrase.AGAINST_USUAL, names=_names(winners, language))}")
        story = next(_stories(finished, language), None)
    else:
        story = next(_personal_stories([row for row in finished if row.player == me], language), None)
    if story:
        lines.append(f"⭐ {story}")
    if round.to_play and not round.closed:
        lines.append(f"⏳ {language.say(Phrase.TO_PLAY, names=_names(round.to_play, language))}")
    return "\n".join(lines)


def season_summary(club: Club, season: Season, language: Language) -> str:
    lines = [f"🃏 {_isolated(club.name)} · {language.month(date.fromisoformat(f'{season.season}-01'))}"]
    lines += (
        f"{_MEDALS[row.rank]} {_isolated(row.name)} · {language.say(Phrase.POINTS, points=row.points)}"
        for row in season.table[:_ROWS]
        if row.rank in _MEDALS and row.points
    )
    weekly = {person.player: person for week in season.weeks[::-1] if week.over for person in week.winners}
    titles = (
        ("🏆", Phrase.CHAMPION, season.champions.champions if season.champions else []),
        ("🎯", Phrase.USUAL_CHAMPION, season.champions.against_usual if season.champions else []),
        ("⭐", Phrase.WEEKLY_TITLES, list(weekly.values())),
    )
    lines += (
        f"{emoji} {language.say(phrase, names=_names(holders, language))}"
        for emoji, phrase, holders in titles
        if holders
    )
    return "\n".join(lines)


def _heading(club: Club, round: RoundPage, language: Language) -> str:
    return f"🃏 {_isolated(club.name)} · {language.day(club.local(round.opened))}"


def _result_line(row: RoundStanding, language: Language) -> str:
    if row.status != "won":
        cards = language.say(Phrase.CARDS, count=row.best)
        return f"▫️ {_isolated(row.name)} · {cards if row.best_progress is None else f'{row.best_progress}%'}"
    line = f"{_MEDALS.get(row.place or 0, '✅')} {_isolated(row.name)}"
    return line if row.mistimed else f"{line} · {_clock(row.ms or 0)}"


def _stories(finished: list[RoundStanding], language: Language) -> Iterator[str]:
    """What there is to tell of a closed round, best first."""
    solvers = [row for row in finished if row.status == "won"]
    if finished and not solvers:
        yield language.say(Phrase.NO_SOLVER)
    if len(solvers) == 1 and len(finished) > 2:
        yield language.say(Phrase.ONLY_SOLVER, name=_isolated(solvers[0].name))
    if len(timed := [row for row in solvers if not row.mistimed]) > 1:
        first, second = timed[:2]
        if 0 < (gap := (second.ms or 0) - (first.ms or 0)) < _CLOSE_FINISH_MS:
            names = {"first": _isolated(first.name), "second": _isolated(second.name)}
            yield language.say(Phrase.CLOSE_FINISH, **names, seconds=gap // 1000 + 1)
    yield from _personal_stories(finished, language)
    if len(solvers) == len(finished) > 2:
        yield language.say(Phrase.ALL_SOLVED)


def _personal_stories(rows: list[RoundStanding], language: Language) -> Iterator[str]:
    if bests := _holders(rows, "personal_best"):
        yield language.say(Phrase.PERSONAL_BEST, names=_names(bests, language))
    for row in sorted(_holders(rows, "streak"), key=lambda row: -row.streak):
        yield language.say(Phrase.STREAK, name=_isolated(row.name), weeks=row.streak)
    shares = [
        (row.ms / row.usual_ms, row.usual_ms - row.ms, row.name) for row in rows if row.ms and row.usual_ms
    ]
    for _, gain, name in sorted(shares):
        if gain >= 1000:
            yield language.say(Phrase.FASTER, name=_isolated(name), time=_clock(gain))


def _holders(rows: Iterable[RoundStanding], honour: Honour) -> list[RoundStanding]:
    return [row for row in rows if honour in row.honours]


def _names(people: Iterable[Person], language: Language) -> str:
    names = [_isolated(person.name) for person in people]
    if len(names) <= _NAMES + 1:
        return ", ".join(names)
    return language.say(Phrase.MORE, names=", ".join(names[:_NAMES]), count=len(names) - _NAMES)


def _isolated(name: str) -> str:
    """Keeps a name that is written right to left from reordering the line around it."""
    return (
        f"\N{FIRST STRONG ISOLATE}{name}\N{POP DIRECTIONAL ISOLATE}" if _RIGHT_TO_LEFT.search(name) else name
    )


def _clock(ms: int) -> str:
    return f"{ms // 60_000}:{ms // 1000 % 60:02}"
