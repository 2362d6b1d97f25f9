"""A round, and how it scores. These shapes are stored: only add fields, with defaults, at their ends."""

import hashlib
from bisect import bisect_left, bisect_right
from collections.abc import Container, Iterable, Sequence
from typing import Final, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from samedeal.errors import Refused
from samedeal.protocol.rooms import Status
from samedeal.protocol.rounds import RoundIsSealed
from samedeal.protocol.settings import Settings, SettingsChanges
from samedeal.race.occasions import club_scope, round_deal
from samedeal.race.results import Result
from samedeal.race.scoring import outcome_id
from samedeal.race.settings import changed

SEAT: Final = 0
"""The player's seat in their attempt. Ghosts have the others."""

_LAST_CALL_MS: Final = 3 * 3_600_000


class Round(Struct, frozen=True):
    id: str
    settings: Settings
    opened: int
    closes: int
    club: str | None = None
    sender: str | None = None
    """Set in place of `club` between two friends."""
    friend: str | None = None
    """Null if the round is for whoever has its link."""

    @property
    def shared_deal(self) -> str:
        return round_deal(self.id)

    @property
    def last_call(self) -> int:
        return self.closes - min(_LAST_CALL_MS, (self.closes - self.opened) // 4)

    @property
    def path(self) -> str:
        return f"round/{self.id}"

    def notice_key(self, about: str) -> str:
        """A club's keys begin with its circle, so that they can be taken back from a member who goes."""
        return f"{club_scope(self.club) if self.club else 'turn'}:{about}:{self.id}"


class Run(Struct, frozen=True, array_like=True):
    """An attempt that has ended."""

    player: str
    race: str
    status: Status
    best: int
    ms: int
    moves: int
    """The player's own, without those that the table made to finish."""
    mistimed: bool = False
    """If so, `ms` is the time limit."""

    @classmethod
    def of(cls, result: Result) -> "Run":
        own = result.outcomes[SEAT]
        assert own.player is not None
        ms, moves = result.ranking_ms(own), own.moves - own.finish_moves
        return cls(own.player, result.race, own.status, own.best, ms, moves, result.mistimed)

    @property
    def won(self) -> bool:
        return self.status == "won"

    @property
    def exclusions(self) -> tuple[str, str]:
        """Either of them keeps it from counting."""
        return self.player, outcome_id(self.race, SEAT)


class Ending(Struct, frozen=True, array_like=True):
    """What a round came to. It never changes: a void or a ban is applied when it is read."""

    round: str
    at: int
    game: str
    runs: tuple[Run, ...]


class Placed(NamedTuple):
    run: Run
    place: int
    points: int


def placed(runs: Iterable[Run]) -> list[Placed]:
    """Best first, as in a room: a point for winning the deal, and one for each rival beaten."""
    ranked = sorted(runs, key=_rank)
    ranks = list(map(_rank, ranked))
    return [
        Placed(run, 1 + bisect_left(ranks, rank), run.won + len(ranks) - bisect_right(ranks, rank))
        for run, rank in zip(ranked, ranks, strict=True)
    ]


def counting(runs: Sequence[Run], excluded: Container[str]) -> list[Run]:
    return [run for run in runs if not any(exclusion in excluded for exclusion in run.exclusions)]


def round_id(*cause: object) -> str:
    """The same cause gives the same round, so that a resend or a job's second run opens no other."""
    return hashlib.sha256(repr(cause).encode()).hexdigest()[:16]


def round_settings(game: str, changes: SettingsChanges) -> Settings:
    settings = changed(Settings(game=game), changes)
    if settings.seed is not None:
        raise Refused(RoundIsSealed())
    # A ghost's win must not cut an attempt short.
    return replace(settings, grace=None, watching="progress", public=False)


def _rank(run: Run) -> tuple[int, int]:
    return -run.best, run.ms
