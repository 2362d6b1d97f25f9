"""Players, and a private server's secrets with the cookies and keys that they sign."""

import hashlib
import hmac
import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Final, NamedTuple

import msgspec

from samedeal.errors import Refused
from samedeal.protocol.passphrase import KEY_DAYS, BlankPassphrase
from samedeal.race.events import Entrant
from samedeal.race.names import name_key
from samedeal.runtime.bus import AsyncEvent

DEVICE_ID_LENGTH: Final = 10
HOUR_MS: Final = 3_600_000

_SIGNATURE_LENGTH: Final = 22
_KEY: Final = re.compile(f"([0-9a-f]{{{DEVICE_ID_LENGTH}}})([0-9a-f]{{6}})[0-9a-f]{{{_SIGNATURE_LENGTH}}}")
_KEY_HOURS: Final = KEY_DAYS * 24 + 2
"""A key's hour is rounded down, and an open page renews its key hourly. Each may cost the key an hour."""

# A phone's keyboard replaces quotes and dashes with typographic ones.
_STRAIGHT: Final = str.maketrans("\u2018\u2019\u201c\u201d\u2013\u2014", "''\"\"--")
_QUOTED: Final = re.compile(r"""(["'])(.*)\1""")


class Player(NamedTuple):
    id: str
    name: str
    bot: bool

    @property
    def entrant(self) -> Entrant:
        return Entrant(self.id, self.name, "bot" if self.bot else "person")


class Profile(NamedTuple):
    """What is known about an id, even if its player has been banned or deleted."""

    player: Player
    banned: bool
    deleted: bool

    @property
    def welcome(self) -> bool:
        """Whether the player may use the server."""
        return not (self.banned or self.deleted)

    @property
    def linked(self) -> str | None:
        """The id, if the player has a page to link to."""
        return self.player.id if self.welcome else None


@dataclass(frozen=True)
class PlayerChanged(AsyncEvent):
    """A player's state after a rename, a ban, the lifting of a ban, or a deletion.

    It is published in one process, which may be a command's, and again if that process dies meanwhile.
    """

    id: str
    name: str
    banned: bool
    """A deleted player is banned too."""
    deleted: bool


class OneTimeCode(msgspec.Struct, frozen=True):
    """A recovery code that an owner gives to a player who has lost their identity."""

    player: str
    expires: int
    used_with: str = ""
    """A digest of the nonce of the request that used it. Only a resend of that request can use it again."""


class Device(msgspec.Struct):
    """A browser that has been admitted to a private server."""

    since: int
    browser: str
    invited: bool
    inviter: str = ""
    """The device whose key admitted this one."""


class Invitation(NamedTuple):
    """What the key in an invitation's link says."""

    device: str
    """The device that made it."""
    hour: int
    """When it was made, in hours since 1970."""


@dataclass(frozen=True)
class PassphraseState:
    """The stored passphrase and its secret. It signs and checks cookies and keys, none of which is stored."""

    fields: Mapping[str, str]

    @property
    def secret(self) -> str:
        """Salts the digest, and signs cookies and keys."""
        return self.fields.get("secret", "")

    @property
    def digest(self) -> str:
        """The passphrase's digest. It is empty on a public server."""
        return self.fields.get("digest", "")

    @property
    def option(self) -> str:
        """The digest of the last `--passphrase` that was given."""
        return self.fields.get("option", "")

    @property
    def program_device(self) -> str:
        """The device id of programs that send the passphrase each time. A new passphrase gets a new one."""
        return self.fields.get("keyholder", "")

    @property
    def generation(self) -> str:
        """Changes whenever a device or a key stops working."""
        return self.fields.get("edition", "")

    @property
    def cookie_suffix(self) -> str:
        return f"-{self._sign('cookie name')[:8]}" if self.secret else ""

    def cookie(self, device: str) -> str:
        return device + self._sign(f"cookie {device} ")

    def read_cookie(self, cookie: str) -> str | None:
        """The cookie's device, if the signature is right."""
        device = cookie[:DEVICE_ID_LENGTH]
        return device if device.isalnum() and secrets_match(cookie, self.cookie(device)) else None

    def key(self, invitation: Invitation) -> str:
        device, hour = invitation
        # A new passphrase has a new `program_device`, so it ends the keys of every device.
        cancellations = self.fields.get(f"cancelled:{device}", "0")
        return f"{device}{hour:06x}" + self._sign(
            f"key {device} {self.program_device} {cancellations} {hour}"
        )

    def read_key(self, key: str, now: int) -> Invitation | None:
        """None if the signature is wrong, or the key has expired or been cancelled."""
        if not (parts := _KEY.fullmatch(key)):
            return None
        invitation = Invitation(parts[1], int(parts[2], 16))
        # A key from the future was made under a wrong clock, and would last too long.
        is_current = -1 <= now // HOUR_MS - invitation.hour < _KEY_HOURS
        return invitation if is_current and secrets_match(key, self.key(invitation)) else None

    def tv_key(self, tournament: str) -> str:
        return tournament + self._sign(f"tv {tournament} {self.program_device}")

    def read_tv_key(self, key: str) -> str | None:
        """The key's tournament, if the signature is right."""
        tournament = key[:-_SIGNATURE_LENGTH]
        return tournament if key.isalnum() and secrets_match(key, self.tv_key(tournament)) else None

    def matches(self, password: str) -> bool:
        """Whether this is the passphrase. It is slow, so call it on a thread."""
        try:
            return any(secrets_match(digest, self.digest) for digest in digests_of(password, self.secret))
        except Refused:  # It is blank.
            return False

    def _sign(self, text: str) -> str:
        signature = hmac.new(self.secret.encode(), text.encode(errors="replace"), "sha256")
        return signature.hexdigest()[:_SIGNATURE_LENGTH]


def spellings(passphrase: str) -> list[str]:
    """The passphrase without its case, spacing and surrounding quotes.

    If it had quotes, the spelling with them comes second. Release 1.1 stored a digest of that one, and no
    migration can change a digest.
    """
    folded = name_key(passphrase).translate(_STRAIGHT)
    found = [quoted[2], folded] if (quoted := _QUOTED.fullmatch(folded)) else [folded]
    if not found[0]:
        raise Refused(BlankPassphrase())
    return found


def digests_of(passphrase: str, secret: str) -> list[str]:
    """One for each spelling. They are slow, so that a stolen backup does not give up a short passphrase."""

    def digest(text: str) -> str:
        return hashlib.scrypt(text.encode(errors="replace"), salt=secret.encode(), n=2**14, r=8, p=1).hex()

    return [digest(text) for text in spellings(passphrase)]


def secrets_match(one: str, other: str) -> bool:
    return hmac.compare_digest(one.encode(errors="replace"), other.encode(errors="replace"))
