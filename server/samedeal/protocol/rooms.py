"""Opening a room, entering it, and what is said there."""

from typing import Final, Literal, TypeAlias

from msgspec import Struct

from samedeal.errors import Forbidden, Malformed, OverLimit, Reason, TryAgain
from samedeal.protocol.base import Count, Nonce, Push, Request, Route, Text, Word
from samedeal.protocol.errors import Refusal
from samedeal.protocol.occasions import Occasion, Origin
from samedeal.protocol.settings import GameId, Settings, SettingsChanges
from samedeal.solver.search import Verdict

Kind: TypeAlias = Literal["person", "bot", "ghost"]
Phase: TypeAlias = Literal["lobby", "countdown", "racing", "finished"]
Status: TypeAlias = Literal["racing", "won", "lost", "resigned", "unfinished"]

REACTIONS: Final = ("👏", "🔥", "😂", "😱", "😭", "🤞")


class Appraisal(Struct, frozen=True):
    """What the solver made of a typed seed."""

    deal: str
    verdict: Verdict
    next: str | None
    """The next winnable number, or null if this one is."""


class Member(Struct):
    id: str
    name: str
    kind: Kind
    ready: bool
    online: bool
    wins: int
    """Deals won in first place."""
    deals_won: int
    """In any place, as the leaderboards count wins."""
    points: int
    """A race gives a point for winning the deal, and one for each rival beaten."""
    lagging: bool
    """Whether their client reports a poor connection."""


class SeatState(Struct, frozen=True, kw_only=True):
    """How one seat is faring, or fared."""

    name: str
    kind: Kind
    status: Status
    """`unfinished` if the race ended first. Once it has, ghosts and the host's bots are played out."""
    place: int
    foundation: int
    best: int
    """The most cards that the racer has had on the foundations."""
    down: int
    moves: int
    ms: int
    """When `best_progress` was first reached: for a solved deal, the time that it took."""
    progress: int
    """0 at the deal and 100 when it is solved. Once the racer's game is over, it is `best_progress`."""
    best_progress: int | None
    """The highest `progress` so far, which decides `place`.

    Null in a race from before release 1.2, in which `best` takes its part.
    """
    finish_moves: int
    """How many of `moves` were made by the automatic finish."""
    removed: bool
    """Whether `resigned` was the host's doing. A removed racer is placed after all the others."""
    void: bool
    """Whether an owner has since voided this result, or banned its player. It then counts for nothing."""


class Standing(SeatState, frozen=True, kw_only=True):
    id: str


class RaceView(Struct, kw_only=True):
    id: str
    number: int
    settings: Settings
    origin: Origin
    commitment: str | None
    """For a secret deal: the hex SHA-256 of `NUMBER:SALT`."""
    deal: str | None
    """Null while secret, as is `salt`."""
    salt: str | None
    cards: list[int] | None
    """All 52 by slot, once the race is over and the deal is known."""
    starts: int
    deadline: int
    """It moves up after the first win."""
    ended: int | None
    mistimed: bool
    """Whether the server's clock went wrong in the race. Its places stand, and its times do not rank."""
    racers: list[Standing]
    """By seat. They are live, however late the boards are."""
    retired: list[int | None]
    """By seat, the race clock when the racer resigned, ran out of moves or was removed."""
    last_move: int
    """When someone who is still playing last moved, as of this message, or else the start."""
    stalls_after: int
    """How many milliseconds without such a move make the race stalled."""
    delay: int = 0
    """How many milliseconds the boards that you are sent are behind the race."""


class Match(Struct, frozen=True):
    """It is counted apart from the room's running score."""

    first_to: int
    wins: dict[str, int]
    """By member's id. A win is clearing the deal first."""
    champion: str | None
    """An id. The next race then opens a new match."""


class RoomView(Push, tag="room", kw_only=True):
    """Sent on entering, and whenever anything in it but the totals changes."""

    phase: Phase
    occasion: Occasion
    settings: Settings
    """For the next race."""
    deal: Appraisal | None
    """For a typed seed."""
    host: str | None
    members: list[Member]
    """One with no seat in the race arrived late, and watches until the rematch."""
    race: RaceView | None
    """Null before the first. It stays through the next lobby."""
    match: Match | None
    """The match that `race` is part of."""


class ChatLine(Push, tag="chat"):
    """A line of chat, or a reaction."""

    n: int
    """It rises; skip one that you have."""
    at: int
    player: str
    name: str
    text: str
    reaction: bool


class Waiting(Push, tag="waiting"):
    """True while Redis cannot take your requests. They are kept, and go on by themselves."""

    waiting: bool


