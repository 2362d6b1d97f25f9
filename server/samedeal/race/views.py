"""Who sees what. Everything that a client learns of a room or a card is built here."""

from collections.abc import Mapping
from enum import IntEnum
from typing import Any, Final, TypeAlias

import msgspec

from samedeal.race.race import Race
from samedeal.race.racer import Racer
from samedeal.race.room import Line, Room
from samedeal.race.standings import standings

Message: TypeAlias = dict[str, Any] | list[Any]
Have: TypeAlias = Mapping[int, tuple[int, int]]
"""For each seat, how many moves a client holds and their checksum."""

ACK: Final = 1
TOTALS: Final = 2
STEPS: Final = 3

DELAY_MS: Final = 30_000
NOTHING: Final = -1
"""As a count of moves: not even the deal."""


class Audience(IntEnum):
    RACERS = 0
    WATCHERS = 1


def audience_of(room: Room, player: str | None) -> Audience:
    """Someone still racing is a racer however they came in, so they cannot watch their rivals."""
    race = room.running
    if race is not None and player in race.seats and race.racers[race.seats[player]].playing:
        return Audience.RACERS
    return Audience.WATCHERS


def boards_are_live(race: Race, audience: Audience) -> bool:
    return audience is Audience.WATCHERS and (race.ended is not None or race.settings.watching == "live")


def moves_shown(race: Race, audience: Audience, now: int) -> list[int]:
    """By seat, how many moves of each board the audience may see."""
    if boards_are_live(race, audience) and race.elapsed(now) >= 0:
        shown = race.moves_made(now)
    elif audience is Audience.WATCHERS and race.settings.watching == "delayed":
        shown = [racer.moves_by(race.elapsed(now) - DELAY_MS) for racer in race.racers]
    else:
        return [NOTHING] * len(race.racers)
    if hides_bots(race):
        return [NOTHING if racer.scripted else moves for racer, moves in zip(race.racers, shown, strict=True)]
    return shown


def hides_bots(race: Race) -> bool:
    """A host's bot plays the solver's line, which would be a hint to anyone who copied it."""
    return (
        race.has_scripts
        and race.ended is None
        and race.started.origin == "sealed"
        and not race.settings.hints
    )


def room_message(room: Room, now: int) -> Message:
    """The same for every audience, so it holds neither the room's code nor a card of a running race."""
    return {
        "type": "room",
        "phase": room.phase(now),
        "daily": room.daily,
        "settings": msgspec.to_builtins(room.settings),
        "deal": msgspec.to_builtins(room.deal),
        "host": room.host,
        "members": [
            {
                "id": member.entrant.id,
                "name": member.entrant.name,
                "kind": member.entrant.kind,
                "ready": member.ready,
                "online": member.online,
                "wins": member.wins,
                "points": member.points,
            }
            for member in room.members.values()
        ],
        "race": None if room.race is None else _race(room.race, room.races, now),
    }


def summary(room: Room, now: int) -> dict[str, Any]:
    """The room as HTTP gives it."""
    phase = room.phase(now)
    racers: list[dict[str, Any]]
    if room.race is None or phase == "lobby":
        game, deal, race = room.settings.game, room.deal and room.deal.deal, None
        unraced = {"status": "waiting", "place": None, "foundation": 0, "moves": 0, "ms": None}
        racers = [{"id": id_, "name": m.entrant.name, **unraced} for id_, m in room.members.items()]
    else:
        view = _race(room.race, room.races, now)
        game, deal, race = room.race.game.id, view["deal"], view["id"]
        racers = sorted(view["racers"], key=lambda racer: racer["place"])
    return {"game": game, "phase": phase, "deal": deal, "race": race, "standings": racers}


def listing(room: Room, now: int) -> dict[str, Any] | None:
    """The room's line among the open races, if it has one."""
    host = room.members.get(room.host or "")
    if host is None or not room.settings.public or not any(m.link for m in room.members.values()):
        return None
    return {
        "code": room.code,
        "game": room.settings.game,
        "phase": room.phase(now),
        "host": host.entrant.name,
        "members": len(room.members),
    }


def own_board(race: Race, seat: int, now: int, have: Have) -> Message | None:
    if race.elapsed(now) < 0:
        return None
    racer = race.racers[seat]
    return _board("board", race, seat, racer.moves, have) | {"last": racer.steps[-1].command}


def watched_board(race: Race, seat: int, moves: int, have: Have) -> Message:
    return _board("watched", race, seat, moves, have)


def ack(racer: Racer, seq: int) -> Message:
    return [ACK, seq, *_turned(racer, seq)]


def step(racer: Racer, seat: int, seq: int) -> list[Any]:
    return [seat, racer.steps[seq].move, *_turned(racer, seq)]


def totals(racer: Racer, seat: int, moves: int) -> tuple[int, int, int, int]:
    position = racer.steps[moves].board.position
    return seat, position.banked, sum(position.down), moves


def chat_message(line: Line) -> Message:
    return {"type": "chat", "n": line.n, "at": line.at, **msgspec.structs.asdict(line.said)}


def _race(race: Race, number: int, now: int) -> dict[str, Any]:
    started = race.started
    # A daily deal outlives the attempt. The archive gives it out once the day is over for everyone.
    over = race.ended is not None and started.daily is None
    secret = started.salt is not None and not over
    racers = standings(race, now)
    return {
        "id": race.id,
        "number": number,
        "settings": msgspec.to_builtins(race.settings),
        "origin": started.origin,
        "commitment": race.commitment,
        "deal": None if secret else started.deal,
        "salt": None if secret else started.salt,
        "cards": list(race.cards) if over else None,
        "starts": race.starts,
        # A bot's win is fixed in advance, and an early deadline would give it away.
        "deadline": race.deadline if any(racer.status == "won" for racer in racers) else race.time_up,
        "ended": race.ended,
        "racers": msgspec.to_builtins(racers),
    }


def _board(kind: str, race: Race, seat: int, moves: int, have: Have) -> dict[str, Any]:
    racer = race.racers[seat]
    kept, checksum = have.get(seat, (0, 0))
    if kept > moves or racer.checksum(kept) != checksum:
        kept = 0
    seen = set(racer.steps[moves].board.seen)
    return {
        "type": kind,
        "race": race.id,
        "seat": seat,
        "from": kept,
        "moves": [step.move for step in racer.steps[kept + 1 : moves + 1]],
        "cards": [card if card in seen else None for card in race.cards],
    }


def _turned(racer: Racer, seq: int) -> list[int]:
    """Slot and card, for each card that move `seq` showed for the first time."""
    board, seen_before = racer.steps[seq].board, racer.steps[seq - 1].board.seen
    if board.seen is seen_before:
        return []
    return [number for card in board.seen[len(seen_before) :] for number in (board.deal.index(card), card)]
