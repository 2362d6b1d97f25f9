"""Rounds and the attempts at them, and the rules for playing and placing them.

The structs are stored, so a new field needs a default and goes at the end.
"""

import hashlib
from collections.abc import Callable, Container, Iterable, Sequence
from typing import Final

from msgspec import Struct
from msgspec.structs import replace

from samedeal.features.clubs.model import Transfers
from samedeal.protocol.rooms import Status
from samedeal.protocol.settings import Settings
from samedeal.race import scoring
from samedeal.race.occasions import club_scope, round_deal
from samedeal.race.results import Result

_LAST_CALL_MS: Final = 3 * 3_600_000
_SEAT: Final = 0
"""The player's seat in their attempt. Ghosts have the others."""


class Attempt(Struct, frozen=True, array_like=True):
    """How one player's finished attempt at a round went. It is a `scoring.Seat`."""

    player: str
    race: str
    status: Status
    best: int
    ms: int
    moves: int
    """The player's own moves, without those of the automatic finish."""
    mistimed: bool = False
    """Whether the server's clock stepped during the attempt. `ms` is then the time limit."""
    by_person: bool = True
    """False for a declared bot in a club. Between two friends nobody is ranked, so a bot's attempt shows."""
    best_progress: int | None = None
    """None for an attempt that was placed by cards."""

    seat = _SEAT
    excused = False

    @classmethod
    def of(cls, result: Result) -> "Attempt":
        own = result.outcomes[_SEAT]
        assert own.player is not None
        ms, moves = result.ranking_ms(own), own.moves - own.finish_moves
        by_person = own.by_person or result.policy.head_to_head
        return cls(
            own.player,
            result.race,
            own.status,
            own.best,
            ms,
            moves,
            result.mistimed,
            by_person,
            own.best_progress,
        )

    @property
    def won(self) -> bool:
        return self.status == "won"

    def renamed(self, id_now: Callable[[str], str]) -> "Attempt":
        return replace(self, player=id_now(self.player))


class Ending(Struct, frozen=True, array_like=True):
    """A round's final list of attempts. It never changes: voids and bans are applied when it is read."""

    round: str
    at: int
    game: str
    attempts: tuple[Attempt, ...]


class Round(Struct, frozen=True):
    """One sealed deal that each player attempts once. Closing it sets `locked`, `ending`, then `closed`."""

    id: str
    settings: Settings
    opened: int
    closes: int
    """The deadline for beginning an attempt."""
    club: str | None = None
    sender: str | None = None
    """Set in place of `club` for a round between two friends."""
    friend: str | None = None
    """None if the round is for whoever has its link."""
    locked: bool = False
    """Whether the round has stopped taking new attempts."""
    ending: Ending | None = None
    closed: bool = False
    """Whether the ending has been published."""
    season: str | None = None
    """The season in which a club's closed round counts."""
    scheduled: bool = False
    first: bool = False
    """A club's first round stays open until its deadline, because the invited are still joining."""

    @property
    def shared_deal(self) -> str:
        return round_deal(self.id)

    @property
    def last_call(self) -> int:
        """When those who have not played are reminded."""
        return self.closes - min(_LAST_CALL_MS, (self.closes - self.opened) // 4)

    @property
    def path(self) -> str:
        return f"round/{self.id}"

    def notice_key(self, about: str) -> str:
        """A club's keys begin with its scope, so that a member's notices can be retracted when they leave."""
        return f"{club_scope(self.club) if self.club else 'turn'}:{about}:{self.id}"

    def friends(self, begun: Iterable[str]) -> set[str]:
        """The two players of a round between friends, or only the sender until someone takes its link."""
        return {player for player in (self.sender, self.friend, *begun) if player}

    def may_play(
        self, player: str | None, begun: Container[str], finished: Sequence[Attempt], now: int
    ) -> bool:
        """Whether a player can begin an attempt, or go on with theirs. A friend plays after the sender."""
        if self.ending is not None or any(attempt.player == player for attempt in finished):
            return False
        is_their_turn = self.sender in (None, player) or bool(finished)
        return player in begun or (not self.locked and now < self.closes and is_their_turn)


def round_id(*cause: object) -> str:
    """The same cause gives the same id, so a resent request or a repeated job opens no second round."""
    return hashlib.sha256(repr(cause).encode()).hexdigest()[:16]


def as_they_stand(attempts: Iterable[Attempt], transfers: Transfers) -> tuple[Attempt, ...]:
    """The attempts under their players' present ids.

    A member who played as two players keeps the attempt of the earlier, and never that of a duplicate.
    """
    id_now, earlier, duplicates = transfers.id_now, transfers.holders, transfers.duplicates
    ordered = sorted(attempts, key=lambda it: (it.player not in duplicates, it.player in earlier))
    return tuple({id_now(each.player): each.renamed(id_now) for each in ordered}.values())


def exclusion_ids(attempts: Iterable[Attempt]) -> list[str]:
    """The ids to look up in the owner's exclusions before calling `counted`."""
    return [id for each in attempts for id in (each.player, scoring.outcome_id(each.race, each.seat))]


def counted(attempts: Iterable[Attempt], excluded: Container[str]) -> tuple[Attempt, ...]:
    return tuple(attempt for attempt in attempts if scoring.counts(attempt.race, attempt, excluded))


def placed(attempts: Iterable[Attempt]) -> list[tuple[Attempt, int, int]]:
    """Each attempt with its place and its points, best first."""
    attempts = list(attempts)
    if any(each.best_progress is None for each in attempts):  # The round then goes by cards, and shows them.
        attempts = [replace(each, best_progress=None) for each in attempts]
    keys = scoring.sort_keys([scoring.Score(each.best, each.ms, each.best_progress) for each in attempts])
    ordered = [attempt for _, attempt in sorted(zip(keys, attempts, strict=True), key=lambda pair: pair[0])]
    places = scoring.places(sorted(keys))
    points = scoring.points(zip(places, (attempt.won for attempt in ordered), strict=True))
    return list(zip(ordered, places, points, strict=True))
