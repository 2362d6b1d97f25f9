"""How fast a player solves deals."""

from typing import Literal

from msgspec import Struct

from samedeal.protocol.base import Route
from samedeal.solver.difficulty import Difficulty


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
    usual_ms: int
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
