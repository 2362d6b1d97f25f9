"""Moves, and the boards that they are made on."""

from typing import Any, Final, TypeAlias

from msgspec import UNSET, UnsetType, field

from samedeal.errors import OverLimit, Reason
from samedeal.protocol.base import Count, Id, Push, Request, Word

Compact: TypeAlias = list[Any]
"""The commonest messages are arrays, led by one of these numbers. docs/protocol.md has their shapes."""
ACK: Final = 1
TOTALS: Final = 2
STEPS: Final = 3
PROGRESS: Final = 4
AHEAD: Final = 5


class Move(Request[None], tag="move", gc=False):
    """Answered by an ack in place of `ok`, once it is stored."""

    order = "pipelined"
    race: Word
    seq: Id
    """The number of moves on the board, plus one. Undo and restart are moves, so it only rises."""
    move: Word
    after: Count = 0
    """The `id` of the move before, or 0 if you do not know it."""


class Finish(Request[None], tag="finish"):
    """Plays out a game that draws and foundation moves alone can win. A `board` and an ack answer it."""

    order = "pipelined"
    race: Word
    seq: Id
    after: Count = 0


class Resign(Request[None], tag="resign"):
    """Gives up a race."""

    race: Word | None = None
    """The latest, if left out."""


class WatchedBoard(Push, tag="watched"):
    """A board that you may watch. A host's bot's is kept back while its race could rank."""

    race: str
    seat: int
    kept: int = field(name="from")
    """Keep this many of your moves, and add `moves`."""
    moves: list[str]
    cards: list[int | None]
    """By slot, and null where unseen."""
    times: list[int] | UnsetType = UNSET
    """Once a race that was watched late has ended: the race clock at every move, kept ones included."""


class OwnBoard(WatchedBoard, tag="board", kw_only=True):
    """Your own board: at the start, on `join`, and to resync."""

    last: int
    """The `id` of its last move."""


class OutOfStep(Reason, frozen=True):
    code = "out_of_step"
    text = "Your cards were out of date, so that move did not count."


class TooManyMoves(OverLimit, frozen=True):
    text = "A game may have {most} moves at most."
    most: int


class UndoIsOff(Reason, frozen=True):
    code = "illegal"
    text = "This race is played without undo or restart."


class CannotFinish(Reason, frozen=True):
    code = "illegal"
    text = "This game cannot be finished by draws and foundation moves alone."


class OtherRace(Reason, frozen=True):
    code = "not_racing"
    text = "That race is not being run here."


class NoSeat(Reason, frozen=True):
    code = "not_racing"
    text = "You are not in this race. You can play in the rematch."


class RaceOver(Reason, frozen=True):
    code = "not_racing"
    text = "The race is over."


class RaceNotStarted(Reason, frozen=True):
    code = "not_racing"
    text = "The race has not started yet."


class GameOver(Reason, frozen=True):
    code = "not_racing"
    text = "Your game is over."
