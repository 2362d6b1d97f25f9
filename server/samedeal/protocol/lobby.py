"""Getting a race started, and what the host may do."""

from typing import Literal, TypeAlias

from samedeal.errors import Forbidden, NotFound, Reason, TryAgain
from samedeal.protocol.base import Request, Word
from samedeal.protocol.settings import SettingsChanges

Speed: TypeAlias = Literal["slow", "medium", "fast"]


class Ready(Request[None], tag="ready"):
    """The countdown starts when everyone is ready. After a finish this asks for the rematch."""

    ready: bool = True


class ReportLag(Request[None], tag="report_lag"):
    """Tells the room whether your connection is poor. It holds until your next `join`."""

    lagging: bool


class Rematch(Request[None], tag="rematch"):
    """Any member, after the finish. Opens the lobby if nobody has."""

    race: Word
    ready: bool = True


class Configure(Request[None], tag="configure"):
    """Host. A change of game, deal or rules clears everyone's `ready`."""

    settings: SettingsChanges


class Start(Request[None], tag="start"):
    """Host. Starts without waiting; whoever is offline and not ready sits out."""


class AddBot(Request[None], tag="add_bot"):
    """Host."""

    speed: Speed


class Kick(Request[None], tag="kick"):
    """Host. Also removes a bot or a ghost. A kicked player cannot come back."""

    member: Word


class StopRace(Request[None], tag="stop_race"):
    """Host, when not playing. Ends a stalled race as its time limit would. See `last_move` in the race."""


class Promote(Request[None], tag="promote"):
    """Host. Hands the room over."""

    member: Word


class NotHost(Reason, frozen=True):
    code = "not_host"
    text = "Only the host can do that."


class KickingYourself(Forbidden, frozen=True):
    text = "To go, leave the room."


class CannotHost(NotFound, frozen=True):
    text = "Only a player in this room can be its host."


class RoomChanged(TryAgain, frozen=True):
    text = "The room changed meanwhile. Try again."


class NotStalled(Forbidden, frozen=True):
    text = "Someone is still playing, so the race goes on."


class RaceUnderWay(Reason, frozen=True):
    code = "wrong_phase"
    text = "That can be done only in the lobby. The race has started."


class RematchFirst(Reason, frozen=True):
    code = "wrong_phase"
    text = "That can be done only in the lobby. Ask for a rematch first."


class NothingToRematch(Reason, frozen=True):
    code = "wrong_phase"
    text = "A rematch follows the race that has just finished."
