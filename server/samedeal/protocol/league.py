"""A club's page, and its tables."""

from typing import Annotated, Literal, TypeAlias

from msgspec import Meta, Struct

from samedeal.protocol.base import Document, Route
from samedeal.protocol.clubs import Rhythm
from samedeal.protocol.leaderboards import Rivalry
from samedeal.protocol.rounds import Person, RoundPage
from samedeal.protocol.settings import GameId
from samedeal.solver.difficulty import Difficulty

RoundForm: TypeAlias = Literal["won", "solved", "unsolved", "missed"]


class ClubMember(Person):
    organiser: bool
    earlier: list[Person]
    """The players whose history in the club has moved to this one."""


class HonourCounts(Struct):
    """How many times a member has earned each honour in a season."""

    fastest: int = 0
    against_usual: int = 0
    personal_best: int = 0
    streak: int = 0
    week: int = 0


class TableRow(Person):
    rank: int
    """Equal points share one. It means nothing for someone who has not played."""
    points: int
    """From their best three quarters of the season's rounds."""
    played: int
    unfinished: int
    """Of those played, how many they did not solve."""
    honours: HonourCounts
    streak: int
    """The weeks in a row in which they have played."""
    climbed: int
    """The places gained in the latest round, or lost if negative. 0 for someone who had not played before."""
    recent: list[RoundForm]
    """The season's last five rounds, oldest first. Both winners of a round have `won`."""


class LiveRow(Person):
    rank: int
    points: int
    played: int
    wins: int


class PastRound(Struct):
    id: str
    closed: int
    played: int
    winners: list[str]
    """The names of those who came first."""
    against_usual: list[str]
    """The names of those who did best against their usual time."""


class WeekTitle(Struct):
    """Goes to the one round of a week that was played best against the player's usual time."""

    monday: str
    """Such as `2026-12-07`."""
    over: bool
    """Until it is, `winners` are only in the lead."""
    winners: list[Person]
    ms: int
    usual_ms: int


class Champions(Struct):
    season: str
    champions: list[Person]
    """Those with the most points."""
    against_usual: list[Person]
    """Those who won the most rounds against their usual time."""
    by_handicap: list[Person] = []
    """The second title of a season that ended before release 1.2."""


class Season(Struct, kw_only=True):
    season: str
    """A month of the club's zone, such as `2026-12`. A round belongs to the one in which it closed."""
    rounds: int
    """Without those that nobody played."""
    counted: int
    """How many of each member's rounds count."""
    table: list[TableRow]
    weeks: list[WeekTitle]
    """Those that end in this season, and the present one, newest first."""
    champions: Champions | None
    """Null until the season is over."""
    latest: list[PastRound]
    """The last 31 rounds, newest first."""
    chart: dict[str, list[int]]
    """For the table's first eight, by player: their points after each round, or after 62 evenly spaced."""


class ClubPage(Season, kw_only=True):
    """With the present season, of which `latest` has five rounds and `chart` is empty."""

    id: str
    name: str
    timezone: str
    game: GameId
    difficulty: Difficulty
    """Of the rounds that open by themselves."""
    now: int
    invite: str
    calendar_key: str
    """The viewer's own."""
    members: list[ClubMember]
    """By how long they have been one."""
    former: list[Person]
    """For organisers only: the last 20 who left or were removed, and whose history can still be moved."""
    open: list[RoundPage]
    """Soonest deadline first."""
    last: RoundPage | None
    """The latest that has closed in this season."""
    last_season: Champions | None
    """Last month's, during the first week of this one."""
    rhythm: Rhythm | None
    next_round: int | None
    night: Rhythm | None
    next_night: int | None
    """The one under way, if there is one."""
    in_room: list[Person]
    live: list[LiveRow]
    """Every race of two or more people in the club's room."""
    seasons: list[str]
    """The last twelve that had a round, newest first."""


class ReadClub(Route[ClubPage]):
    """A club, for its members."""

    path = "/api/clubs/{club}"
    club: str


class ReadSeason(Route[Season]):
    """One of a club's seasons."""

    path = "/api/clubs/{club}/seasons/{season}"
    club: str
    season: Annotated[str, Meta(pattern=r"^2[0-9]{3}-(0[1-9]|1[0-2])$", max_length=7)]


class Honours(Struct):
    seasons: list[Champions]
    """Those that are over, newest first."""
    rivals: list[Rivalry]
    """The viewer's record against each member, over every round that both played."""


class ReadHonours(Route[Honours]):
    """A club's champions, and the viewer's head-to-head records."""

    path = "/api/clubs/{club}/honours"
    limit = "replays"
    club: str


class ReadClubResults(Route[Document]):
    """One row for each attempt at a round that has closed."""

    path = "/api/clubs/{club}/results.csv"
    limit = "replays"
    club: str


class ReadClubWorkbook(ReadClubResults):
    """The same as a workbook, for a spreadsheet."""

    path = "/api/clubs/{club}/results.xlsx"
