"""What kind of race this is. An occasion is stored with its room, its races and their results."""

from typing import Literal, TypeAlias

from msgspec import Struct

Origin: TypeAlias = Literal["sealed", "numbered", "ghost", "daily"]


class _Occasion(Struct, frozen=True, tag_field="kind"):
    pass


class OpenRoom(_Occasion, frozen=True, tag="open", omit_defaults=True):
    """A room that anyone with its code may enter."""

    circle: str | None = None
    """Anyone within this circle, that is, when the ghost of one of its races is challenged."""


class DailyAttempt(_Occasion, frozen=True, tag="daily"):
    """One player's attempt at a daily deal."""

    day: str
    ends: int | None = None
    """When that day ends. Null stands for midnight UTC."""


Occasion: TypeAlias = OpenRoom | DailyAttempt
