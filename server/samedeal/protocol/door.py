"""The door, on a server that has a passphrase."""

from msgspec import Struct

from samedeal.errors import Reason
from samedeal.protocol.base import Document, Route


class DoorState(Struct):
    inside: bool
    """True too on a server that has no passphrase."""


class ReadDoor(Route[DoorState]):
    """Whether this device has been let in."""

    path = "/door"
    access = "public"
    cache = "no-store"


class EnterDoor(Route[DoorState]):
    """Takes the passphrase or a key as the password of Basic authorization, and sets the device's cookie."""

    path = "/door"
    method = "POST"
    access = "public"
    cache = "no-store"


class ReadRobots(Route[Document]):
    """Tells search engines to stay out of a server that has a passphrase."""

    path = "/robots.txt"
    access = "public"


class DoorShut(Reason, frozen=True):
    code = "passphrase"
    text = "This server needs its passphrase."


class WrongPassphrase(Reason, frozen=True):
    code = "passphrase"
    text = "That is not the passphrase."


class BlankPassphrase(Reason, frozen=True):
    code = "malformed"
    text = "A passphrase needs at least one character that can be seen."


class NoDoor(Reason, frozen=True):
    code = "forbidden"
    text = "This server has no passphrase. Start it with --passphrase."


class TooManyGuesses(Reason, frozen=True):
    code = "limit"
    text = "Too many wrong passphrases from your network. Try again in {seconds} s."
    seconds: int
