"""Tournaments: heats on one sealed deal, stage after stage, down to a final."""

from typing import Annotated, Final, Literal, TypeAlias

from msgspec import Meta, Struct

from samedeal.errors import Forbidden, Malformed, NotFound, Reason
from samedeal.protocol.base import Document, Push, Request, Route, Text, Word
from samedeal.protocol.rooms import RoomCode, Status
from samedeal.protocol.settings import Settings, SettingsChanges

FEWEST_ENTRANTS: Final = 4
MOST_ENTRANTS: Final = 256

TournamentPhase: TypeAlias = Literal["open", "running", "finished"]
HeatStatus: TypeAlias = Status | Literal["absent"]
Exclusion: TypeAlias = Literal["void", "banned", "deleted"]
_Seconds: TypeAlias = Annotated[int, Meta(ge=0, le=3600)]


class TournamentId(Struct):
    tournament: str


class CreateTournament(Request[TournamentId], tag="create_tournament"):
    """Opens a tournament for entries. The sender organises it, and races only if they enter too."""

    name: Text
    settings: SettingsChanges = SettingsChanges()
    """For every heat. The countdown is 10 seconds unless set, and there can be no seed."""
    heat_size: int = 8
    """The most racers in a heat."""
    advance: int = 2
    """How many go through from each heat."""
    club: Word | None = None
    """Keeps it to the members of one of the sender's clubs."""
    starts: int | None = None
    """A time at which the first stage starts by itself."""
    pause: _Seconds = 30
    """Seconds after a stage at which the next starts by itself."""
    patience: _Seconds = 30
    """Seconds that a heat waits for a racer who has not come."""
    open_final: bool = False
    """Shows the final's cards to every spectator, at the risk that a finalist looks."""


class EnterTournament(Request[None], tag="enter_tournament"):
    """Entering twice is the same as once."""

    tournament: Word


class Withdraw(Request[None], tag="withdraw"):
    """Takes an entry back, before the first stage."""

    tournament: Word
    player: Word | None = None
    """The organiser may name someone else, who then cannot enter again."""


class StartStage(Request[None], tag="start_stage"):
    """Draws the next stage, and starts all its heats."""

    tournament: Word


class PutOffStage(Request[None], tag="put_off_stage"):
    """Has the next stage start by itself no sooner than five minutes from now."""

    tournament: Word


class FindHeat(Request[RoomCode], tag="heat"):
    """The sender's room in the stage under way. Then `join`."""

    tournament: Word


class RaceAlong(Request[RoomCode], tag="race_along"):
    """For someone who is out: a room in which to race this stage's deal alone, unranked. Then `join`."""

    tournament: Word


class StopHeats(Request[None], tag="stop_heats"):
    """Organiser. Ends each stalled heat as its time limit would, unless the sender is playing in it."""

    tournament: Word


class FollowTournament(Request[None], tag="follow_tournament"):
    """Asks for `tournament` messages, in place of those of any tournament followed before."""

    tournament: Word
    keep: bool = False
    """Goes on following the others too, up to the latest 10 in all."""


class LiveHeat(Struct):
    starts: int
    stalled: bool
    """Whether nobody who is still playing has moved for 90 seconds."""
    status: list[Status]
    """By seat, as is `ms`."""
    ms: list[int | None]
    """The race clock when the racer solved the deal, resigned or ran out of moves."""


class TournamentNews(Push, tag="tournament"):
    """Sent on following, and at most once a second when anything in it changes."""

    tournament: str
    version: str
    """It changes when the bracket is worth reading again."""
    phase: TournamentPhase
    stage: int | None
    """The stage under way, counted from 1."""
    progress: list[list[int]]
    """For each heat of that stage, by seat, from 0 to 100."""
    heats: list[LiveHeat | None]
    """The same heats. One is null until its race has been started."""
    unattended: bool
    """Whether an entrant may start the first stage, because the organiser is away."""


class TournamentEntrant(Struct):
    player: str
    name: str


class HeatRacer(Struct, kw_only=True):
    player: str
    name: str
    seed: int
    seat: int
    place: int | None
    """Null until the heat is over. No two share one."""
    status: HeatStatus
    """`absent` for a no-show."""
    best: int
    """The most cards that the racer had on the foundations."""
    best_progress: int | None
    """As in a `Standing`. Null until the heat is over."""
    ms: int
    """When `best_progress` was first reached."""
    tied: bool
    """Whether the seeding settled the place."""
    through: bool
    struck: Exclusion | None


