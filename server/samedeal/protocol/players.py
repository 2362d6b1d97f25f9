"""Players: their names, tokens and recovery codes, and signing in on another device."""

from msgspec import Struct

from samedeal.errors import Forbidden, NotFound, Reason
from samedeal.protocol.base import Nonce, Request, Route, Text


class Player(Struct):
    id: str
    name: str


class Welcome(Struct):
    player: Player | None
    token: str | None
    """New after `name` or `recovery`; otherwise null."""
    recovery: str | None
    """New after `name`, or after a one-time code from an owner; otherwise null."""
    now: int
    build: str
    """Changes when the browser client does."""
    alone: bool
    """Whether this is the only node, so that a socket in another bucket would gain nothing."""


class Hello(Request[Welcome], tag="hello"):
    """Comes first. With no field you are a nameless spectator, and may say hello again."""

    name: Text | None = None
    """To become a new player."""
    token: Text | None = None
    """To return as one."""
    recovery: Text | None = None
    """To become the owner of a recovery code."""
    bot: bool = False
    once: Nonce | None = None
    """Random and secret. With the same `name` within 10 minutes, it gives the same player again.
    With the same one-time `recovery`, it lets that code be sent again."""


class Renamed(Struct):
    player: Player


class Rename(Request[Renamed], tag="rename"):
    """Rooms show the name a moment later."""

    name: Text


class Recovery(Struct):
    recovery: str


class NewRecovery(Request[Recovery], tag="new_recovery"):
    """The old code stops working."""


class RecoveryChecked(Struct):
    works: bool


class CheckRecovery(Request[RecoveryChecked], tag="check_recovery"):
    """Whether a code is still yours. Another device may have replaced it."""

    recovery: Text


class SignInAsked(Struct):
    name: str
    token: str
    """It works once the request has been approved. Until then `/session` gives no player for it."""
    number: str
    """Six digits, to show on this device and type on the other."""
    expires: int


class AskSignIn(Request[SignInAsked], tag="ask_sign_in"):
    """Asks to become the player with this name, which one of their devices must approve within 10 minutes."""

    name: Text


class ApproveSignIn(Request[None], tag="approve_sign_in"):
    """Lets the device that shows this number play as the sender."""

    number: Text


class SignIns(Struct):
    waiting: bool


class ReadSignIns(Route[SignIns]):
    """Whether another device is waiting for the viewer's approval."""

    path = "/api/sign-ins"


class Remembered(Struct):
    player: Player | None
    token: str | None
    owner: bool
    """Whether the player may open the owner's page."""


class ReadSession(Route[Remembered]):
    """Who the viewer is, so that a browser which has lost its own storage gets its player back."""

    path = "/session"
    cache = "no-store"


class SessionKept(Remembered):
    replaced: str | None
    """The other token that the cookie held, if any. It may be the browser's only copy."""


class KeepSession(Route[SessionKept]):
    """Sets or renews the cookie that makes this browser the viewer."""

    path = "/session"
    cache = "no-store"
    method = "POST"
    access = "player"


class BlankName(Reason, frozen=True):
    code = "bad_name"
    text = "A name needs at least one character that can be seen."


class LongName(Reason, frozen=True):
    code = "bad_name"
    text = "A name can have at most {most} characters."
    most: int


class AlreadyNamed(Forbidden, frozen=True):
    text = "This connection already has a player. Open another to change."


class UnknownToken(Reason, frozen=True):
    code = "unknown_token"
    text = "This server does not know you. Pick a name, or use a recovery code."


class UnknownRecovery(Reason, frozen=True):
    code = "unknown_token"
    text = "No player has that recovery code. Check it and try again."


class WrongSignInNumber(NotFound, frozen=True):
    text = "No device is showing that number. Check it, or ask again on that device."


class Banned(Reason, frozen=True):
    code = "banned"
    text = "You have been banned from this server."


class NoSuchPlayer(NotFound, frozen=True):
    text = "There is no such player."
