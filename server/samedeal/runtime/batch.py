"""One room's part of a commit: the events to append, and the replies to send once they are stored."""

import asyncio
from collections.abc import Callable, Sequence
from typing import NamedTuple, Protocol, TypeAlias

from samedeal.errors import Refused
from samedeal.race import events as ev
from samedeal.race.judge import Judge, Play
from samedeal.race.race import Race
from samedeal.race.room import Room
from samedeal.rules.board import Board
from samedeal.runtime.appends import CHAT, CONTROL, Append

Decide: TypeAlias = Callable[[Room, int], Sequence[ev.Event]]
"""Given the room and the time, the events to append. It may be called again on a newer room."""
Ruling: TypeAlias = tuple[Race, int] | Refused
"""The race and seat of an accepted play, or the reason for refusing it."""


class Answerer(Protocol):
    def __call__(self, play: Play, ruling: Ruling, /) -> None: ...


class Command(NamedTuple):
    decide: Decide
    request: ev.Requested | None
    done: asyncio.Future[None]


class Batch:
    """Turns a room's waiting plays and commands into events, without changing the room.

    If another node has appended a conflicting entry meanwhile, the batch is dropped and a new one is built.
    """

    def __init__(self, room: Room, now: int) -> None:
        self.events: list[tuple[bytes, ev.Event]] = []
        self.boards: list[Board] = []
        """For each of the leading `Moved` events, the board that it leaves."""
        self.rulings: list[Ruling] = []
        self.errors: list[Exception | None] = []
        """For each command taken, why it failed."""
        self._room = room
        self._now = now
        self._lanes: list[bytes] = []
        self._changes_room = False

    def take_mistiming(self, before: int) -> bool:
        """Flags a race that began before the clock was corrected at `before`. Returns whether it did."""
        race = self._room.race
        if race is None or race.began >= before or race.ended is not None or race.mistimed:
            return False
        self._add([ev.Mistimed()])
        return True

    def take_plays(self, plays: list[tuple[Play, Answerer]], max_moves: int) -> None:
        judge = Judge(self._room, self._now, max_moves)
        for play, _ in plays:
            try:
                self.rulings.append(judge.consider(play))
            except Refused as refusal:
                self.rulings.append(refusal)
        self._lanes = [_lane(seat) for seat in judge.ahead]
        for event, board in judge.accepted:
            # A win can move the deadline or end the race, so it goes in the lane that all appends check.
            if board.position.won:
                self._changes_room = True
                self.events.append((CONTROL, event))
            else:
                self.events.append((_lane(event.seat), event))
            self.boards.append(board)

    def take_commands(self, commands: list[Command]) -> None:
        """Takes commands up to the first that produces events, because the next one must see their effect."""
        room = self._room
        if self._changes_room:
            return
        if room.race is not None and room.race.is_due_to_end(self._now):
            self._add([ev.Finished()])
            return
        for decide, request, done in commands:
            try:
                events = () if done.done() or request in room.requests else decide(room, self._now)
            except Exception as error:  # Raised to whoever awaits the command.
                self.errors.append(error)
                continue
            self.errors.append(None)
            if events:
                self._add(events if request is None else [request, *events])
                return

    def append(self, cursor: bytes) -> Append:
        room, race = self._room, self._room.race
        in_race = bool(self.events) and not isinstance(self.events[-1][1], (ev.Finished, ev.Mistimed))
        before = race.deadline if race is not None and race.ended is None and in_race else None
        keep = self._leaves_race_unarchived() if self._changes_room else None
        return Append(room.code, cursor, self.events, self._lanes, before, keep)

    def _add(self, events: Sequence[ev.Event]) -> None:
        if isinstance(events[-1], ev.Said):
            self._lanes.append(CHAT)
            self.events += [(CHAT, event) for event in events]
        else:
            self._changes_room = True
            self.events += [(CONTROL, event) for event in events]

    def _leaves_race_unarchived(self) -> bool:
        last = self.events[-1][1]
        return isinstance(last, ev.Started) or (
            self._room.unarchived is not None and not isinstance(last, ev.Archived)
        )


def _lane(seat: int) -> bytes:
    return str(seat).encode()
