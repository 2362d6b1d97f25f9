"""How fast a player has been winning."""

from msgspec import Struct

from samedeal.protocol.base import Route
from samedeal.solver.difficulty import Difficulty


class WinningTime(Struct, frozen=True):
    ms: int
    at: int
    """When the race ended."""
    race: str
    seat: int


class Times(Struct):
    """A player's ranked wins at one difficulty."""

    difficulty: Difficulty
    wins: int
    best: WinningTime
    recent: list[WinningTime]
    """The last 50, oldest first."""


class PlayerTimes(Struct):
    times: list[Times]
    """From easy to hard, for each difficulty that has a win."""


class ReadTimes(Route[PlayerTimes]):
    """A player's winning times in one game."""

    path = "/api/players/{player}/times/{game}"
    player: str
    game: str
