"""Leaderboards, and a player's figures and times."""

from typing import Literal, TypeAlias

from msgspec import UNSET, Struct, UnsetType

from samedeal.errors import Malformed, NotFound
from samedeal.protocol.base import Page, Paged, Push, Request, Route
from samedeal.protocol.settings import GameId
from samedeal.solver.difficulty import Difficulty

Measure: TypeAlias = Literal["fastest", "wins", "rating", "deal", "daily", "moves", "par"]
ClubMeasure: TypeAlias = Literal["fastest", "recent", "solved", "streak"]
Period: TypeAlias = Literal["all", "week", "day"]


class _Entry(Struct, tag_field="kind", kw_only=True):
    rank: int
    """Exact ties share one."""
    player: str
    name: str
    page: int | UnsetType = UNSET
    """On `me`: the page that it is on."""


class TimeEntry(_Entry, tag="time", kw_only=True):
    ms: int
    at: int
    """When the race ended."""
    difficulty: Difficulty | None
    """Null unless the deal was sealed."""
    undo: bool
    moves: int | None
    """Null while the deal is secret, as are `finish_moves`, `race` and `seat`."""
    finish_moves: int | None
    """How many of `moves` were made by the automatic finish."""
    race: str | None
    seat: int | None


class MovesEntry(TimeEntry, tag="moves", kw_only=True):
    over_par: int | None
    """On the `par` board: `moves` less the deal's par."""


class WinsEntry(_Entry, tag="wins", kw_only=True):
    wins: int


class RatingEntry(_Entry, tag="rating", kw_only=True):
    rating: int
    races: int
    """Rated ones."""
    provisional: bool


Entry: TypeAlias = TimeEntry | MovesEntry | WinsEntry | RatingEntry


class LeaderboardPage(Page, kw_only=True):
    game: GameId
    board: Measure
    entries: list[Entry]
    me: Entry | None


class ReadLeaderboard(Paged[LeaderboardPage], kw_only=True):
    """A leaderboard. A parameter that does not apply to it is ignored."""

    path = "/api/leaderboards/{game}"
    game: str
    board: Literal["fastest", "wins", "rating", "par", "moves"] = "fastest"
    """`moves` needs a `deal`."""
    period: Period = "all"
    """For `fastest` and `wins`. A week starts on Monday."""
    difficulty: Difficulty | None = None
    """For `fastest`. All together, if left out."""
    undo: Literal["off"] | None = None
    """For `fastest`, `par` and one deal: only races in which undo was forbidden."""
    deal: str | None = None
    """A deal number: the fastest wins on that deal, or with `board=moves` the shortest."""
    player: str | None = None
    """Whose entry to give as `me`."""


class Par(Struct):
    par: int | None
    """The moves of the solver's short win, with its draws and its finish. Null if it found none."""


class ReadPar(Route[Par]):
    """A deal's par. The first request can take a second, and counts against the limit on solver work."""

    path = "/api/deals/{number}/par"
    number: str
    game: GameId


class FollowResults(Request[None], tag="follow_results"):
    """Asks for `results` from now on."""


class ResultsChanged(Push, tag="results"):
    """The leaderboards have changed."""


class Rivalry(Struct):
    """How often a player finished ahead of, behind and level with a rival."""

    player: str
    name: str
    ahead: int
    behind: int
    level: int


class Totals(Struct, kw_only=True):
    played: int
    solved: int
    solved_streak: int
    """How many of the latest games were solved in a row."""
    best_ms: int | None
    recent_ms: int | None
    """The median of the last 10 solved games."""


class ClubEntry(Totals, kw_only=True):
    rank: int = 1
    """Exact ties share one."""
    player: str
    name: str


class ClubLeaderboard(Struct):
    entries: list[ClubEntry]


class ReadClubLeaderboard(Route[ClubLeaderboard]):
    """For a club's members: their totals over the club's games on sealed deals without hints."""

    path = "/api/clubs/{club}/leaderboard"
    club: str
    game: GameId
    board: ClubMeasure = "fastest"


class CareerView(Totals, kw_only=True):
    """The fields up to `head_to_head` cover every timed game that the viewer may know of."""

    longest_solved_streak: int
    head_to_head: list[Rivalry]
    """Up to 50, most meetings first."""
    races: int
    """Ranked races. The fields below cover only those."""
    wins: int
    """Deals solved."""
    streak: int
    """Deals solved in a row."""
    best_streak: int
    best: TimeEntry | None
    """On the all-time `fastest` board."""
    rating: RatingEntry | None
    chart: list[tuple[int, int]]
    """The time and the rating after each of the last 100 rated races, oldest first."""
    rivals: list[Rivalry]
    """Up to 50, most races first. Rounds between two friends count here too."""


class PlayerPage(Struct):
    id: str
    name: str
    bot: bool
    games: dict[str, CareerView]
    """By game, for those that the player has played."""
    head_to_head: list[Rivalry]
    """Over all those games together, most meetings first."""


class ReadPlayer(Route[PlayerPage]):
    """A player's figures. A banned or deleted player has none."""

    path = "/api/players/{player}"
    player: str


class NoSuchLeaderboard(NotFound, frozen=True):
    text = "There is no game {typed}. The games are {games}."
    typed: str
    games: str


class WhichDeal(Malformed, frozen=True):
    text = "The board of fewest moves is for one deal. Give its number as `deal`."


class WinningTime(Struct, frozen=True):
    ms: int
    at: int
    """When the race ended."""
    race: str
    """Empty while the deal is secret, which a ranked race's never is."""
    seat: int


class Times(Struct):
    """A player's solved games at one difficulty."""

    difficulty: Difficulty
    wins: int
    best: WinningTime
    recent: list[WinningTime]
    """The last 50, oldest first."""
    recent_ms: int
    """The median of the last 10."""


class PlayerTimes(Struct):
    times: list[Times]
    """From easy to hard, for each difficulty that has a solved game."""


class ReadTimes(Route[PlayerTimes]):
    """A player's times in one game."""

    path = "/api/players/{player}/times/{game}"
    player: str
    game: str
    of: Literal["ranked", "all"] = "ranked"
    """`all` is every timed game that the viewer may know of."""