class HeatView(Struct):
    racers: list[HeatRacer]
    """In order of place, or of seed until the heat is over."""
    key: str
    """The room's watch-only key."""
    race: str | None
    """For the replay. Null until the stage is over."""


class StageView(Struct):
    heats: list[HeatView]
    advance: int
    """How many go through from each heat."""
    ended: int | None


class Bracket(Struct, kw_only=True):
    id: str
    name: str
    phase: TournamentPhase
    organiser: TournamentEntrant
    club: str | None
    settings: Settings
    heat_size: int
    advance: int
    open_final: bool
    starts: int | None
    """When the next stage starts by itself."""
    entrants: list[TournamentEntrant]
    """In order of entry, and once it has started, of seed."""
    plan: list[int]
    """How many heats each stage still to come will have, if everyone turns up."""
    stages: list[StageView]
    """Those that have started."""
    winner: str | None
    """A name."""


class ReadBracket(Route[Bracket]):
    """A tournament as it stands."""

    path = "/api/tournaments/{tournament}"
    tournament: str


class ReadBracketCsv(Route[Document]):
    """A row for each racer in each heat."""

    path = "/api/tournaments/{tournament}/results.csv"
    tournament: str


class ReadBracketWorkbook(ReadBracketCsv):
    """The same as a workbook, for a spreadsheet."""

    path = "/api/tournaments/{tournament}/results.xlsx"
    limit = "replays"


class TournamentLine(Struct):
    id: str
    name: str
    phase: TournamentPhase
    created: int
    entrants: int


class TournamentList(Struct):
    tournaments: list[TournamentLine]


class ListTournaments(Route[TournamentList]):
    """The latest 20 that the viewer has organised or entered, or that a club of theirs has held."""

    path = "/api/tournaments"
    access = "player"
    club: str | None = None


class NoSuchTournament(NotFound, frozen=True):
    text = "There is no such tournament, or it is for the members of a club."


class NotInThatClub(NotFound, frozen=True):
    text = "You are not a member of that club."


class BadTournamentName(Malformed, frozen=True):
    text = "A tournament needs a name, of at most {most} characters."
    most: int


class BadHeatSize(Malformed, frozen=True):
    text = "The heat size must be from 2 to {most} racers."
    most: int


class BadAdvance(Malformed, frozen=True):
    text = "From 1 to {most} may advance from a heat of {heat_size}: someone must go on, and someone out."
    most: int
    heat_size: int


class TournamentIsSealed(Malformed, frozen=True):
    text = "A tournament cannot have a seed: each stage gets a sealed deal of its own."


class BadStartTime(Malformed, frozen=True):
    text = "The start must be a time within the next {days} days."
    days: int


class TournamentFull(Reason, frozen=True):
    code = "full"
    text = "This tournament is full: it takes {most}."
    most: int


class EntriesClosed(Forbidden, frozen=True):
    text = "This tournament has started, so its entries are closed. You can still follow it."


class EntryRemoved(Reason, frozen=True):
    code = "kicked"
    text = "The organiser removed you from this tournament."


class NotOrganiser(Forbidden, frozen=True):
    text = "Only the organiser can do that."


class TooFewEntrants(Forbidden, frozen=True):
    text = "A tournament needs at least {fewest} entrants, and this one has {count}."
    fewest: int
    count: int


class StageUnderWay(Forbidden, frozen=True):
    text = "A stage is under way. The next can start when all its heats are over."


class NoStageUnderWay(Forbidden, frozen=True):
    text = "No stage is under way."


class TournamentOver(Forbidden, frozen=True):
    text = "This tournament is over."


class NotInStage(Forbidden, frozen=True):
    text = "You have no heat in this stage."


class OnlyThoseOut(Forbidden, frozen=True):
    text = "Only entrants who are out, and an organiser who is not racing, may see this stage's deal."


class HeatIsDrawn(Forbidden, frozen=True):
    text = "This race is for other players of the tournament. You can still watch."


class HeatIsFixed(Forbidden, frozen=True):
    text = "This is a tournament's race. It is run once, on the tournament's settings."


class RacedAlone(Forbidden, frozen=True):
    text = "This game is played alone and unwatched, since its deal is still being raced."
