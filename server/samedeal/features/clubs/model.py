"""Clubs and rounds, and the rules for changing them.

The structs are stored, so a new field needs a default and goes at the end.
"""

import hashlib
from collections.abc import Callable, Container, Iterable, Sequence
from datetime import date, datetime, time, timedelta
from typing import Final
from zoneinfo import ZoneInfo

from msgspec import Struct
from msgspec.structs import replace

from samedeal.errors import Refused
from samedeal.protocol import clubs as api
from samedeal.protocol.occasions import WholeRound
from samedeal.protocol.rooms import Status
from samedeal.protocol.rounds import RoundIsSealed
from samedeal.protocol.settings import Settings, SettingsChanges
from samedeal.race import events as ev
from samedeal.race import scoring
from samedeal.race.days import read_zone
from samedeal.race.names import name_key
from samedeal.race.occasions import club_scope, round_deal
from samedeal.race.results import Result
from samedeal.race.settings import changed
from samedeal.race.text import one_line
from samedeal.rules.games import GAMES
from samedeal.solver.difficulty import Difficulty

NIGHT_MS: Final = 2 * 3_600_000
_LONGEST_NAME: Final = 40
_LAST_CALL_MS: Final = 3 * 3_600_000
_NIGHT_ENDS: Final = 6
_MORNING: Final = time(8)
_SEAT: Final = 0
"""The player's seat in their attempt. Ghosts have the others."""


class Member(Struct, frozen=True):
    since: int
    organiser: bool
    calendar_key: str


class FormerMember(Struct, frozen=True):
    season: str
    """The season in which they left."""
    barred_from: str
    """The invite that was in use when an organiser removed them. It is empty if they chose to leave."""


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
    moved: dict[str, str] = {}
    """From a member's earlier player to the one who has their history now."""
    duplicates: tuple[str, ...] = ()
    """Those among `moved` who were made by mistake, and whom the member has merged without an organiser."""

    def id_now(self, player: str) -> str:
        return self.moved.get(player, player)

    @property
    def movable_former(self) -> list[str]:
        """The former members whose history has not been moved, in the order in which they left."""
        return [player for player in self.former if player not in self.moved]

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
        return replace(self.without_move(player), members={**self.members, player: member}, former=former)

    def without_move(self, player: str) -> "Club":
        """Gives a player their history back, if it was moved."""
        moved = {old: new for old, new in self.moved.items() if old != player}
        return replace(self, moved=moved, duplicates=tuple(id for id in self.duplicates if id != player))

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
        """The last scheduled time, which may be now, and the next one.

        An hour that daylight saving skips comes an hour later, and one that it repeats counts the first time.
        """
        here, at = self.local(now), time(schedule.hour, schedule.minute)
        days = (here.date() + timedelta(days) for days in range(-8, 9))
        times = [
            int(datetime.combine(day, at, here.tzinfo).timestamp()) * 1000
            for day in days
            if schedule.weekday in (None, day.weekday())
        ]
        return max(each for each in times if each <= now), min(each for each in times if each > now)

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


class Attempt(Struct, frozen=True, array_like=True):
    """How one player's finished attempt at a round went. It is a `scoring.Seat`."""

    player: str
    race: str
    status: Status
    best: int
    ms: int
    moves: int
    """The player's own moves, without those of the automatic finish."""
    mistimed: bool = False
    """Whether the server's clock stepped during the attempt. `ms` is then the time limit."""
    by_person: bool = True
    """False for a declared bot in a club. Between two friends nobody is ranked, so a bot's attempt shows."""
    best_progress: int | None = None
    """None for an attempt that was placed by cards."""

    seat = _SEAT
    excused = False

    @classmethod
    def of(cls, result: Result) -> "Attempt":
        own = result.outcomes[_SEAT]
        assert own.player is not None
        ms, moves = result.ranking_ms(own), own.moves - own.finish_moves
        by_person = own.by_person or result.policy.head_to_head
        return cls(
            own.player,
            result.race,
            own.status,
            own.best,
            ms,
            moves,
            result.mistimed,
            by_person,
            own.best_progress,
        )

    @property
    def won(self) -> bool:
        return self.status == "won"

    def renamed(self, id_now: Callable[[str], str]) -> "Attempt":
        return replace(self, player=id_now(self.player))


class Ending(Struct, frozen=True, array_like=True):
    """A round's final list of attempts. It never changes: voids and bans are applied when it is read."""

    round: str
    at: int
    game: str
    attempts: tuple[Attempt, ...]


