"""What the host chooses."""

from collections.abc import Mapping
from typing import Annotated, Final, Literal, TypeAlias

import msgspec
from msgspec import Meta, Struct

from samedeal.errors import Refused
from samedeal.rules.games import game_named
from samedeal.solver.difficulty import Difficulty

Watching: TypeAlias = Literal["live", "delayed", "progress"]

LONGEST_RACE_S: Final = 7200


class Settings(Struct, frozen=True, forbid_unknown_fields=True):
    """Stored in full with every race, so that a changed default never rewrites an old one."""

    game: str = "trigon"
    seed: Annotated[str, Meta(max_length=200)] | None = None
    difficulty: Difficulty = "easy"
    undo: bool = True
    hints: bool = False
    time_limit: Annotated[int, Meta(ge=1, le=LONGEST_RACE_S)] = 900
    grace: Annotated[int, Meta(ge=0, le=LONGEST_RACE_S)] | None = 300
    countdown: Annotated[int, Meta(ge=0, le=30)] = 3
    watching: Watching = "live"
    public: bool = True

    def changed(self, changes: Mapping[str, object]) -> "Settings":
        """These settings with a client's changes, checked and tidied."""
        fields = msgspec.structs.asdict(self) | dict(changes)
        if type(fields["seed"]) is int:
            fields["seed"] = str(fields["seed"])
        try:
            settings = msgspec.convert(fields, Settings)
        except msgspec.ValidationError as error:
            raise Refused("malformed", f"That setting is not possible: {str(error)[:200]}") from None
        seed = (settings.seed or "").strip() or None
        return msgspec.structs.replace(settings, game=game_named(settings.game).id, seed=seed)

    def same_race_as(self, other: "Settings") -> bool:
        """Whether someone who was ready for one is ready for the other."""
        return msgspec.structs.replace(self, public=other.public) == other
