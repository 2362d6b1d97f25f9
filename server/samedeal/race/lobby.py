"""Lobby commands: readiness, settings, bots, starts and rematches. Each returns events or raises Refused."""

import itertools
import random
from collections.abc import Iterable, Mapping
from typing import Final, NamedTuple

from msgspec.structs import replace

from samedeal.errors import Refused
from samedeal.protocol.lobby import (
    NothingToRematch,
    NotStalled,
    RaceUnderWay,
    RematchFirst,
    RoomChanged,
    Speed,
)
from samedeal.protocol.occasions import Origin
from samedeal.protocol.results import NoSuchSeat
from samedeal.protocol.rooms import Appraisal, RoomWornOut
from samedeal.protocol.settings import Settings, SettingsChanges
from samedeal.race import events as ev
from samedeal.race.membership import check_host, check_space, member_of
from samedeal.race.names import ghost_id
from samedeal.race.race import Race
from samedeal.race.room import Room
from samedeal.race.settings import changed, in_effect
from samedeal.rules.moves import Action, Move
from samedeal.rules.notation import write_move

_BOT_MS: Final[Mapping[Speed, int]] = {"slow": 4000, "medium": 2200, "fast": 1100}
"""The average time that a bot takes to move a card. A draw takes half."""


class Prepared(NamedTuple):
    """The random values and solver results that a start needs, which this pure module cannot make."""

    race: str
    settings: Settings
    number: int
    salt: str | None
    bot_line: tuple[Move, ...] | None


def ready(room: Room, player: str, is_ready: bool) -> list[ev.Event]:
    member = member_of(room, player)
    if is_ready and not room.in_lobby and room.race is not None and room.race.ended is not None:
        return rematch(room, player, room.race.id, is_ready=True)
    _check_lobby(room)
    return [] if member.ready == is_ready else [ev.Readied(player, is_ready)]


def begin(room: Room, player: str) -> list[ev.Event]:
    """Readies a player for the one race of a room that has no lobby."""
    return [] if room.races else [ev.Readied(player, True)]


def report_lag(room: Room, player: str, lagging: bool) -> list[ev.Event]:
    return [] if member_of(room, player).lagging == lagging else [ev.Lagged(player, lagging)]


def configure(
    room: Room, player: str, changes: SettingsChanges, deal: Appraisal | None, appraised: Settings
) -> list[ev.Event]:
    """Changes the settings. `deal` is the solver's appraisal of the game and seed in `appraised`."""
    check_host(room, player)
    _check_lobby(room)
    settings = changed(room.settings, changes)
    if (settings.game, settings.seed) != (appraised.game, appraised.seed):
        raise Refused(RoomChanged())
    events: list[ev.Event] = [] if settings == room.settings else [ev.Configured(settings, deal)]
    if (settings.game, settings.seed) != (room.settings.game, room.settings.seed):
        events += (ev.Left(id_, kicked=False) for id_, m in room.members.items() if m.entrant.kind == "ghost")
    return events


def add_bot(room: Room, player: str, bot: str, speed: Speed, limit: int) -> list[ev.Event]:
    check_host(room, player)
    _check_lobby(room)
    check_space(room, limit)
    taken = {member.entrant.name for member in room.members.values()}
    name = f"{speed.capitalize()} bot"
    names = itertools.chain([name], (f"{name} {n}" for n in itertools.count(2)))
    return [ev.Joined(ev.Entrant(bot, next(free for free in names if free not in taken), "bot"), speed)]


def ghost_of(race: Race, seat: int) -> ev.Entrant:
    """An entrant that replays the moves of one seat in a finished race, at their original times."""
    if seat >= len(race.racers):
        raise Refused(NoSuchSeat())
    racer = race.racers[seat]
    if racer.entrant.kind == "ghost":
        return racer.entrant
    steps = racer.steps[1 : race.moves_made(race.deadline)[seat] + 1]
    script = tuple((step.ms, step.move) for step in steps)
    source = None if racer.scripted else racer.entrant.source or (race.id, seat)
    return ev.Entrant(ghost_id(racer.entrant.id), racer.entrant.name, "ghost", script, source=source)


def check_not_worn_out(room: Room, max_events: int) -> None:
    if room.length >= max_events:
        raise Refused(RoomWornOut())


def call(room: Room, player: str) -> list[ev.Event]:
    check_host(room, player)
    _check_lobby(room)
    return [ev.Readied(player, True), ev.Called()]


def stop(room: Room, player: str, now: int) -> list[ev.Event]:
    """Ends a stalled race, for its host or organiser. They must be out of it, or a leader could stop it."""
    if (race := room.running) is None:
        return []
    is_playing = player in race.seats and race.racers[race.seats[player]].playing
    if is_playing or not race.is_stalled(now):
        raise Refused(NotStalled())
    return [ev.Stopped()]


def rematch(room: Room, player: str, race: str, *, is_ready: bool) -> list[ev.Event]:
    member_of(room, player)
    _check_has_lobby(room)
    if room.race is None or room.race.id != race or room.race.ended is None:
        raise Refused(NothingToRematch())
    events: list[ev.Event] = []
    if not room.in_lobby:
        events.append(ev.Reopened())
        if room.settings.seed is not None and not room.has_ghost:
            events.append(ev.Configured(replace(room.settings, seed=None), None))
    return [*events, ev.Readied(player, True)] if is_ready else events


def wants_start(room: Room, now: int) -> bool:
    too_late = room.policy.starts_before is not None and now >= room.policy.starts_before
    if not room.in_lobby or room.unarchived is not None or too_late:
        return False
    players = [member for member in room.members.values() if not member.scripted]
    return bool(players) and (room.called or all(player.ready for player in players))


def start(room: Room, now: int, prepared: Prepared) -> list[ev.Event]:
    """Starts the race, unless the room's readiness or settings have changed since it was prepared."""
    if not wants_start(room, now) or prepared.settings != room.settings:
        return []
    entrants = []
    for member in room.members.values():
        if member.speed is not None:
            if prepared.bot_line is None:
                return []
            script = _paced(prepared.bot_line, member.speed, seed=prepared.race + member.entrant.id)
            entrants.append(replace(member.entrant, script=script))
        elif member.ready or member.online:
            entrants.append(replace(member.entrant, unready=not member.ready))
    deal = str(prepared.number)
    return [
        ev.Started(
            prepared.race,
            in_effect(room.settings, room.policy),
            _origin(room),
            deal,
            prepared.salt,
            tuple(entrants),
            room.occasion,
        )
    ]


def _origin(room: Room) -> Origin:
    if room.policy.origin is not None:
        return room.policy.origin
    if room.has_ghost:
        return "ghost"
    return "sealed" if room.deal is None else "numbered"


def _paced(line: Iterable[Move], speed: Speed, seed: str) -> ev.Script:
    rng = random.Random(seed)
    script, ms = [], 0
    for move in line:
        ms += round(_BOT_MS[speed] * rng.uniform(0.4, 1.6) / (2 if move is Action.DRAW else 1))
        script.append((ms, write_move(move)))
    return tuple(script)


def _check_has_lobby(room: Room) -> None:
    if room.policy.no_lobby is not None:
        raise Refused(room.policy.no_lobby)


def _check_lobby(room: Room) -> None:
    _check_has_lobby(room)
    if not room.in_lobby:
        raise Refused(RaceUnderWay() if room.running else RematchFirst())
