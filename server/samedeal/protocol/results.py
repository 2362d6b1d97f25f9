"""Finished races."""

from typing import Literal

from msgspec import Struct

from samedeal.errors import Forbidden, NotFound, Reason
from samedeal.protocol.base import Count, Document, Page, Paged, Route
from samedeal.protocol.occasions import Occasion, Origin
from samedeal.protocol.rooms import Kind, SeatState, Status
from samedeal.protocol.settings import GameId, Settings


class ReplayRacer(SeatState, frozen=True, kw_only=True):
    """A seat's standing at the end, and its moves."""

    player: str | None
    """Null if there is no page to link to."""
    stopped_ms: int
    """When the game ended: with its last move, or later if the racer resigned or ran out of time."""
    steps: list[tuple[int, str, int]]
    """Every move, undo and restart included: its `ms`, the move, and the cards home after it."""


class Replay(Struct, kw_only=True):
    id: str
    game: GameId
    occasion: Occasion
    origin: Origin
    settings: Settings
    deal: str
    salt: str | None
    commitment: str | None
    cards: list[int]
    """All 52 by slot."""
    starts: int
    ended: int
    mistimed: bool
    """Whether the server's clock went wrong during the race, so that its times may be false."""
    in_play: bool
    """Whether it is an attempt at a round that others can still play, so that its deal must not be shared."""
    racers: list[ReplayRacer]
    """By seat."""


class ReadReplay(Route[Replay]):
    """A race, from the moment that it has finished and its deal is no secret to the viewer."""

    path = "/api/races/{race}"
    limit = "replays"
    race: str


class ReadRecord(Route[Document]):
    """One seat's game as a record, to download."""

    path = "/api/races/{race}/{seat}/record"
    limit = "replays"
    race: str
    seat: Count
    notation: Literal["standard"] | None = None
    """`standard` is FreeCell's standard notation. It has no undo, so it leaves out what was taken back."""


class PastRival(Struct):
    player: str | None
    """Null if there is no page to link to."""
    name: str
    kind: Kind
    place: int


class PlayedRound(Struct):
    """How an attempt stands among all those at its round, which may have been made after it."""

    club_name: str | None
    """Null between two friends."""
    place: int | None
    """Null if the attempt does not count, or if no other does."""
    friend: PastRival | None
    """The other of two friends, once they have played."""


class PastRace(Struct, kw_only=True):
    """One player's part in a race."""

    race: str | None = None
    """Null while the deal is secret, as are `seat`, `deal`, `moves` and `finish_moves`."""
    seat: int | None = None
    deal: str | None = None
    moves: int | None = None
    finish_moves: int | None = None
    game: GameId
    occasion: Occasion
    """A round's id is empty until it has closed."""
    origin: Origin
    settings: Settings
    at: int
    """When it ended."""
    status: Status
    removed: bool
    place: int
    best: int
    best_progress: int | None
    ms: int
    ranked: bool
    """Whether it counts on the main boards."""
    void: bool
    """Whether an owner has voided it."""
    mistimed: bool
    """Whether the server's clock went wrong in the race, so that `ms` does not rank."""
    rivals: list[PastRival]
    """Those in the same room, among whom `place` is counted."""
    round: PlayedRound | None = None
    """Set for an attempt at a round."""


class History(Page, kw_only=True):
    races: list[PastRace]


class ReadHistory(Paged[History], kw_only=True):
    """A player's races, ranked or not, newest first."""

    path = "/api/players/{player}/races"
    player: str


class NoSuchRace(NotFound, frozen=True):
    text = "There is no such race, or it has not finished yet."


class NoSuchSeat(NotFound, frozen=True):
    text = "That race has no such player."


class NoStandardNotation(Reason, frozen=True):
    code = "bad_request"
    text = "This game has no standard notation."


class StillSecret(Forbidden, frozen=True):
    text = "This deal stays secret until its last attempt is over."
