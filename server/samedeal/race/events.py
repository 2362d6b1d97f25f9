"""What a room's log holds. These shapes are stored data: add to them, and never change one."""

from typing import Literal, NamedTuple, TypeAlias

import msgspec
from msgspec import Struct

from samedeal.race.settings import Settings
from samedeal.solver.search import Verdict

Kind: TypeAlias = Literal["person", "bot", "ghost"]
Origin: TypeAlias = Literal["sealed", "numbered", "ghost", "daily"]
Speed: TypeAlias = Literal["slow", "medium", "fast"]
Script: TypeAlias = tuple[tuple[int, str], ...]
"""Moves fixed in advance, each with its milliseconds since the start."""


class TypedDeal(Struct, frozen=True):
    """What the solver made of a typed seed."""

    deal: str
    verdict: Verdict
    next: str | None


class Entrant(Struct, frozen=True, omit_defaults=True):
    """Someone in a seat. A ghost or a host's bot brings all of its moves along."""

    id: str
    name: str
    kind: Kind
    script: Script | None = None
    unready: bool = False
    """Seated by a forced start."""


class _Event(Struct, frozen=True, array_like=True, tag=str.lower):
    pass


class Opened(_Event, frozen=True):
    host: str
    key: str
    settings: Settings
    deal: TypedDeal | None
    daily: str | None


class Requested(_Event, frozen=True):
    """Leads the events of one request, so that its resend is recognised."""

    player: str
    id: int


class Joined(_Event, frozen=True):
    entrant: Entrant
    speed: Speed | None = None


class Connected(_Event, frozen=True):
    player: str
    name: str
    tab: str
    link: str


class Disconnected(_Event, frozen=True):
    player: str


class Left(_Event, frozen=True):
    member: str
    kicked: bool


class Promoted(_Event, frozen=True):
    member: str


class Configured(_Event, frozen=True):
    settings: Settings
    deal: TypedDeal | None


class Readied(_Event, frozen=True):
    player: str
    ready: bool


class Called(_Event, frozen=True):
    """The host wants the race to start without waiting."""


class Started(_Event, frozen=True):
    race: str
    settings: Settings
    origin: Origin
    deal: str
    salt: str | None
    entrants: tuple[Entrant, ...]
    daily: str | None


class Moved(_Event, frozen=True, tag="m"):
    """One command: a single move, or all the moves of a finish, separated by spaces."""

    seat: int
    id: int
    moves: str


class Retired(_Event, frozen=True):
    seat: int
    status: Literal["resigned", "lost"]
    kicked: bool = False


class Finished(_Event, frozen=True):
    pass


class Archived(_Event, frozen=True):
    race: str


class Reopened(_Event, frozen=True):
    pass


class Said(_Event, frozen=True):
    player: str
    name: str
    text: str
    reaction: bool


RaceEvent: TypeAlias = Started | Moved | Retired | Finished
Event: TypeAlias = (
    RaceEvent
    | Opened
    | Requested
    | Joined
    | Connected
    | Disconnected
    | Left
    | Promoted
    | Configured
    | Readied
    | Called
    | Archived
    | Reopened
    | Said
)


class Entry(NamedTuple):
    at: int
    """Milliseconds since 1970, by Redis's clock."""
    event: Event


encode_event = msgspec.json.Encoder().encode
decode_event = msgspec.json.Decoder[Event](Event).decode