class Round(Struct, frozen=True):
    """One sealed deal that each player attempts once. Closing it sets `locked`, `ending`, then `closed`."""

    id: str
    settings: Settings
    opened: int
    closes: int
    """The deadline for beginning an attempt."""
    club: str | None = None
    sender: str | None = None
    """Set in place of `club` for a round between two friends."""
    friend: str | None = None
    """None if the round is for whoever has its link."""
    locked: bool = False
    """Whether the round has stopped taking new attempts."""
    ending: Ending | None = None
    closed: bool = False
    """Whether the ending has been published."""
    season: str | None = None
    """The season in which a club's closed round counts."""
    scheduled: bool = False
    first: bool = False
    """A club's first round stays open until its deadline, because the invited are still joining."""

    @property
    def shared_deal(self) -> str:
        return round_deal(self.id)

    @property
    def last_call(self) -> int:
        """When those who have not played are reminded."""
        return self.closes - min(_LAST_CALL_MS, (self.closes - self.opened) // 4)

    @property
    def path(self) -> str:
        return f"round/{self.id}"

    def notice_key(self, about: str) -> str:
        """A club's keys begin with its scope, so that a member's notices can be retracted when they leave."""
        return f"{club_scope(self.club) if self.club else 'turn'}:{about}:{self.id}"

    def friends(self, begun: Iterable[str]) -> set[str]:
        """The two players of a round between friends, or only the sender until someone takes its link."""
        return {player for player in (self.sender, self.friend, *begun) if player}

    def may_play(
        self, player: str | None, begun: Container[str], finished: Sequence[Attempt], now: int
    ) -> bool:
        """Whether a player can begin an attempt, or go on with theirs. A friend plays after the sender."""
        if self.ending is not None or any(attempt.player == player for attempt in finished):
            return False
        is_their_turn = self.sender in (None, player) or bool(finished)
        return player in begun or (not self.locked and now < self.closes and is_their_turn)


def round_id(*cause: object) -> str:
    """The same cause gives the same id, so a resent request or a repeated job opens no second round."""
    return hashlib.sha256(repr(cause).encode()).hexdigest()[:16]


def round_settings(game: str, changes: SettingsChanges) -> Settings:
    settings = changed(Settings(game=game), changes)
    if settings.seed is not None:
        raise Refused(RoundIsSealed())
    # There is no grace period, because a ghost's win must not cut an attempt short.
    return replace(settings, grace=None, watching="progress", public=False)


def as_they_stand(attempts: Iterable[Attempt], club: Club) -> tuple[Attempt, ...]:
    """The attempts under their players' present ids.

    A member who played as two players keeps the attempt of the earlier, and never that of a duplicate.
    """
    ordered = sorted(attempts, key=lambda it: (it.player not in club.duplicates, it.player in club.moved))
    return tuple({club.id_now(each.player): each.renamed(club.id_now) for each in ordered}.values())


def exclusion_ids(attempts: Iterable[Attempt]) -> list[str]:
    """The ids to look up in the owner's exclusions before calling `counted`."""
    return [id for each in attempts for id in (each.player, scoring.outcome_id(each.race, each.seat))]


def counted(attempts: Iterable[Attempt], excluded: Container[str]) -> tuple[Attempt, ...]:
    return tuple(attempt for attempt in attempts if scoring.counts(attempt.race, attempt, excluded))


def placed(attempts: Iterable[Attempt]) -> list[tuple[Attempt, int, int]]:
    """Each attempt with its place and its points, best first."""
    attempts = list(attempts)
    if any(each.best_progress is None for each in attempts):  # The round then goes by cards, and shows them.
        attempts = [replace(each, best_progress=None) for each in attempts]
    keys = scoring.sort_keys([scoring.Score(each.best, each.ms, each.best_progress) for each in attempts])
    ordered = [attempt for _, attempt in sorted(zip(keys, attempts, strict=True), key=lambda pair: pair[0])]
    places = scoring.places(sorted(keys))
    points = scoring.points(zip(places, (attempt.won for attempt in ordered), strict=True))
    return list(zip(ordered, places, points, strict=True))


def as_one_race(round: Round, first: ev.Started, entrants: Iterable[ev.Entrant]) -> list[ev.Entry]:
    """The replay of a whole round, in which everyone begins when it opened.

    `first` starts any attempt at the round, and each entrant has their own attempt as their source.
    """
    started = replace(
        first,
        race=round.id,
        settings=replace(round.settings, countdown=0),
        entrants=tuple(entrants),
        occasion=WholeRound(round.id, round.club),
    )
    return [ev.Entry(round.opened, started), ev.Entry(round.opened, ev.Finished())]
