"""A club, and its clocks."""

from datetime import datetime, time, timedelta
from typing import Final
from zoneinfo import ZoneInfo

from msgspec import Struct

from samedeal.errors import Refused
from samedeal.protocol.clubs import BadClubName, Rhythm, UnknownZone
from samedeal.race.days import read_zone
from samedeal.race.names import name_key
from samedeal.race.occasions import club_scope
from samedeal.race.text import one_line

LONGEST_NAME: Final = 40
NIGHT_MS: Final = 2 * 3_600_000


class Club(Struct, frozen=True):
    """Each field is stored by itself, so that two organisers' changes never undo each other."""

    id: str
    name: str
    timezone: str
    game: str
    invite: str
    made_by: str
    """The player and the id of their request, by which a resend is known."""
    rhythm: Rhythm | None = None
    rhythm_since: int = 0
    night: Rhythm | None = None
    room: str | None = None

    @property
    def scope(self) -> str:
        return club_scope(self.id)

    def local(self, at: int) -> datetime:
        return datetime.fromtimestamp(at // 1000, ZoneInfo(self.timezone))

    def season_at(self, at: int) -> str:
        return f"{self.local(at):%Y-%m}"

    def beats_around(self, rhythm: Rhythm, now: int) -> tuple[int, int]:
        """The last time that a rhythm came round, which may be now, and the next.

        An hour that daylight saving skips comes an hour later, and one that it repeats counts the first time.
        """
        here, at = self.local(now), time(rhythm.hour, rhythm.minute)
        days = (here.date() + timedelta(days) for days in range(-8, 9))
        beats = [
            int(datetime.combine(day, at, here.tzinfo).timestamp()) * 1000
            for day in days
            if rhythm.weekday in (None, day.weekday())
        ]
        return max(beat for beat in beats if beat <= now), min(beat for beat in beats if beat > now)

    def next_night(self, now: int) -> int | None:
        return None if self.night is None else self.beats_around(self.night, now - NIGHT_MS)[1]


def club_name(typed: str) -> str:
    name = one_line(typed)
    if not name_key(name) or len(name) > LONGEST_NAME:
        raise Refused(BadClubName(LONGEST_NAME))
    return name


def club_zone(typed: str) -> str:
    try:
        return read_zone(typed)
    except ValueError:
        raise Refused(UnknownZone(repr(typed))) from None
