"""Clubs, and the rules for changing them.

The structs are stored, so a new field needs a default and goes at the end.
"""

from collections.abc import Container
from datetime import date, datetime, time, timedelta
from typing import Final
from zoneinfo import ZoneInfo

from msgspec import Struct, field
from msgspec.structs import replace

from samedeal.errors import Refused
from samedeal.protocol import clubs as api
from samedeal.protocol.rounds import RoundIsSealed
from samedeal.protocol.settings import Settings, SettingsChanges
from samedeal.race.days import last_and_next, read_zone
from samedeal.race.names import name_key
from samedeal.race.occasions import club_scope
from samedeal.race.settings import changed
from samedeal.race.text import one_line
from samedeal.rules.games import GAMES
from samedeal.solver.difficulty import Difficulty

NIGHT_MS: Final = 2 * 3_600_000
_LONGEST_NAME: Final = 40
_NIGHT_ENDS: Final = 6
_MORNING: Final = time(8)


class Member(Struct, frozen=True):
    since: int
    organiser: bool
    calendar_key: str


class FormerMember(Struct, frozen=True):
    season: str
    """The season in which they left."""
    barred_from: str
    """The invite that was in use when an organiser removed them. It is empty if they chose to leave."""


class Transfers(Struct, frozen=True):
    """Who has whose history in a club, where a member has gone on as another player."""

    holders: dict[str, str] = {}
    """From a member's earlier player to the one who has their history now."""
    duplicates: tuple[str, ...] = ()
    """The earlier players who were made by mistake, and whom the member has merged without an organiser."""

    def id_now(self, player: str) -> str:
        return self.holders.get(player, player)

    def with_transfer(self, old: str, new: str) -> "Transfers":
        holders = {id: new if holder == old else holder for id, holder in self.holders.items()}
        return replace(self, holders=holders | {old: new})

    def without(self, player: str) -> "Transfers":
        holders = {old: new for old, new in self.holders.items() if old != player}
        return Transfers(holders, tuple(id for id in self.duplicates if id != player))


