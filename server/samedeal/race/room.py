"""A room, folded from its log."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Final, NamedTuple

from msgspec.structs import replace

from samedeal.protocol.lobby import Speed
from samedeal.protocol.occasions import Occasion, OpenRoom
from samedeal.protocol.rooms import Appraisal, Match, Phase
from samedeal.protocol.settings import Settings
from samedeal.race import events as ev
from samedeal.race import scoring
from samedeal.race.names import renamed, renamed_entrant
from samedeal.race.occasions import Policy, policy_of
from samedeal.race.race import Race
from samedeal.race.racer import Racer
from samedeal.race.settings import same_race
from samedeal.race.standings import match_after_race, match_for_next_race, standings

_CHAT_KEPT: Final = 50
_REQUESTS_KEPT: Final = 200


@dataclass(slots=True)
class Member:
    entrant: ev.Entrant
    speed: Speed | None
    """Set for a bot that the host added."""
    offline_since: int
    ready: bool
    tab: str | None = None
    claim: str | None = None
    """The id of the `join` request whose connection has this place. None while offline."""
    wins: int = 0
    points: int = 0
    deals_won: int = 0
    lagging: bool = False

    @property
    def scripted(self) -> bool:
        return self.speed is not None or self.entrant.script is not None

    @property
    def online(self) -> bool:
        return self.claim is not None or self.scripted


class Remark(NamedTuple):
    """A line of chat. `n` counts from 1."""

    n: int
    at: int
    said: ev.Said


@dataclass(eq=False, slots=True)
class Room:
    code: str
    key: str = ""
    occasion: Occasion = field(default_factory=OpenRoom)
    settings: Settings = field(default_factory=Settings)
    deal: Appraisal | None = None
    host: str | None = None
    rightful_host: str | None = None
    """Whoever made the room or was handed it. Another host only stands in while they are away."""
    members: dict[str, Member] = field(default_factory=dict)
    departed: dict[str, Member] = field(default_factory=dict)
    """Players who have left. Their scores wait for them."""
    kicked: set[str] = field(default_factory=set)
    banned: set[str] = field(default_factory=set)
    """Those whom a ban put out. They may come back once it is lifted."""
    closed: bool = False
    in_lobby: bool = True
    called: bool = False
    races: int = 0
    race: Race | None = None
    previous_race: Race | None = None
    """Kept so that a late resend still gets its ack."""
    unarchived: Race | None = None
    match: Match | None = None
    match_before: Match | None = None
    """The match as it stood when the latest race began, so that a void can score that race again."""
    chat: list[Remark] = field(default_factory=list)
    requests: list[ev.Requested] = field(default_factory=list)
    length: int = 0
    revision: int = 0
    """Rises with every change but a plain move or a line of chat."""
    revised_at: int = 0

    @property
    def policy(self) -> Policy:
        return policy_of(self.occasion, self.settings.game)

    def phase(self, now: int) -> Phase:
        if self.in_lobby or self.race is None:
            return "lobby"
        if self.race.ended is not None:
            return "finished"
        return "countdown" if now < self.race.starts else "racing"

    @property
    def running(self) -> Race | None:
        """The race that has been started and not finished."""
        return self.race if self.race is not None and self.race.ended is None else None

    @property
    def said(self) -> int:
        return self.chat[-1].n if self.chat else 0

    @property
    def has_ghost(self) -> bool:
        return any(member.entrant.kind == "ghost" for member in self.members.values())

    def apply(self, entry: ev.Entry) -> None:
        self.length += 1
        at, event = entry
        if isinstance(event, ev.Moved):
            assert self.race is not None
            self.race.apply(entry)
            if not self.race.racers[event.seat].won:
                return
        elif isinstance(event, ev.Requested):
            self.requests.append(event)
            del self.requests[:-_REQUESTS_KEPT]
            return
        elif isinstance(event, ev.Said):
            self.chat.append(Remark(self.said + 1, at, event))
            del self.chat[:-_CHAT_KEPT]
            return
        else:
            self._apply_to_members(at, event)
            self._apply_to_lobby(event)
            self._apply_to_race(entry)
        self.revision += 1
        self.revised_at = at

    def _apply_to_members(self, at: int, event: ev.Event) -> None:
        match event:
            case ev.Joined(entrant, speed):
                member = self.departed.pop(entrant.id, None) or Member(entrant, speed, at, ready=False)
                member.offline_since, member.claim, member.ready = at, None, member.scripted
                self.members[entrant.id] = member
                self.banned.discard(entrant.id)
            case ev.Connected(player, name, tab, claim):
                member = self.members[player]
                member.entrant, member.tab, member.claim = replace(member.entrant, name=name), tab, claim
                member.lagging = False
            case ev.Lagged(player, lagging):
                self.members[player].lagging = lagging
            case ev.Disconnected(player):
                self.members[player].claim, self.members[player].offline_since = None, at
            case ev.Left(leaver, kicked, banned):
                self._remove(leaver)
                if banned:
                    self.banned.add(leaver)
                if kicked:
                    self.kicked.add(leaver)
            case ev.Renamed(player, name):
                self._rename({player: name})
            case ev.Promoted(heir):
                rightful = self.members.get(self.rightful_host or "")
                if rightful is None or rightful.online:
                    self.rightful_host = heir
                self.host = heir

    def _rename(self, names: Mapping[str, str]) -> None:
        racers = self.race.racers if self.race else []
        seated: list[Member | Racer] = [*self.members.values(), *self.departed.values(), *racers]
        for each in seated:
            each.entrant = renamed_entrant(each.entrant, names)
        self.chat = [remark._replace(said=renamed(remark.said, names)) for remark in self.chat]

    def _remove(self, leaver: str) -> None:
        gone = self.members.pop(leaver)
        if gone.scripted:
            return
        self.departed[leaver] = gone
        if leaver == self.host:
            self.host, self.called = None, False
        if leaver == self.rightful_host:
            self.rightful_host = self.host
        # Whoever is left alone was ready for a race with company.
        if sum(not member.scripted for member in self.members.values()) == 1:
            self._unready()

    def _apply_to_lobby(self, event: ev.Event) -> None:
        match event:
            case ev.Opened(host, key, settings, deal, occasion):
                self.host, self.key, self.settings, self.deal = host, key, settings, deal
                self.rightful_host, self.occasion = host, occasion
                if self.policy.hostless:
                    self.host = self.rightful_host = None
            case ev.Configured(settings, deal):
                if not same_race(settings, self.settings):
                    self._unready()
                self.settings, self.deal = settings, deal
            case ev.Readied(player, ready):
                self.members[player].ready = ready
            case ev.Called():
                self.called = True
            case ev.Closed():
                self.closed = True
            case ev.Reopened():
                self.in_lobby = True

    def _apply_to_race(self, entry: ev.Entry) -> None:
        match entry.event:
            case ev.Started():
                self.previous_race = self.race
                self.race = self.unarchived = Race(entry.at, entry.event)
                self.races += 1
                if self.policy.no_lobby is None:
                    self.match = match_for_next_race(self.match, self.race.settings.first_to)
                self.match_before, self.in_lobby = self.match, False
                self._unready()
            case ev.Retired() | ev.Finished():
                assert self.race is not None
                self.race.apply(entry)
                self._score(self.race)
            case ev.Stopped() | ev.Mistimed() if self.running is not None:
                self.running.apply(entry)
            case ev.Voided(seats) if self.race is not None:
                self._score(self.race, sign=-1)
                for seat, racer in enumerate(self.race.racers):
                    racer.void = seat in seats
                self._score(self.race)
            case ev.Archived():
                self.unarchived = None

    def _unready(self) -> None:
        self.called = False
        for member in self.members.values():
            member.ready = member.scripted

    def _score(self, race: Race, sign: int = 1) -> None:
        """Adds a finished race to the running score, or with -1 takes it out. A void result gets nothing."""
        if race.ended is None:
            return
        results = standings(race, race.ended)
        if self.match_before is not None:
            self.match = match_after_race(self.match_before, [each for each in results if not each.void])
        points = scoring.points((result.place, result.status == "won") for result in results)
        for result, scored in zip(results, points, strict=True):
            member = self.members.get(result.id) or self.departed.get(result.id)
            if member and not result.void:
                won = result.status == "won"
                member.wins += sign * (won and result.place == 1)
                member.deals_won += sign * won
                member.points += sign * scored
