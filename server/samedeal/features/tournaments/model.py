"""A tournament, as it is stored. It holds ids and no names. Only add fields, with defaults."""

from collections.abc import Iterator

from msgspec import Struct

from samedeal.protocol.settings import Settings
from samedeal.protocol.tournaments import HeatStatus, TournamentPhase
from samedeal.race.occasions import club_scope


class Run(Struct, frozen=True, array_like=True):
    """How one seat fared in its heat."""

    status: HeatStatus
    place: int
    """In the race, where ties share one."""
    best: int
    ms: int

    @property
    def came(self) -> bool:
        return self.status != "absent"


class Heat(Struct, frozen=True):
    players: tuple[str, ...]
    """By seat, which is in order of seed."""
    code: str
    key: str
    race: str
    runs: tuple[Run, ...] | None = None
    """By seat, once the heat is over."""


class Stage(Struct, frozen=True):
    heats: tuple[Heat, ...]
    asked: int | None = None
    """The id of the request that started it, so that a resend starts no other."""
    ended: int | None = None

    @property
    def players(self) -> Iterator[str]:
        return (player for heat in self.heats for player in heat.players)


class Tournament(Struct, frozen=True, kw_only=True):
    id: str
    name: str
    organiser: str
    club: str | None
    created: int
    settings: Settings
    heat_size: int
    advance: int
    pause: int
    patience: int
    open_final: bool
    starts: int | None
    """When the next stage starts by itself."""
    entrants: tuple[str, ...] = ()
    """In order of entry, and from the first stage on, of seed."""
    removed: tuple[str, ...] = ()
    stages: tuple[Stage, ...] = ()
    finished: bool = False
    revision: int = 0

    @property
    def phase(self) -> TournamentPhase:
        return "finished" if self.finished else "running" if self.stages else "open"

    @property
    def under_way(self) -> Stage | None:
        return self.stages[-1] if self.stages and self.stages[-1].ended is None else None

    @property
    def scope(self) -> str | None:
        return None if self.club is None else club_scope(self.club)

    @property
    def page(self) -> str:
        return f"t/{self.id}"