class Club(Struct, frozen=True):
    """A club with its members. Each change returns a new club, or raises `Refused`."""

    id: str
    name: str
    timezone: str
    game: str
    invite: str
    made_by: str
    """The founder's id and the id of their request, which together identify a resend."""
    rhythm: api.Rhythm | None = None
    """The schedule on which rounds open by themselves."""
    rhythm_since: int = 0
    night: api.Rhythm | None = None
    """When the club meets in its room."""
    room: str | None = None
    members: dict[str, Member] = {}
    """In the order in which they joined."""
    former: dict[str, FormerMember] = {}
    difficulty: Difficulty | None = None
    """Of scheduled rounds. None is the game's default."""
    night_changes: int = 0
    """A calendar app moves an event only when this number has grown."""
    transfers: Transfers = field(default_factory=Transfers)

    def id_now(self, player: str) -> str:
        return self.transfers.id_now(player)

    @property
    def transferable_former(self) -> list[str]:
        """The former members whose history is still their own, in the order in which they left."""
        return [player for player in self.former if player not in self.transfers.holders]

    @property
    def scheduled_settings(self) -> Settings:
        difficulty = self.difficulty or GAMES[self.game].default_difficulty
        return round_settings(self.game, SettingsChanges(difficulty=difficulty))

    @property
    def scope(self) -> str:
        return club_scope(self.id)

    def check_organiser(self, player: str) -> None:
        if player not in self.members:
            raise Refused(api.NoSuchClub())
        if not self.members[player].organiser:
            raise Refused(api.NotClubOrganiser())

    def with_member(self, player: str, member: Member, invite: str, most: int) -> "Club":
        if player in self.members:
            return self
        if invite != self.invite:
            raise Refused(api.DeadInvite())
        if self.id_now(player) in self.members:
            raise Refused(api.PlaceMoved())
        former = dict(self.former)
        if (left := former.pop(player, None)) and left.barred_from == invite:
            raise Refused(api.RemovedFromClub())
        if len(self.members) >= most:
            raise Refused(api.ClubFull(most))
        members = {**self.members, player: member}
        return replace(self.without_transfer(player), members=members, former=former)

    def without_transfer(self, player: str) -> "Club":
        """Gives a player their history back, if it was transferred."""
        return replace(self, transfers=self.transfers.without(player))

    def without_member(self, player: str, now: int, *, barred: bool) -> "Club":
        if player not in self.members:
            return self
        members = {id: member for id, member in self.members.items() if id != player}
        left = FormerMember(self.season_at(now), self.invite if barred else "")
        return replace(self, members=members, former={**self.former, player: left})

    def with_role(self, player: str, banned: Container[str], *, organiser: bool) -> "Club":
        if player not in self.members:
            raise Refused(api.NoSuchMember())
        member = replace(self.members[player], organiser=organiser)
        club = replace(self, members={**self.members, player: member})
        if not organiser and not club._has_organiser(banned):
            raise Refused(api.LastOrganiser())
        return club

    def with_an_organiser(self, banned: Container[str]) -> "Club":
        """Promotes the member of longest standing if every organiser has left or is banned."""
        successor = next((id for id in self.members if id not in banned), None)
        if successor is None or self._has_organiser(banned):
            return self
        return self.with_role(successor, banned, organiser=True)

    def _has_organiser(self, banned: Container[str]) -> bool:
        return any(member.organiser and id not in banned for id, member in self.members.items())

    def absent_from(self, season: str) -> set[str]:
        """The players who left before a season was over, and so are not in its table."""
        return {player for player, left in self.former.items() if left.season <= season}

    def local(self, at: int) -> datetime:
        return datetime.fromtimestamp(at // 1000, ZoneInfo(self.timezone))

    def day_at(self, at: int) -> date:
        return self.local(at).date()

    def time_to_tell(self, at: int) -> int:
        """News that the schedule makes in the small hours waits until morning, so that it wakes nobody."""
        here = self.local(at)
        is_night = here.hour < _NIGHT_ENDS
        return (
            int(datetime.combine(here.date(), _MORNING, here.tzinfo).timestamp()) * 1000 if is_night else at
        )

    def next_season_starts(self, at: int) -> int:
        first = (self.day_at(at).replace(day=1) + timedelta(days=31)).replace(day=1)
        return int(datetime.combine(first, time(), ZoneInfo(self.timezone)).timestamp()) * 1000

    def season_at(self, at: int) -> str:
        return f"{self.local(at):%Y-%m}"

    def last_and_next(self, schedule: api.Rhythm, now: int) -> tuple[int, int]:
        return last_and_next(now, self.timezone, time(schedule.hour, schedule.minute), schedule.weekday)

    def next_round(self, now: int) -> int | None:
        if self.rhythm is None:
            return None
        return self.last_and_next(self.rhythm, max(now, self.rhythm_since - 1))[1]

    def next_night(self, now: int) -> int | None:
        """A night that is under way counts as the next one."""
        return None if self.night is None else self.last_and_next(self.night, now - NIGHT_MS)[1]


def club_name(typed: str) -> str:
    name = one_line(typed)
    if not name_key(name) or len(name) > _LONGEST_NAME:
        raise Refused(api.BadClubName(_LONGEST_NAME))
    return name


def club_zone(typed: str) -> str:
    try:
        return read_zone(typed)
    except ValueError:
        raise Refused(api.UnknownZone(repr(typed))) from None


def round_settings(game: str, changes: SettingsChanges) -> Settings:
    settings = changed(Settings(game=game), changes)
    if settings.seed is not None:
        raise Refused(RoundIsSealed())
    # There is no grace period, because a ghost's win must not cut an attempt short.
    return replace(settings, grace=None, watching="progress", public=False)
