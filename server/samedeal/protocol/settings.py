"""A room's settings, which its host chooses."""

from typing import Annotated, Final, Literal, TypeAlias

from msgspec import UNSET, Meta, Struct, UnsetType

from samedeal.protocol.occasions import Origin
from samedeal.rules.games import GAMES
from samedeal.solver.difficulty import Difficulty

GameId: TypeAlias = Annotated[str, Meta(extra_json_schema={"enum": list(GAMES)})]
Watching: TypeAlias = Literal["live", "delayed", "progress"]

LONGEST_RACE_S: Final = 7200


class Settings(Struct, frozen=True):
    """The rules of a race. They are stored in full, so a changed default never rewrites an old race."""

    game: GameId = "trigon"
    seed: str | None = None
    """A deal number or a phrase; null for a sealed deal. A rematch resets it, except against a ghost."""
    difficulty: Difficulty = "easy"
    """For sealed deals."""
    undo: bool = True
    """False also forbids restart."""
    hints: bool = False
    """A race with hints on never ranks."""
    time_limit: int = 900
    """Seconds."""
    grace: int | None = 300
    """Seconds that the others get after the first win; null for the whole time limit."""
    countdown: int = 3
    """Seconds."""
    watching: Watching = "live"
    """What spectators get: boards at once, boards 30 s late, or totals only.

    The default is `delayed` in a ranked race of a game with hidden cards, and otherwise `live`.
    """
    public: bool = True
    """Listed on the home page."""
    first_to: int | None = None
    """How many wins take a match; null for single races."""
    live_chosen: bool | UnsetType = UNSET
    """True if the host chose `live` in place of the default `delayed`. The race then does not rank."""

    @property
    def assisted(self) -> bool:
        """Whether a racer could get help, from hints or from live boards in a second browser."""
        return self.hints or self.live_chosen is True

    def can_rank(self, origin: Origin) -> bool:
        """Whether a race is a fair test: nobody knew its deal, and nobody could get help."""
        return origin == "sealed" and not self.assisted


class SettingsChanges(Struct, frozen=True, forbid_unknown_fields=True):
    """Settings as a client gives them. Those left out stay as they are, and an unknown one is refused."""

    game: str | UnsetType = UNSET
    seed: Annotated[str, Meta(max_length=200)] | int | UnsetType | None = UNSET
    difficulty: Difficulty | UnsetType = UNSET
    undo: bool | UnsetType = UNSET
    hints: bool | UnsetType = UNSET
    time_limit: Annotated[int, Meta(ge=1, le=LONGEST_RACE_S)] | UnsetType = UNSET
    grace: Annotated[int, Meta(ge=0, le=LONGEST_RACE_S)] | UnsetType | None = UNSET
    countdown: Annotated[int, Meta(ge=0, le=30)] | UnsetType = UNSET
    watching: Watching | UnsetType = UNSET
    public: bool | UnsetType = UNSET
    first_to: Annotated[int, Meta(ge=1, le=99)] | UnsetType | None = UNSET
