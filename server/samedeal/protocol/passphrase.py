"""Getting into a server that has a passphrase."""

from typing import Final

from msgspec import Struct

from samedeal.errors import Forbidden, Malformed, OverLimit, Reason
from samedeal.protocol.base import Document, Push, Route

KEY_DAYS: Final = 7
"""How long an invitation's key works."""


class DoorState(Struct, omit_defaults=True):
    inside: bool
    """True too on a server that has no passphrase."""
    banned: bool = False
    """Whether the device was shut out because its player is banned."""


class ReadDoor(Route[DoorState]):
    """Whether this device has been let in."""

    path = "/door"
    access = "public"
    cache = "no-store"


class EnterDoor(Route[DoorState]):
    """Sets the device's cookie, or renews it. A new device sends the passphrase or a key.

    That goes in the header `Samedeal-Passphrase`, percent-encoded, or as the password of Basic authorization.
    """

    path = "/door"
    method = "POST"
    access = "public"
    cache = "no-store"


class TvKey(Struct):
    key: str | None
    """Null on a server that has no passphrase."""


class ReadTvKey(Route[TvKey]):
    """The key with which `/t/{tournament}/tv?key=` shows a stranger that tournament, and nothing else."""

    path = "/api/tournaments/{tournament}/tv-key"
    tournament: str


class KeysChanged(Push, tag="keys_changed"):
    """Invitations may have been cancelled. `/api/server` has a key that works."""


class ReadRobots(Route[Document]):
    """Tells search engines to stay out of a server that has a passphrase."""

    path = "/robots.txt"
    access = "public"


class PassphraseNeeded(Reason, frozen=True, tag="door_shut"):
    code = "passphrase"
    text = "This server needs its passphrase."


class WrongPassphrase(Reason, frozen=True):
    code = "passphrase"
    text = "That is not the passphrase."


class BlankPassphrase(Malformed, frozen=True):
    text = "A passphrase needs at least one character that can be seen."


class NoPassphrase(Forbidden, frozen=True, tag="no_door"):
    text = "This server has no passphrase. Start it with --passphrase."


class TooManyGuesses(OverLimit, frozen=True):
    text = "Too many wrong passphrases from your network. Try again in {seconds} s."
    seconds: int
