"""Commands that change who is in a room. Each returns the events to append, or raises Refused."""

import re
from collections.abc import Callable

from msgspec.structs import replace

from samedeal import timers
from samedeal.errors import Refused
from samedeal.protocol import lobby, rooms
from samedeal.protocol.moderation import CannotClose
from samedeal.race import events as ev
from samedeal.race.room import Member, Room
from samedeal.race.text import one_line


def member_of(room: Room, player: str) -> Member:
    if player not in room.members:
        raise Refused(rooms.NotAMember())
    return room.members[player]


def check_host(room: Room, player: str) -> None:
    if room.host != player:
        raise Refused(lobby.NotHost())


def check_space(room: Room, most: int) -> None:
    if room.policy.no_newcomers is not None:
        raise Refused(room.policy.no_newcomers)
    if len(room.members) >= most:
        raise Refused(rooms.RoomFull(most))


def check_may_watch(room: Room) -> None:
    if room.closed:
        raise Refused(rooms.NoSuchRoom())
    if room.policy.no_spectators is not None:
        raise Refused(room.policy.no_spectators)


def join(room: Room, entrant: ev.Entrant, tab: str, claim: str, *, resume: bool, most: int) -> list[ev.Event]:
    if room.closed:
        raise Refused(rooms.NoSuchRoom())
    if entrant.id in room.kicked:
        raise Refused(rooms.Kicked())
    events: list[ev.Event] = []
    member = room.members.get(entrant.id)
    if member is None:
        check_space(room, most)
        events.append(ev.Joined(entrant))
    elif member.claim == claim:
        return []
    elif resume and member.online and member.tab != tab:
        raise Refused(rooms.Replaced())
    events.append(ev.Connected(entrant.id, entrant.name, tab, claim))
    if not room.policy.hostless and (room.host is None or entrant.id == room.rightful_host != room.host):
        events.append(ev.Promoted(entrant.id))
    return events


def disconnect(room: Room, player: str, claim: str) -> list[ev.Event]:
    member = room.members.get(player)
    return [ev.Disconnected(player)] if member is not None and member.claim == claim else []


def leave(room: Room, player: str) -> list[ev.Event]:
    if player not in room.members:
        return []
    if room.policy.no_newcomers is not None:
        return [*_resignation(room, player), ev.Disconnected(player)]
    events = [*_resignation(room, player), ev.Left(player, kicked=False)]
    if room.host == player and (successors := _successors(room)):
        events.append(ev.Promoted(successors[0].entrant.id))
    return events


def kick(room: Room, player: str, member: str) -> list[ev.Event]:
    check_host(room, player)
    if member == player:
        raise Refused(lobby.KickingYourself())
    return (
        [*_resignation(room, member, kicked=True), ev.Left(member, kicked=True)]
        if member in room.members
        else []
    )


def expel(room: Room, player: str) -> list[ev.Event]:
    """For a player who has been banned from the server."""
    return [replace(each, banned=True) if isinstance(each, ev.Left) else each for each in leave(room, player)]


def close(room: Room) -> list[ev.Event]:
    if room.policy.no_newcomers is not None:
        raise Refused(CannotClose())
    retirements = [event for member in room.members for event in _resignation(room, member, kicked=True)]
    return [ev.Closed(), *retirements, *(ev.Left(member, kicked=False) for member in room.members)]


def promote(room: Room, player: str, member: str) -> list[ev.Event]:
    check_host(room, player)
    if member not in room.members or room.members[member].scripted:
        raise Refused(lobby.CannotHost())
    return [ev.Promoted(member)]


def say(room: Room, player: str, name: str, text: str, *, reaction: bool) -> list[ev.Event]:
    if player in room.kicked:
        raise Refused(rooms.Kicked())
    if reaction and text not in rooms.REACTIONS:
        raise Refused(rooms.NotAReaction())
    # Viewers with a watch-only link read the chat, and must not learn the code from it.
    line = re.sub(room.code, "•" * len(room.code), one_line(text), flags=re.IGNORECASE)
    if not line:
        raise Refused(rooms.EmptyChat())
    return [ev.Said(player, name, line, reaction)]


def absences(room: Room, now: int, is_lost: Callable[[str], bool]) -> list[ev.Event]:
    """Marks players whose node died as offline, and replaces a host who stays away."""
    if lost := [id_ for id_, member in room.members.items() if member.claim and is_lost(member.claim)]:
        return [ev.Disconnected(player) for player in lost]
    host = room.members.get(room.host or "")
    if host is None or host.online or now - host.offline_since < timers.HOST_TIMEOUT_MS:
        return []
    return [ev.Promoted(successor.entrant.id) for successor in _successors(room)[:1] if successor.online]


def _successors(room: Room) -> list[Member]:
    """Who would host next: those online first, people before programs, then by time in the room."""
    others = (m for id_, m in room.members.items() if id_ != room.host and not m.scripted)
    return sorted(others, key=lambda member: (not member.online, member.entrant.kind != "person"))


def _resignation(room: Room, player: str, *, kicked: bool = False) -> list[ev.Event]:
    race = room.running
    if race is None or (seat := race.seats.get(player)) is None:
        return []
    racer = race.racers[seat]
    return [ev.Retired(seat, "resigned", kicked)] if racer.playing or racer.scripted else []
