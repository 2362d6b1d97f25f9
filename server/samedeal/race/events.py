"""What a room's log holds. These shapes are stored: only add fields, with defaults, at their ends."""

from typing import Literal, NamedTuple, TypeAlias

import msgspec
from msgspec import Struct

from samedeal.protocol.lobby import Speed
from samedeal.protocol.occasions import Occasion, Origin
from samedeal.protocol.rooms import Appraisal, Kind
from samedeal.protocol.settings import Settings

Script: TypeAlias = tuple[tuple[int, str], ...]
"""Moves fixed in advance, each with its milliseconds since the start."""

PlacedBy: TypeAlias = Literal["progress", "cards"]
"""What places those who do not finish. Races from before release 1.2 went by cards on the foundations."""


class Entrant(Struct, frozen=True, omit_defaults=True):
    """Someone in a seat. A ghost or a host's bot brings all of its moves along."""

    id: str
    name: str
    kind: Kind
    script: Script | None = None
    unready: bool = False
    """Seated by a forced start."""
    source: tuple[str, int] | None = None
    """For a seat that repeats a player's game, the race and the seat in which it was played."""


class _Event(Struct, frozen=True, array_like=True):
    pass


class Opened(_Event, frozen=True, tag="opened"):
    host: str
    key: str
    settings: Settings
    deal: Appraisal | None
    occasion: Occasion


class Requested(_Event, frozen=True, tag="requested"):
    """Leads the events of one request, so that its resend is recognised."""

    player: str
    id: int


class Joined(_Event, frozen=True, tag="joined"):
    entrant: Entrant
    speed: Speed | None = None


class Connected(_Event, frozen=True, tag="connected"):
    player: str
    name: str
    tab: str
    claim: str


class Disconnected(_Event, frozen=True, tag="disconnected"):
    player: str


class Lagged(_Event, frozen=True, tag="lagged"):
    player: str
    lagging: bool


class Left(_Event, frozen=True, tag="left"):
    member: str
    kicked: bool
    banned: bool = False


class Promoted(_Event, frozen=True, tag="promoted"):
    member: str


class Configured(_Event, frozen=True, tag="configured"):
    settings: Settings
    deal: Appraisal | None


class Readied(_Event, frozen=True, tag="readied"):
    player: str
    ready: bool


class Called(_Event, frozen=True, tag="called"):
    """The host wants the race to start without waiting."""


class Started(_Event, frozen=True, tag="started"):
    race: str
    settings: Settings
    origin: Origin
    deal: str
    salt: str | None
    entrants: tuple[Entrant, ...]
    occasion: Occasion
    onlookers: tuple[str, ...] = ()
    """The players who may watch the cards, where the policy guards them."""
    placed_by: PlacedBy = "progress"


class Moved(_Event, frozen=True, tag="m"):
    """One command: a single move, or all the moves of a finish, separated by spaces."""

    seat: int
    id: int
    moves: str


class Retired(_Event, frozen=True, tag="retired"):
    seat: int
    status: Literal["resigned", "lost"]
    kicked: bool = False


class Stopped(_Event, frozen=True, tag="stopped"):
    """The host or organiser brought a stalled race's time limit forward to now."""


class Mistimed(_Event, frozen=True, tag="mistimed"):
    """The server's time stepped, so the times of a race that is running are not true. Their order is."""


class Finished(_Event, frozen=True, tag="finished"):
    pass


class Archived(_Event, frozen=True, tag="archived"):
    race: str


class Voided(_Event, frozen=True, tag="voided"):
    """The seats of the room's last race whose results no longer count. It replaces any earlier list."""

    seats: tuple[int, ...]


class Reopened(_Event, frozen=True, tag="reopened"):
    pass


class Said(_Event, frozen=True, tag="said"):
    player: str
    name: str
    text: str
    reaction: bool


class Renamed(_Event, frozen=True, tag="renamed"):
    """Reaches those who hold the room. The earlier entries are then rewritten."""

    player: str
    name: str


class Closed(_Event, frozen=True, tag="closed"):
    pass


RaceEvent: TypeAlias = Started | Moved | Retired | Stopped | Mistimed | Finished
Event: TypeAlias = (
    RaceEvent
    | Opened
    | Requested
    | Joined
    | Connected
    | Disconnected
    | Lagged
    | Left
    | Promoted
    | Configured
    | Readied
    | Called
    | Archived
    | Voided
    | Reopened
    | Said
    | Renamed
    | Closed
)


class Entry(NamedTuple):
    at: int
    """Milliseconds since 1970, by the server's time."""
    event: Event


encode_event = msgspec.json.Encoder().encode
decode_event = msgspec.json.Decoder[Event](Event).decode