class Removed(Refusal, Push, tag="removed", kw_only=True):
    """This connection is no longer in its room."""

    code: str
    """`replaced`, `kicked`, `banned` or `gone`."""


class Ghost(Struct):
    """A seat in a finished race."""

    race: Word
    seat: Count


class RoomCode(Struct):
    code: str


class Create(Request[RoomCode], tag="create"):
    """Opens a room. Then `join`."""

    settings: SettingsChanges = SettingsChanges()
    ghost: Ghost | None = None
    """It sets the game and the deal."""
    once: Nonce | None = None
    """Random. Sent again within 10 minutes, it gives the same room."""


class Appraise(Request[Appraisal], tag="appraise"):
    """What a room would make of a seed."""

    order = "aside"
    game: Word
    seed: Text


class Have(Struct):
    """The boards that a client holds already."""

    race: Word
    boards: list[tuple[Count, Count, Count]]
    """Each is a seat, a count of moves, and the CRC-32 of those moves joined by spaces."""


class Joined(Struct):
    code: str
    key: str
    """The watch-only key."""


class Join(Request[Joined], tag="join"):
    """Takes a place in a room, or the same one again."""

    room: Text
    """A code in any case, or a link."""
    tab: Word | None = None
    """Random, and lasts as long as a page does."""
    resume: bool = False
    """Set by a client that reconnects by itself."""
    have: Have | None = None


class Admitted(Struct):
    code: str | None
    """Null for those who came by the key."""
    key: str


class Watch(Request[Admitted], tag="watch"):
    """Enters a room as a spectator, by its code or by its watch-only key."""

    room: Text | None = None
    key: Word | None = None
    have: Have | None = None


class Sync(Request[None], tag="sync"):
    """Answers once you have been told of every change to the room stored before it."""


class Leave(Request[None], tag="leave"):
    """Gives up the place, and resigns a race under way. Closing the socket does neither."""


class Chat(Request[None], tag="chat"):
    """Needs a name, and the room's code."""

    text: Text
    reaction: bool = False
    """If true, `text` is one of 👏 🔥 😂 😱 😭 🤞."""


class Listing(Struct):
    code: str
    game: GameId
    phase: Phase
    host: str
    """A name."""
    members: int


class Listings(Struct):
    rooms: list[Listing]


class ListRooms(Route[Listings]):
    """The public rooms."""

    path = "/api/rooms"


class SummaryRow(Struct):
    """A standing, or in the lobby a member who is `waiting`."""

    id: str
    name: str
    kind: Kind
    status: Status | Literal["waiting"] = "waiting"
    place: int | None = None
    foundation: int = 0
    best: int = 0
    down: int = 0
    moves: int = 0
    ms: int | None = None
    progress: int = 0
    best_progress: int | None = 0
    finish_moves: int = 0
    removed: bool = False
    void: bool = False


class RoomSummary(Struct):
    game: GameId
    phase: Phase
    deal: str | None
    """Null while sealed."""
    race: str | None
    standings: list[SummaryRow]
    """In order of place."""


class ReadRoom(Route[RoomSummary]):
    """A room as a spectator may know it, without its cards."""

    path = "/api/rooms/{code}"
    code: str


class NoSuchRoom(Reason, frozen=True):
    code = "no_room"
    text = "There is no such room. Check the code, or ask for a new link."


class RoomFull(Reason, frozen=True):
    code = "full"
    text = "This room is full: it seats {most}. You can still watch."
    most: int


class TooManySpectators(OverLimit, frozen=True):
    text = "This room has as many spectators as it can take."


class RoomWornOut(OverLimit, frozen=True):
    text = "This room is too old for another race. Open a new one to play on."


class RoomCatchingUp(TryAgain, frozen=True):
    text = "The server is catching up with this room. Try again."


class JoinFirst(Reason, frozen=True):
    code = "not_in_room"
    text = "Join the room first."


class EnterFirst(Reason, frozen=True):
    code = "not_in_room"
    text = "Join or watch a room first."


class NotAMember(Reason, frozen=True):
    code = "not_in_room"
    text = "You are not in this room."


class Replaced(Reason, frozen=True):
    code = "replaced"
    text = "You are playing in another tab or on another device."


class Kicked(Reason, frozen=True):
    code = "kicked"
    text = "The host removed you from this room."


class Gone(Reason, frozen=True):
    code = "gone"
    text = "You have left this room."


class WatchOnlyChat(Forbidden, frozen=True):
    text = "A watch-only link can read the chat, but not write in it."


class NotAReaction(Malformed, frozen=True):
    text = "The reactions are 👏 🔥 😂 😱 😭 🤞."


class EmptyChat(Malformed, frozen=True):
    text = "There is nothing to send."
